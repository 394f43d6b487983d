"""What surrounds every page: navigation, the title, the toolbar, the link and error handling."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from . import links, toolbar, workspace
from .catalog import BY_NAME, HOME, TOOLS
from .messages import explained, plain

ASSETS = Path(__file__).parent / "assets"
_inside = ContextVar("inside_the_shell", default=False)


def run() -> None:
    """Draw the page that the URL names."""
    page = _navigation()
    tool = BY_NAME[page.url_path or HOME.name]
    st.set_page_config(page_title=tool.title if tool is HOME else f"{tool.title} · {HOME.title}")
    state = workspace.current()
    links.restore(state)
    state.enter(tool)

    st.logo(str(ASSETS / "icon.svg"), size="large")
    with st.container(key="hidden_assets"):
        st.html(_assets(), unsafe_allow_javascript=True)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.title(tool.title, anchor=False, width="content")
        buttons = st.container(horizontal=True, width="content", gap="xsmall")
    notices = st.container()
    if state.link_problem:
        notices.error(
            plain(f"{state.link_problem} What you see below is not from that link."), title="The link did not open"
        )
    with explained():
        _inside.set(True)
        try:
            page.run()
        finally:
            _inside.set(False)
    with buttons:
        toolbar.show(state, tool.name)
    links.mirror(state, tool.name)
    if state.link is None:
        notices.info("This is too large for a link, so reloading would lose it. Use **Save** to keep or share it.")


def guard() -> None:
    """Every page's first call.

    On a new server Streamlit runs a deep link's script directly, skipping `dashboard.py`, until it has seen a
    navigation. This runs the shell, which runs the page, in its place.
    """
    if not _inside.get():
        run()
        st.stop()


def _navigation() -> StreamlitPage:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state=370)
    # No icons: with them the tools do not fit in one row, and the browser fetches the tab's icon from another host.
    home = st.Page(HOME.path, title="Home", default=True)
    tools = [st.Page(tool.path, title=tool.title, url_path=tool.name) for tool in TOOLS]
    return st.navigation([home, *tools], position="top")


@cache
def _assets() -> str:
    style, script = ((ASSETS / name).read_text("utf-8") for name in ("shell.css", "shell.js"))
    return f"<div><style>{style}</style><script>{script}</script></div>"
