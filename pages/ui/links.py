"""The workspace mirrored in the URL, so that copying it, reloading and Back all work."""

import streamlit as st

from core import InputError
from core.spots.saved import Saved

from .workspace import Workspace

PARAMETER = "s"


def restore(workspace: Workspace) -> None:
    """Open the URL's spot if it is not the one we put there."""
    token = st.query_params.get(PARAMETER)
    # A quick second edit can arrive with the URL from before the first; that is not the Back button.
    if workspace.edited:
        workspace.link_problem = ""
    elif token is not None and token != workspace.link:
        workspace.link, workspace.linked, workspace.link_problem = token, None, ""
        try:
            saved = Saved.from_link(token)
            workspace.open(saved)
            workspace.linked = workspace.saved(saved.page) if saved.page else None
        except InputError as problem:
            workspace.link_problem = str(problem)


def mirror(workspace: Workspace, page: str) -> None:
    """Write the state to the URL if it changed. A state too large for a link leaves none."""
    if not workspace.link_problem:
        if (saved := workspace.saved(page)) != workspace.linked:
            workspace.link, workspace.linked = saved.to_link(), saved
        if workspace.link is None:
            st.query_params.pop(PARAMETER, None)
        elif st.query_params.get(PARAMETER) != workspace.link:
            st.query_params[PARAMETER] = workspace.link
    workspace.edited = False
