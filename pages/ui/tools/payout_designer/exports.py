"""The ladder as files and on paper."""

import io

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from core.basics.figures import place_range
from pages.ui.reports import printing
from pages.ui.reports.blocks import Values

from .request import Result


def table(result: Result) -> dict[str, Values]:
    """One row for each tier. Places are two columns of numbers, since a spreadsheet takes 10-12 for a date."""
    ladder = result.ladder
    first, last = zip(*ladder.spans, strict=True)
    prize, total = (result.money.heading(title) for title in ("Prize", "Tier total"))
    return {"From": first, "To": last, prize: ladder.amounts, total: ladder.totals}


def workbook(result: Result, name: str) -> bytes:
    """The table under the event's name, with its total."""
    book, columns = openpyxl.Workbook(), table(result)
    page = book.worksheets[0]
    page.title = "Payouts"
    for row in (
        [name],
        [],
        list(columns),
        *zip(*columns.values(), strict=True),
        ["Total", None, None, result.ladder.pool],
    ):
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
