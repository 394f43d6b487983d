"""The drills that this browser has finished."""

from collections.abc import Collection
from itertools import groupby

import streamlit as st

from pages.ui.kit.downloads import csv_button, show_table
from pages.ui.reports import Column, Table, counted

from ..attempts import Record

_HEADINGS = {
    "day": "Day (UTC)",
    "spots": "Spots",
    "drill": "Drill",
    "seed": "Seed",
    "questions": "Questions",
    "too_loose": "Too loose",
    "too_tight": "Too tight",
    "lost": "Cost",
    "unit": "Cost in",
}


def show(records: Collection[Record]) -> None:
    """By kind of spot, with every drill as a file for a coach."""
    if not records:
        return
    kinds = [list(same) for _, same in groupby(sorted(records, key=_kind), _kind)]

    def totals(name: str) -> list[float]:
        return [sum(getattr(record, name) for record in same) for same in kinds]

    each = [lost / (asked or 1) for lost, asked in zip(totals("lost"), totals("questions"), strict=True)]
    columns = {
        **{_HEADINGS[name]: Column([getattr(same[0], name) for same in kinds]) for name in ("spots", "drill")},
        **{_HEADINGS[name]: Column(totals(name), 0) for name in ("questions", "too_loose", "too_tight")},
        "Cost a question": Column(each, 3),
        "Cost in": Column([same[0].unit for same in kinds]),
    }
    with st.expander(f"Your history: {counted(len(records), 'drill')}", icon=":material/history:"):
        show_table(Table("drills-by-kind", columns), download=False)
        every = {title: [getattr(record, name) for record in records] for name, title in _HEADINGS.items()}
        csv_button(every, "drill-history", "Download it for a coach")
        st.caption("Only this browser keeps it, up to the last 500 drills.")


def _kind(record: Record) -> tuple[str, str]:
    return record.spots, record.drill
