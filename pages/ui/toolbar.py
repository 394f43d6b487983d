"""Copy link, Save and Import."""

import streamlit as st

from . import importer
from .downloads import file_button
from .workspace import Workspace


def show(state: Workspace, page: str) -> None:
    """The buttons beside the title. `shell.js` handles those that act only in the browser."""
    # With a mistake in the editor, these would hand out the spot from before it.
    blocked = state.problem is not None
    reason = "Correct the mistake in the spot first." if blocked else None
    st.button("Copy link", icon=":material/link:", key="copy_link", disabled=blocked, help=reason)
    options = {"icon": ":material/save:", "disabled": blocked, "help": reason}
    file_button("Save", lambda: state.saved(page).to_file(), "spot.json", "application/json", **options)
    if st.button("Import", icon=":material/upload:", key="import"):
        importer.dialog()
