"""A page as a slide: its question, and once revealed its answer, its table and one chart."""

from collections.abc import Callable
from functools import cache
from types import CodeType

import streamlit as st

from core.spots.saved import Saved
from core.teaching.lessons import Step

from .. import stage, table_picture, workspace
from ..catalog import BY_NAME
from ..messages import explained, lead, paragraphs, plain
from . import briefs, comparison, state


def show(
    step: Step, revealed: bool, answers: Callable[[], None], run: Callable[[], None] | None = None, inputs: bool = False
) -> None:
    """`answers` draws the choices of the step's question. Without `run`, the page is run on the step's own state."""
    saved, run = step.saved, run or (lambda: run_page(step.saved))
    if step.note:
        st.container(key="note").markdown(paragraphs(step.note))
    if saved.page not in briefs.PAGES:
        if step.question:
            _ask(step, answers)
        run()
        return
    # Always the same containers in the same order, so that nothing stale shows while the page is worked out.
    slots = {name: st.container() for name in ("inputs", "views", "notices")}
    top, body = st.container(), st.container()
    if not inputs:
        del slots["inputs"], slots["views"]
    pinned = briefs.compared(step.pinned, saved)
    if step.question and (revealed or pinned):
        with top:
            _ask(step, answers)
    if revealed and not pinned:
        with body:
            slots |= _answer_slots(saved)
    if inputs or (revealed and not pinned):
        with st.spinner("Working it out…"), stage.offering(slots), explained():
            run()
            if stage.wants("picture"):
                table_picture.show(saved.spot, [""] * saved.spot.seats, table_picture.stakes(saved.spot))
        if not pinned and revealed:
            return
    with body, explained():
        if pinned:
            comparison.show(pinned, saved, revealed=revealed)
        else:
            _question(step, answers)


def explore(step: Step) -> None:
    """Open a step in its own tool, where it can be changed."""
    workspace.edit().open(step.saved)
    teaching = state.current()
    teaching.pin(step.pinned)
    teaching.inputs = teaching.presenting
    teaching.turn_to(step.saved.page, revealed=teaching.showing.revealed)
    st.switch_page(BY_NAME[step.saved.page].path)


def run_page(saved: Saved) -> None:
    """Draw another page's content here."""
    with workspace.showing(saved):
        exec(_script(saved.page), {"__name__": "__page__"})


@cache
def _script(page: str) -> CodeType:
    path = BY_NAME[page].path
    return compile(path.read_text("utf-8"), path, "exec")


def _ask(step: Step, answers: Callable[[], None]) -> None:
    if step.question:
        with st.container(border=True, key="question", gap="xsmall"):
            st.markdown(paragraphs(step.question.text))
            answers()


def _answer_slots(saved: Saved) -> dict[str, stage.Slot]:
    slots = {"lead": st.container(), "sentence": st.container(key="sentence")}
    wide = st.container()
    if BY_NAME[saved.page].uses_spot:
        slots["picture"], slots["figure"] = st.columns(2, gap="medium")
    return {"figure": wide, **slots, "wide figure": wide}


def _question(step: Step, answers: Callable[[], None]) -> None:
    scene = briefs.scene(step.saved)
    words = st.container()
    if scene.spot:
        picture, words = st.columns([5, 4], gap="medium", vertical_alignment="center")
        with picture:
            table_picture.show(scene.spot, scene.seat_notes, table_picture.stakes(scene.spot), scene.pair)
    with words:
        if step.question:
            _ask(step, answers)
        else:
            lead(plain(scene.question))
