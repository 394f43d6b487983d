"""The table of players."""

import streamlit as st

from core.basics.limits import MAX_SEATS
from core.readers.detect import STACKS
from core.readers.forms.spot_form import FormRow, SpotForm
from pages.ui.kit import text_grid, widgets
from pages.ui.kit.workspace import Workspace
from pages.ui.reports import explain

from ..importer import dialog
from ..importer.previews import UNITS


def show(state: Workspace) -> None:
    """The stacks, in chips or big blinds."""
    form = state.form
    with st.expander("Stacks", expanded=True, icon=":material/group:"):
        unit = widgets.bind(form, "unit", store=lambda unit: _convert(state, unit))
        terms = explain("Stack", "Big blinds")
        st.segmented_control("Stacks in", list(UNITS), format_func=UNITS.__getitem__, required=True, help=terms, **unit)
        _table(form)
        if st.button("Paste a list", icon=":material/content_paste:", key="paste_stacks", width="stretch"):
            dialog.show(STACKS)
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
    heads = "Cash bounty" if form.bounties.heads_as == "cash" and form.bounties.cash_share < 1 else "Bounty"
    columns = {
        "name": st.column_config.TextColumn("Name"),
        "stack": text_grid.amount_column(UNITS[form.unit]),
        "bounty": text_grid.amount_column(heads, explain("Bounty", "Head")),
    }
    shown = list(columns)[: 3 if form.bounties.lists_heads else 2]

    def store(rows: text_grid.Rows) -> None:
        form.use_rows(tuple(map(FormRow._make, rows)))

    text_grid.edit("stacks", lambda: form.rows, store, columns, "Players and their stacks, clockwise", shown)
