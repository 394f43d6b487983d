"""Asking the room for news."""

import secrets
from collections.abc import Callable

import streamlit as st
from streamlit.components.v2 import component

from pages.ui.kit import assets

SECONDS = 1.0


def every(seconds: float, draw: Callable[[], None]) -> None:
    """Draw something small now, and again and again on its own."""

    def poll() -> None:
        draw()

    # Streamlit knows a fragment by its name. If a poll from the last run still matched and arrived just as this run
    # ended, Streamlit would drop the end of the page.
    poll.__qualname__ += secrets.token_hex(4)
    st.fragment(poll, run_every=seconds)()


def when_changed(changed: Callable[[], bool], draw: Callable[[], None]) -> None:
    """Draw something large now, and again whenever it has changed. `ticker.js` keeps asking.

    A fragment on Streamlit's own timer could only rerun the whole page, which costs twice as much, and its timer would
    restart with each redraw, so that a class came to poll all at once.
    """

    def poll() -> None:
        if changed():
            st.rerun("followed")

    @st.fragment
    def ticker() -> None:
        component("ticker", js=assets.text("ticker.js"))(key="ticker", on_tick_change=poll)

    st.fragment(draw, key="followed")()
    with st.container(key="hidden_ticker"):
        ticker()
