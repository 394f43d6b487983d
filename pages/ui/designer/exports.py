"""The ladder as files and on paper."""

import io

import openpyxl
import pandas as pd
import streamlit as st
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from core import InputError
from core.analysis.payouts.holdem_resources import structure_json
from core.basics.figures import place_range
from core.basics.numbers import read_amount
from pages.ui import printing
from pages.ui.downloads import file_button, to_csv
from pages.ui.messages import plain
from pages.ui.settings import PayoutSettings

from .request import Result

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def buttons(result: Result, settings: PayoutSettings) -> None:
    """Print, and a menu of files."""
    name = settings.name.strip() or "Payouts"
    html = sheet(result, name)
    printing.print_button(html)
    with st.popover("Download", icon=":material/download:"):
        file_button("CSV", lambda: to_csv(table(result)), "ladder.csv", "text/csv", width="stretch")
        file_button("Excel workbook", lambda: workbook(result, name), "ladder.xlsx", _XLSX, width="stretch")
        file_button("Printable sheet", html, "ladder.html", "text/html", width="stretch")
        try:
            chips = read_amount(settings.starting_stack, "The starting stack") * result.ledger.all_entries
        except InputError as problem:
            st.caption(plain(f"For HoldemResources: {problem}"))
        else:
            data = structure_json(result.ladder, name, chips, progressive=settings.curve == "knockout")
            file_button("HoldemResources structure", data, "structure.json", "application/json", width="stretch")
            if result.ledger.bounties:
                st.caption("A structure file holds no bounty amounts. Enter those in HoldemResources.")


def table(result: Result) -> pd.DataFrame:
    """One row for each tier. Places are two columns of numbers, since a spreadsheet takes 10-12 for a date."""
    ladder = result.ladder
    first, last = zip(*ladder.spans, strict=True)
    prize, total = (result.money.heading(title) for title in ("Prize", "Tier total"))
    return pd.DataFrame({"From": first, "To": last, prize: ladder.amounts, total: ladder.totals})


def workbook(result: Result, name: str) -> bytes:
    """The table under the event's name, with its total."""
    book, rows = openpyxl.Workbook(), table(result)
    page = book.worksheets[0]
    page.title = "Payouts"
    for row in ([name], [], list(rows.columns), *rows.to_numpy().tolist(), ["Total", None, None, result.ladder.pool]):
        page.append([ILLEGAL_CHARACTERS_RE.sub("", cell) if isinstance(cell, str) else cell for cell in row])
    for cell in (cell for cells in page.iter_rows() for cell in cells):
        if isinstance(cell.value, str):
            cell.data_type = "s"  # openpyxl would store text that starts with "=" as a formula
            cell.font = Font(bold=True)
        else:
            cell.number_format = "#,##0.00" if result.money.decimals and (cell.column or 0) > 2 else "#,##0"
    for column in "CD":
        page.column_dimensions[column].width = 18
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def sheet(result: Result, name: str) -> str:
    """The page for the wall."""
    ladder, ledger, money = result.ladder, result.ledger, result.money
    tiers = zip(ladder.spans, ladder.amounts, ladder.totals, strict=True)
    rows = [[place_range(*span), money(prize), money(total)] for span, prize, total in tiers]
    intro = f"{ledger.all_entries:,} entries. Prize pool {money(ledger.pool)}. {len(ladder.prizes):,} places paid."
    lines = "; ".join(f"{line} {money.round(float(amount))}" for line, amount in ledger.lines.items() if amount)
    total = ["Total", " ", money(ladder.pool)]
    return printing.sheet(name, intro, ["Place", "Prize each", "Tier total"], [*rows, total], [f"{lines}."])
