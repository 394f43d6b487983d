"""The dialog that takes a pasted list of stacks."""

import streamlit as st

from core import AmbiguousInputError, InputError
from core.readers.chip_counts import read_chip_counts
from core.readers.doubts import Doubts
from core.readers.text import decode

from .. import workspace
from ..messages import plain

UNITS = {"chips": "Chips", "bb": "Big blinds"}


@st.dialog("Paste stacks")
def paste_dialog() -> None:
    """Replace the players with a list. Until it has been read whole, the spot stays as it is."""
    text = st.text_area(
        "One player on each line, clockwise, or a table copied from a spreadsheet or a live report",
        placeholder="Amber 12,500\nCoral 8.2k\nHazel 21 300",
        height=240,
        key="pasted_stacks",
        persist_state="session",
    )
    unit = st.segmented_control(
        "The amounts are",
        list(UNITS),
        format_func=UNITS.__getitem__,
        default=workspace.current().form.unit,
        required=True,
    )
    reading = st.session_state.pop("paste_reading", None)
    if st.button("Use these stacks", type="primary") or reading:
        try:
            _use(text, unit or "chips", reading)
        except InputError as problem:
            st.error(plain(problem), icon=":material/error:")
            for key, description in problem.readings.items() if isinstance(problem, AmbiguousInputError) else ():
                choose = {"paste_reading": key}
                st.button(f"Read it so: {plain(description)}", on_click=st.session_state.update, args=(choose,))
        else:
            st.rerun()


def _use(text: str, unit: str, reading: str | None) -> None:
    doubts = Doubts(reading)
    counts = read_chip_counts(decode(text.encode("utf-8", "replace")), doubts, in_big_blinds=unit == "bb")
    state = workspace.edit()
    state.form.use_chip_counts(counts, "bb" if counts.in_big_blinds else unit, doubts)
    state.new_table()
    state.paste_warnings = tuple(doubts.warnings)
