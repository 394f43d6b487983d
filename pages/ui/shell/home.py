"""What each tool answers."""

import streamlit as st

from pages.ui.kit import workspace
from pages.ui.kit.messages import lead
from pages.ui.reports import counted
from pages.ui.reports.glossary import TERMS
from pages.ui.teaching.catalog import BY_NAME


def show() -> None:
    """A card for each page, and the glossary."""
    spot = workspace.current().spot

    lead(
        "In a tournament, twice the chips is not twice the money. Chipworth works out what yours are worth, exactly, "
        "and what that means at the table."
    )
    with st.grid(3, min_column_width=280, border=True):
        for tool in [*BY_NAME.values()][1:]:
            with st.container(height="stretch", vertical_alignment="distribute"):
                with st.container(gap="xsmall"):
                    st.subheader(tool.question, anchor=False)
                    st.markdown(tool.summary)
                st.page_link(tool.path, label=f"**{tool.title}**", icon=tool.icon)
    st.caption(
        f"One spot follows you from tool to tool; yours now has {counted(spot.players_left, 'player')} left. It lives "
        "in the address bar, so a copied link opens just what you see. Chipworth is for study, and never connects to a "
        "poker client."
    )
    with st.expander("Poker terms", icon=":material/menu_book:"):
        st.markdown("\n\n".join(f"**{term}.** {meaning}" for term, meaning in sorted(TERMS.items())))
