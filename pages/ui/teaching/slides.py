"""A page as a slide: its question, and once revealed its answer, its table and one chart."""

import json
from collections.abc import Callable
from functools import cache
from types import CodeType

import streamlit as st

from core.spots.lessons import Step
from core.spots.saved import Saved
from pages.ui import stage, table_picture, workspace
from pages.ui.catalog import BY_NAME
from pages.ui.hosting import work
from pages.ui.messages import explained, lead, paragraphs, plain

from . import briefs, comparison, state


def show(
    step: Step, revealed: bool, answers: Callable[[], None], run: Callable[[], None] | None = None, inputs: bool = False
) -> None:
    """`answers` draws the choices of the step's question. Without `run`, the page is run on the step's own state."""
    saved = step.saved
    if step.note:
        st.container(key="note").markdown(paragraphs(step.note))
    if saved.page not in briefs.PAGES:
        _ask(step, answers)
        (run or (lambda: _run_page(saved)))()
        return
    # Always the same two containers, so that the slide is redrawn in place whether or not the page had to run.
    backstage, body = st.container(), st.container(key="under_note" if step.note else None)
    pinned = briefs.compared(step.pinned, saved)
    parts: stage.Recording = {}
    if inputs or (revealed and not pinned):
        with backstage, explained():
            parts = _recorded(run, inputs) if run else _shared(saved)
    with body, explained():
        for notice in parts.get("notices", ()):
            notice()
        if not revealed and not pinned:
            _question(step, answers)
            return
        _ask(step, answers)
        if pinned:
            comparison.show(pinned, saved, revealed=revealed)
        else:
            _answer(parts, saved)


def explore(step: Step) -> None:
    """Open a step in its own tool, where it can be changed."""
    workspace.edit().open(step.saved)
    teaching = state.current()
    teaching.pin(step.pinned)
    teaching.inputs = teaching.presenting
    teaching.turn_to(step.saved.page, revealed=teaching.showing.revealed)
    st.switch_page(BY_NAME[step.saved.page].path)


def _recorded(run: Callable[[], None], inputs: bool = False, *, shared: bool = False) -> stage.Recording:
    live = {name: st.container() for name in (*("inputs", "views") * inputs, "progress")}
    with st.spinner("Working it out…"), stage.recording(live, shared=shared) as parts, explained():
        run()
    return dict(parts)


def _shared(saved: Saved) -> stage.Recording:
    inputs = ("slide", saved.spot, saved.page, json.dumps(saved.settings))
    # A large field's turn comes first: whoever holds one must not wait for work that has none.
    with work.heavy(when=BY_NAME[saved.page].uses_spot and work.is_large(saved.spot)):
        return work.once(inputs, lambda: _recorded(lambda: _run_page(saved), shared=True))


def _run_page(saved: Saved) -> None:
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


def _answer(parts: stage.Recording, saved: Saved) -> None:
    """The first of each part. A table stands in where the view has no chart."""

    def draw(*choices: stage.Part) -> bool:
        found = next((parts[part][0] for part in choices if part in parts), None)
        if found:
            found()
        return found is not None

    if not {"lead", "figure"} & set(parts):
        return  # a notice has said what is wrong
    draw("lead")
    if "sentence" in parts:
        with st.container(key="sentence"):
            draw("sentence")
    draw("wide figure")
    if not BY_NAME[saved.page].uses_spot:
        draw("figure", "table")
        return
    picture, figure = st.columns(2, gap="medium")
    with picture:
        if not draw("picture"):
            table_picture.show(saved.spot, [""] * saved.spot.seats, table_picture.stakes(saved.spot))
    with figure:
        draw("figure", "table")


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
