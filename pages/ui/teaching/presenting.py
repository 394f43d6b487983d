"""A tool's page while someone teaches with it: as a slide, against A, and on the class's screens."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from core.spots.lessons import Question, Step
from core.spots.saved import Saved
from pages.ui.catalog import BY_NAME
from pages.ui.classroom import coach
from pages.ui.messages import explained
from pages.ui.workspace import Workspace

from . import briefs, comparison, questions, slides, state
from .state import Teaching


def run(page: Callable[[], None], workspace: Workspace, teaching: Teaching, name: str) -> None:
    """Run the page that the URL names."""
    if name not in briefs.STEP_PAGES or not (teaching.presenting or teaching.pinned or teaching.coaching):
        page()
        return
    workspace.read_form()
    saved = workspace.saved(name)
    if teaching.showing.about != _subject(saved) or not teaching.showing.question:
        teaching.turn_to(name)
    showing = teaching.showing
    step = Step(saved, question=showing.question, pinned=teaching.pinned)
    mistaken = workspace.problem is not None and BY_NAME[name].uses_spot
    if not mistaken:
        coach.publish(teaching, step, hidden=teaching.presenting and not showing.revealed)
    if teaching.presenting and mistaken:
        # The page says what is wrong, and nothing is shown for the spot from before the mistake.
        slides.show(replace(step, question=None, pinned=None), True, lambda: None, page, teaching.inputs)
    elif teaching.presenting:
        slides.show(step, showing.revealed, lambda: answers(teaching), page, teaching.inputs)
    else:
        card = st.container()
        with explained():
            page()
        if (pinned := briefs.compared(teaching.pinned, saved)) and not mistaken:
            with card.expander("A against B", expanded=True, icon=":material/compare_arrows:"), explained():
                _compare(pinned, workspace.saved(name))


def ask(saved: Saved, question: Question) -> None:
    """Put a question about what is on the page. It stands until that changes."""
    teaching = state.edit()
    teaching.presenting, teaching.showing = True, state.Showing(_subject(saved), question=question)


def answers(teaching: Teaching) -> None:
    """The class's tally for a coach. Anyone else answers the question themselves."""
    showing = teaching.showing
    if not showing.question:
        return

    def choose(index: int) -> None:
        showing.chosen = index
        showing.reveal()

    if teaching.coaching:
        coach.tally(teaching.coaching.code, showing)
    elif not showing.revealed:
        questions.choices(showing.question, choose, showing.poll)
    if showing.revealed:
        questions.outcome(showing.question, showing.chosen)


def reveal_button(teaching: Teaching) -> None:
    """`shell.js` also presses it for a clicker."""
    showing = teaching.showing
    if showing.revealed:
        st.button("Hide", icon=":material/visibility_off:", on_click=showing.reveal, args=(False,), key="hide")
    else:
        st.button("Reveal", icon=":material/visibility:", type="primary", on_click=showing.reveal, key="reveal")


def _compare(pinned: Saved, saved: Saved) -> None:
    if pinned == saved:
        st.markdown("This is pinned as A. Change anything, and the new figures appear here beside A’s.")
    else:
        comparison.show(pinned, saved)
    st.button("Unpin A", icon=":material/keep_off:", type="tertiary", on_click=lambda: state.edit().pin(None))


def _subject(saved: Saved) -> str:
    data = {**saved.to_dict(), "settings": {**saved.settings, "view": ""}}
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()
