"""The lessons on offer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import streamlit as st

from core.spots.lessons import Lesson, Step
from pages.ui import workspace
from pages.ui.settings import OWN_LESSON, LessonSettings
from pages.ui.teaching import state
from pages.ui.teaching.state import Teaching

from . import on_bounties, on_icm, on_other_games


@dataclass(frozen=True)
class Shipped:
    """A lesson whose steps are written when it is first opened, from the figures that `core` gives."""

    title: str
    summary: str
    steps: Callable[[], list[Step]]


SHIPPED = {
    "chips": Shipped("Why chips are not money", "Twice the stack is not twice the prize.", on_icm.chips),
    "bubble": Shipped("The bubble", "Who can call, and who can shove anything.", on_icm.bubble),
    "satellite": Shipped("Folding aces in a satellite", "When the best hand is not enough.", on_icm.satellite),
    "push": Shipped("Pricing a push", "Folds, calls and showdowns, added up.", on_icm.push),
    "bounties": Shipped("Bounties and the equity drop", "How much lighter a head lets you call.", on_bounties.drop),
    "pools": Shipped("Where the bounty pool goes", "Standard, progressive and mystery.", on_bounties.pools),
    "short_stack": Shipped(
        "The short stack’s free equity", "What deep stacks give away by betting.", on_other_games.short_stack
    ),
    "payouts": Shipped("What a payout curve does to play", "Flat ladders make tight games.", on_other_games.payouts),
}


def named(name: str, teaching: Teaching) -> Lesson:
    """A shipped lesson, or the visitor's own."""
    if name == OWN_LESSON:
        return teaching.draft.lesson
    with st.spinner("Working out the lesson’s figures…"):
        return shipped(name)


@cache
def shipped(name: str) -> Lesson:
    """One of `SHIPPED`."""
    return Lesson(SHIPPED[name].title, tuple(SHIPPED[name].steps()))


def go_to(settings: LessonSettings, name: str, step: int = 0) -> None:
    """Play a step, or with no name return to the list."""
    workspace.edit()
    settings.lesson, settings.step = name, step
    teaching = state.current()
    teaching.showing, teaching.finished = state.Showing(), ""


def show(settings: LessonSettings) -> None:
    """A card for each."""
    with st.grid(4, min_column_width=230, border=True):
        for name, lesson in SHIPPED.items():
            with st.container(height="stretch", vertical_alignment="distribute", gap="xsmall"):
                st.markdown(f"**{lesson.title}**  \n{lesson.summary}")
                st.button(
                    "Start", icon=":material/play_arrow:", key=f"start_{name}", on_click=go_to, args=(settings, name)
                )
