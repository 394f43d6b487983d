"""What surrounds every page: navigation, the title, the toolbar, the link and error handling."""

from contextvars import ContextVar

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from pages.ui import assets, links, toolbar, widgets, workspace
from pages.ui.catalog import BY_NAME, HOME, MENU, SPOT_TOOLS, Tool
from pages.ui.classroom import joining
from pages.ui.hosting.work import heavy
from pages.ui.messages import explained, plain
from pages.ui.teaching import bars, memory, presenting, state
from pages.ui.teaching.state import Teaching
from pages.ui.workspace import Workspace

_ICON = str(assets.FOLDER / "icon.svg")
_inside = ContextVar("inside_the_shell", default=False)


def run() -> None:
    """Draw the page that the URL names."""
    page = _navigation()
    tool = BY_NAME[page.url_path or HOME.name]
    st.set_page_config(page_title=tool.title if tool is HOME else f"{tool.title} · {HOME.title}")
    work, teaching = workspace.current(), state.current()
    links.restore(work, teaching)
    if work.enter(tool):
        st.toast(f"This page opens on an example of its own: {tool.example}.")

    st.logo(_ICON, size="large")
    with st.container(key="hidden_assets"):
        kept = st.container()
        _assets(teaching)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.title(tool.title, anchor=False, width="content")
        buttons = st.container(horizontal=True, width="content", gap="xsmall", key="toolbar")
    with (notices := st.container()):
        joining.resume(teaching)
        bars.show(work, teaching, tool.name)
    if work.link_problem:
        notices.error(
            plain(f"{work.link_problem} What you see below is not from that link."), title="The link did not open"
        )
    with widgets.on_page(tool.name):
        with st.container(), explained():
            _run_page(page, tool, work, teaching)
        with buttons:
            toolbar.show(work, teaching, tool.name)
    with kept:
        memory.keep(work, teaching, tool)
    links.mirror(work, teaching, tool.name)
    if work.link is None:
        notices.info("This is too large for a link, so reloading would lose it. Use **Save** to keep or share it.")


def guard() -> None:
    """Every page's first call.

    On a new server Streamlit runs a deep link's script directly, skipping `dashboard.py`, until it has seen a
    navigation. This runs the shell, which runs the page, in its place.
    """
    if not _inside.get() and not workspace.is_showing():
        run()
        st.stop()


def _run_page(page: StreamlitPage, tool: Tool, work: Workspace, teaching: Teaching) -> None:
    if not work.is_large:
        work.read_form()  # which may make it so
    _inside.set(True)
    try:
        with heavy(when=tool in SPOT_TOOLS and work.is_large):
            presenting.run(page.run, work, teaching, tool.name)
    finally:
        _inside.set(False)


def _assets(teaching: Teaching) -> None:
    style, script = assets.text("shell.css"), assets.text("shell.js") + assets.text("pictures.js")
    st.html(f"<div><style>{style}</style><script>{script}</script></div>", unsafe_allow_javascript=True)
    if teaching.presenting:
        style = assets.text("presenting.css") + assets.text("no_inputs.css") * (not teaching.inputs)
        st.html(f'<div class="presenting"><style>{style}</style></div>')


def _navigation() -> StreamlitPage:
    st.set_page_config(page_icon=_ICON, layout="wide", initial_sidebar_state=370)
    return st.navigation({title: [*map(_page, names)] for title, names in MENU.items()}, position="top")


def _page(name: str) -> StreamlitPage:
    # No icons: the browser would fetch the tab's icon from another host.
    tool = BY_NAME[name]
    if tool is HOME:
        return st.Page(tool.path, title="Home", default=True)
    return st.Page(tool.path, title=tool.title, url_path=name)
