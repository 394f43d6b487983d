"""The ladder itself, and the ledger behind its pool."""

import streamlit as st

from core.basics.figures import ordinal, place_range
from pages.ui.downloads import Column, shares, show_table
from pages.ui.glossary import explain
from pages.ui.messages import plain

from .request import Result


def show(result: Result) -> None:
    """The two tables."""
    ladder, design, money = result.ladder, result.design, result.money
    prizes, ledger = st.columns([2, 1], gap="medium")
    with prizes:
        columns = {
            "Place": Column([place_range(*span) for span in ladder.spans]),
            money.heading("Prize"): Column(ladder.amounts, money.decimals),
            money.heading("Pay jump"): Column(ladder.jumps, money.decimals, explain("Pay jump")),
            "Share (%)": shares(ladder.amounts / ladder.pool, 2, "Of the pool, for each place."),
        }
        show_table(columns, "tiers", visible_rows=32)
    with ledger:
        lines = {line: float(amount) for line, amount in result.ledger.lines.items() if amount}
        lines["Prize pool"] = result.ledger.pool
        decimals = 2 if any(amount % 1 for amount in lines.values()) else 0
        show_table({"Ledger": Column([*lines]), money.heading("Amount"): Column([*lines.values()], decimals)}, "ledger")
        notes = [f"The prizes add up to exactly {money(ladder.pool)}."]
        if design.unit:
            notes.append(f"They are rounded to {money.round(design.unit)}.")
        if design.odd_place:
            notes.append(f"{ordinal(design.odd_place)} place takes the odd amount.")
        st.caption(plain(" ".join(notes)))
