"""This server's queue, cache and holdings, as pages use them. `docs/hosting.md` lists the limits."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import ParamSpec, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import Spot
from pages.ui import stage

from . import visitors
from .cache import SharedCache
from .holdings import Holder, Holdings
from .sizes import size_of
from .turns import Turn, Turns

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

LARGE_FIELD = 2_000
_LARGE_BYTES = 4 << 20
_WAITING = "Waiting for other calculations on this server to finish…"

turns = Turns(slots=2, most_waiting=100, fair_seconds=20)
cache = SharedCache(100 << 20)
holdings = Holdings(most=6, most_each=3)
_turn: ContextVar[Turn | None] = ContextVar("turn", default=None)


class Unkeyed:
    """An argument that has no bearing on the result."""


@contextmanager
def heavy(*, when: bool = True) -> Iterator[None]:
    """Wait for a turn, with a notice. Work inside a turn needs no other."""
    if not when or _turn.get():
        yield
        return
    with ExitStack() as stack:
        with _notice() as waiting:
            turn = stack.enter_context(turns.take(visitors.address(), waiting))
        stack.callback(_turn.reset, _turn.set(turn))
        yield


def give_way() -> None:
    """Long work calls this as it goes."""
    if turn := _turn.get():
        turns.give_way(turn)


def is_large(spot: Spot) -> bool:
    """Whether just drawing a page for this spot is heavy."""
    return max(len(spot.stacks), sum(tier.places for tier in spot.payouts)) > LARGE_FIELD


def hold(value: object) -> None:
    """Ask to keep something for as long as this session lasts."""
    if size_of(value) > _LARGE_BYTES:
        holdings.claim(st.session_state.setdefault("holder", Holder()), visitors.address())


def remembered(function: Callable[Arguments, Result], *, queued: bool = False) -> Callable[Arguments, Result]:
    """`function`, computed once for each set of arguments. If it is `queued`, that takes a turn."""

    @wraps(function)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        given = (*enumerate(arguments), *sorted(options.items()))
        inputs = (function, *(item for item in given if not isinstance(item[1], Unkeyed)))
        return once(inputs, partial(function, *arguments, **options), queued=queued)

    return call


def once(inputs: Hashable, compute: Callable[[], Result], *, queued: bool = False) -> Result:
    """What `compute` gives, for every visitor who has the same `inputs`."""
    with _notice() as waiting:
        return cache.get(inputs, compute, partial(heavy, when=queued), waiting)


@contextmanager
def _notice() -> Iterator[Callable[[], None]]:
    """Drawing it again and again also lets Streamlit stop a run that its visitor no longer wants."""
    slots: list[DeltaGenerator] = []

    def show() -> None:
        if not slots:
            with stage.slot("progress"):
                slots.append(st.empty())
        slots[0].info(_WAITING, icon=":material/hourglass_top:")

    yield show
    for slot in slots:
        slot.empty()
