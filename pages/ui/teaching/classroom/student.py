"""A student's screen, which follows the coach's."""

from contextlib import suppress
from functools import partial

import streamlit as st

from core import InputError
from core.spots.lessons import Step
from core.spots.saved import Saved
from pages.ui.kit import work
from pages.ui.kit.messages import explained, lead
from pages.ui.reports import bold, plain
from services.rooms.service import GONE, Screen, spaced
from services.rooms.shared import rooms
from services.rooms.store import StoreDownError

from .. import questions, slides
from ..catalog import BY_NAME
from ..state import Seat, Teaching
from . import joining, polling

_Seen = Screen | None | str  # the screen, no room, or why the store cannot be read


def follow(teaching: Teaching, seat: Seat) -> None:
    """The coach's slide, redrawn whenever it changes."""
    seen: _Seen = None

    def draw() -> None:
        nonlocal seen
        seen = _look(seat)
        with work.watching(), explained():
            _show(teaching, seat, seen)

    polling.when_changed(lambda: _look(seat) != seen, draw)


def _show(teaching: Teaching, seat: Seat, screen: _Seen) -> None:
    if screen is None:
        teaching.seat = None
        lead(f"{GONE} You can carry on with any tool.")
        if st.button("Join another room"):
            st.rerun()
        return
    if isinstance(screen, str):
        raise InputError(screen)
    step = _step(screen) if screen.link else None
    with st.container(horizontal=True, vertical_alignment="center", key="bar"):
        st.caption(f"Room {spaced(seat.code)}", width="content")
        why = "Once your coach has shown the answer." if screen.hidden else "Try this spot yourself."
        if step and st.button(
            "Step out", None, why, type="tertiary", icon=":material/open_in_new:", disabled=screen.hidden
        ):
            slides.explore(step)
        if st.button("Leave", type="tertiary", icon=":material/logout:"):
            rooms().leave(seat.code, seat.student)
            teaching.seat = None
            st.rerun()
    if step is None:
        lead("You are in. This screen will follow your coach’s as soon as they open a tool or a lesson.")
        return
    st.subheader(plain(step.title or BY_NAME[step.saved.page].title), anchor=False)
    slides.show(step, not screen.hidden, partial(_answers, seat, screen))


def whisper(seat: Seat) -> None:
    """What a student who has stepped out is missing."""
    polling.every(3 * polling.SECONDS, partial(_whisper, seat))


def _whisper(seat: Seat) -> None:
    screen = _look(seat)
    asking = isinstance(screen, Screen) and screen.question and not screen.closed
    st.caption(GONE if screen is None else "Your coach is asking a question." if asking else "You have stepped out.")


def _look(seat: Seat) -> _Seen:
    try:
        joining.confirm(seat)
        return rooms().screen(seat.code)
    except StoreDownError as problem:
        return str(problem)
    except InputError:
        return None


def _step(screen: Screen) -> Step:
    pinned = Saved.from_link(screen.pinned) if screen.pinned else None
    return Step(Saved.from_link(screen.link), screen.title, screen.note, screen.question, pinned)


def _answers(seat: Seat, screen: Screen) -> None:
    if screen.closed:
        _vote_or_tally(seat, screen)
    else:
        polling.every(3 * polling.SECONDS, partial(_vote_or_tally, seat, screen))


def _vote_or_tally(seat: Seat, screen: Screen) -> None:
    """Nobody sees the tally before their own answer is in."""
    assert screen.question

    def vote(choice: int) -> None:
        with suppress(InputError):  # the question has just closed, or the store is down: the next poll shows either
            rooms().vote(seat.code, seat.student, screen.poll, choice)

    with suppress(StoreDownError):
        votes = rooms().votes(seat.code, screen.poll)
        own = votes.get(seat.student)
        if own is None and not screen.closed:
            questions.choices(screen.question, vote, screen.poll)
            return
        questions.tally(screen.question, votes.values(), len(rooms().students(seat.code)), revealed=not screen.hidden)
        if not screen.hidden:
            questions.outcome(screen.question, own)
        elif own is not None:
            st.markdown(f"You said {bold(screen.question.choices[own])}.")
