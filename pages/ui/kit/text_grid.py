"""An editable table of text. Amounts are read by `core`: the grid's own numbers would turn 1.500,50 into 1."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from . import workspace

Rows = tuple[tuple[str, ...], ...]

_ROW_HEIGHT = 30


@dataclass
class _Grid:
    """`st.data_editor` keeps its edits as changes to the data it started from, so that data must hold still."""

    key: str
    start: pd.DataFrame
    rows: Rows
    look: str  # any change to the editor's arguments would drop its edits too


def edit(
    name: str,
    read: Callable[[], Rows],
    store: Callable[[Rows], None],
    columns: Mapping[str, Any],
    alt: str,
    shown: Sequence[str] | None = None,
) -> None:
    """Edits are stored before the next run begins, without empty rows. Rows changed elsewhere start a fresh grid."""
    rows, look = read(), repr((columns, shown, workspace.current().visit))
    grid: _Grid | None = st.session_state.get(name)
    if grid is None or (grid.rows, grid.look) != (rows, look) or grid.key not in st.session_state:
        start = pd.DataFrame(list(rows) or [("",) * len(columns)], columns=[*columns], dtype=object)
        grid = st.session_state[name] = _Grid(f"{name}_{secrets.token_hex(4)}", start, rows, look)

    def on_change() -> None:
        if read() == grid.rows:
            grid.rows = edited(grid.start, st.session_state[grid.key])
            store(grid.rows)

    st.data_editor(
        grid.start,
        key=grid.key,
        on_change=on_change,
        num_rows="dynamic",
        hide_index=True,
        row_height=_ROW_HEIGHT,
        placeholder="",
        column_order=shown,
        column_config=columns,
        alt=alt,
    )


def edited(start: pd.DataFrame, edits: Mapping[str, Any]) -> Rows:
    """The rows after the editor's changes, whose row numbers are those of `start`."""
    rows, columns, deleted = start.to_numpy().tolist(), start.columns.tolist(), set(edits["deleted_rows"])
    for number, cells in edits["edited_rows"].items():
        rows[number] = [cells.get(column, old) for column, old in zip(columns, rows[number], strict=True)]
    kept = [row for number, row in enumerate(rows) if number not in deleted]
    added = ([cells.get(column) for column in columns] for cells in edits["added_rows"])
    typed = (tuple("" if cell is None else str(cell) for cell in row) for row in (*kept, *added))
    return tuple(row for row in typed if "".join(row).strip())


def amount_column(title: str, help: str | None = None) -> Any:
    """A column of amounts, as text."""
    return st.column_config.TextColumn(title, alignment="right", help=help)
