"""Copy link, Save and Open."""

import streamlit as st

from core.spots.saved import Saved

from . import workspace
from .catalog import BY_NAME
from .downloads import file_button
from .messages import explained
from .workspace import Workspace


def show(state: Workspace, page: str) -> None:
    """The buttons beside the title. `shell.js` handles those that act only in the browser."""
    # With a mistake in the editor, these would hand out the spot from before it.
    blocked = state.problem is not None
    reason = "Correct the mistake in the spot first." if blocked else None
    st.button("Copy link", icon=":material/link:", key="copy_link", disabled=blocked, help=reason)
    options = {"icon": ":material/save:", "disabled": blocked, "help": reason}
    file_button("Save", lambda: state.saved(page).to_file(), "spot.json", "application/json", **options)
    if st.button("Open", icon=":material/folder_open:", key="open_file"):
        _open_dialog(page)


@st.dialog("Open a saved spot")
def _open_dialog(page: str) -> None:
    file = st.file_uploader("A file from the Save button")
    if file is None:
        return
    with explained(title="The file did not open"):
        saved = Saved.from_file(file.getvalue())
        workspace.edit().open(saved)
        if saved.page not in ("", page):
            st.switch_page(BY_NAME[saved.page].path)
        st.rerun()
