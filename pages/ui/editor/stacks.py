"""The table of players."""

from dataclasses import dataclass, replace
from itertools import count

import pandas as pd
import streamlit as st

from core.limits import MAX_SEATS
from core.spots.form import FormRow, SpotForm

from .. import widgets, workspace
from ..glossary import explain
from ..workspace import Workspace
from .paste import UNITS, paste_dialog

_ROW_HEIGHT = 30
_VISIBLE_ROWS = 11
_editor_numbers = count()


@dataclass
class _Grid:
    """`st.data_editor` keeps its edits as changes to the data it started from, so that data must hold still."""

    key: str
    start: pd.DataFrame
    rows: tuple[FormRow, ...]


def show(state: Workspace) -> None:
    """The stacks, in chips or big blinds."""
    form = state.form
    with st.expander("Stacks", expanded=True, icon=":material/group:"):
        with st.container(horizontal=True, vertical_alignment="bottom", horizontal_alignment="distribute"):
            unit = widgets.bind(form, "unit", store=lambda unit: _convert(state, unit))
            st.segmented_control(
                "Stacks in",
                list(UNITS),
                format_func=UNITS.__getitem__,
                required=True,
                help=explain("Stack", "Big blinds"),
                **unit,
            )
            if st.button("Paste", icon=":material/content_paste:", key="paste_stacks"):
                paste_dialog()
        _table(form)
        if len(form.rows) > MAX_SEATS or form.seats:
            st.slider(
                "Rows seated at this table",
                2,
                MAX_SEATS,
                help="The first rows sit at the table, clockwise. The rest count as players at other tables.",
                **widgets.bind(form, "seats", shown=max(form.seated, 2)),
            )


def _convert(state: Workspace, unit: str) -> str:
    """Show the same stacks in the other unit. Where they cannot be read, the unit was probably the mistake."""
    state.read_form()
    if not state.problem:
        state.form.unit = unit
        if state.spot.blinds or unit == "chips":
            state.form.show_chips(state.spot)
    return unit


def _table(form: SpotForm) -> None:
    grid: _Grid | None = st.session_state.get("stack_grid")
    if grid is None or grid.rows != form.rows or grid.key not in st.session_state:
        start = pd.DataFrame(list(form.rows), columns=list(FormRow._fields), dtype="string")
        grid = _Grid(f"stacks_{next(_editor_numbers)}", start, form.rows)
    has_bounties = form.bounties is not None or any(row.bounty for row in form.rows)
    edited = st.data_editor(
        grid.start,
        key=grid.key,
        on_change=_touch,
        num_rows="dynamic",
        hide_index=True,
        row_height=_ROW_HEIGHT,
        height=_ROW_HEIGHT * (min(len(form.rows), _VISIBLE_ROWS) + 1) + 36,
        placeholder="",
        column_order=FormRow._fields[: 3 if has_bounties else 2],
        column_config={
            "name": st.column_config.TextColumn("Name"),
            "stack": st.column_config.TextColumn(UNITS[form.unit], alignment="right"),
            "bounty": st.column_config.TextColumn("Bounty", alignment="right", help=explain("Bounty")),
        },
        alt="Players and their stacks, clockwise",
    )
    typed = map(FormRow._make, edited.fillna("").to_numpy().tolist())
    form.rows = tuple(row for row in typed if "".join(row).strip())
    st.session_state["stack_grid"] = replace(grid, rows=form.rows)


def _touch() -> None:
    workspace.edit()
