"""The buttons beside the title. `shell.js` handles those that act only in the browser."""

import streamlit as st

from pages.ui.catalog import BY_NAME, CLASSROOM, SPOT_TOOLS, TEACHING, TRAINER
from pages.ui.downloads import file_button
from pages.ui.importer import dialog
from pages.ui.teaching import buttons
from pages.ui.teaching.state import Teaching
from pages.ui.workspace import Workspace


def show(state: Workspace, teaching: Teaching, page: str) -> None:
    """Copy link, Save, Import, Present and Teach, as far as each suits the page."""
    # With a mistake in the editor, these would hand out the spot from before it.
    blocked = state.problem is not None
    reason = "Correct the mistake in the spot first." if blocked else None
    if teaching.presenting:
        buttons.while_presenting(teaching, page)
    if page != CLASSROOM.name:
        st.button("Copy link", icon=":material/link:", key="copy_link", disabled=blocked, help=reason)
    if not teaching.presenting and page not in (tool.name for tool in TEACHING):
        options = {"icon": ":material/save:", "disabled": blocked, "help": reason}
        file_button("Save", lambda: state.saved(page).to_file(), "spot.json", "application/json", **options)
    if page == CLASSROOM.name and not teaching.coaching and not teaching.presenting:
        return
    imports = not teaching.presenting and page not in (CLASSROOM.name, TRAINER.name)
    if imports and st.button("Import", icon=":material/upload:", key="import"):
        dialog.show(leave=BY_NAME[page] not in SPOT_TOOLS)
    buttons.menu(state, teaching, page)
    if teaching.presenting:
        buttons.stop()
    else:
        buttons.present()
