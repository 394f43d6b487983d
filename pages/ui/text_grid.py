"""An editable table of text. Amounts are read by `core`: the grid's own numbers would turn 1.500,50 into 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import pandas as pd
import streamlit as st

from . import workspace

Rows = tuple[tuple[str, ...], ...]

_ROW_HEIGHT = 30
_grid_numbers = count()


@dataclass
class _Grid:
    """`st.data_editor` keeps its edits as changes to the data it started from, so that data must hold still."""

    key: str
    start: pd.DataFrame
    rows: Rows
    look: str  # any change to the editor's arguments would drop its edits too


def edit(name: str, rows: Rows, columns: Mapping[str, Any], alt: str, shown: Sequence[str] | None = None) -> Rows:
    """The rows after the user's edits, without empty ones. Rows that changed elsewhere start a fresh grid."""
    grid: _Grid | None = st.session_state.get(name)
    look = repr((columns, shown))
    if grid is None or (grid.rows, grid.look) != (rows, look) or grid.key not in st.session_state:
        grid = _Grid(
            f"{name}_{next(_grid_numbers)}",
            pd.DataFrame(list(rows) or [("",) * len(columns)], columns=[*columns], dtype=object),
            rows,
            look,
        )
    edited = st.data_editor(
        grid.start,
        key=grid.key,
        on_change=_touch,
        num_rows="dynamic",
        hide_index=True,
        row_height=_ROW_HEIGHT,
        placeholder="",
        column_order=shown,
        column_config=columns,
        alt=alt,
    )
    cells = (tuple(cell if isinstance(cell, str) else "" for cell in row) for row in edited.to_numpy().tolist())
    typed = tuple(row for row in cells if "".join(row).strip())
    st.session_state[name] = replace(grid, rows=typed)
    return typed


def amount_column(title: str, help: str | None = None) -> Any:
    """A column of amounts, as text."""
    return st.column_config.TextColumn(title, alignment="right", help=help)


def _touch() -> None:
    workspace.edit()
