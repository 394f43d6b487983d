"""A way in for the visitor's own spot, and what each tool answers."""

import streamlit as st

from pages.ui.kit.messages import lead
from pages.ui.reports.glossary import TERMS
from pages.ui.teaching.catalog import BY_NAME

from . import sketches
from .importer import dialog

_EXAMPLE = "Amber 12,500\nCoral 8.2k\nHazel 4,300"


def show() -> None:
    """The paste box, a card for each page, and the glossary."""
    lead("Twice the chips is not twice the money. See what yours are worth, exactly.")
    with st.form("home_paste", border=False):
        text = st.text_area("Paste a hand, a history or chip counts", placeholder=_EXAMPLE, height=130)
        with st.container(horizontal=True, vertical_alignment="center"):
            pasted = st.form_submit_button("Read my paste", type="primary")
            opened = st.form_submit_button("Open a file", icon=":material/upload:")
            st.caption("Or start with a tool below. Each opens on an example.", width="content")
    if pasted or opened:
        dialog.show_with(text * pasted)
    with st.container(key="tools"), st.grid(5, min_column_width=150, border=True, gap="small"):
        for tool in [*BY_NAME.values()][1:]:
            with st.container(gap="xxsmall"):
                st.html(sketches.image(tool.name))
                st.page_link(tool.path, label=f"**{tool.title}**", help=tool.summary)
                st.markdown(tool.question)
    st.caption(
        "One spot follows you from tool to tool. It lives in the address bar, so a copied link opens just what you "
        "see. Chipworth is for study, and never connects to a poker client."
    )
    with st.expander("Poker terms", icon=":material/menu_book:"):
        st.markdown("\n\n".join(f"**{term}.** {meaning}" for term, meaning in sorted(TERMS.items())))
