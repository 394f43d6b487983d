"""The stage on which a page is presented.

The page runs as usual, but out of sight. Its answer, its table and its first chart each ask for a slot here, and are
drawn in that instead.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Slot = DeltaGenerator
_REUSABLE = ("inputs", "notices")


@dataclass
class _Stage:
    slots: dict[str, Slot]
    in_figure: bool = False
    tables: list[Callable[[], None]] = field(default_factory=list)


_current: ContextVar[_Stage | None] = ContextVar("stage", default=None)


@contextmanager
def offering(slots: Mapping[str, Slot]) -> Iterator[None]:
    """Run a page on the stage. If it draws no chart, its first table takes the chart's place."""
    stage = _Stage(dict(slots))
    token = _current.set(stage)
    try:
        with st.container(key="hidden_page"):
            yield
            with figure() as wanted:
                if wanted and stage.tables:
                    stage.tables[0]()
    finally:
        _current.reset(token)


def is_on() -> bool:
    """Whether what has no slot is out of sight, and need not be drawn."""
    return _current.get() is not None


def wants(name: str) -> bool:
    """Whether something would be seen: always, off the stage."""
    stage = _current.get()
    return stage is None or name in stage.slots


def slot(name: str) -> AbstractContextManager[Any]:
    """Draw in a slot, if it is on offer. Most take only the first thing that asks."""
    stage = _current.get()
    if stage is None or name not in stage.slots:
        return nullcontext()
    return stage.slots[name] if name in _REUSABLE else stage.slots.pop(name)


@contextmanager
def figure(*, wide: bool = False) -> Iterator[bool]:
    """The place of the one chart that matters. Says whether this one is wanted, as are any drawn inside it."""
    stage = _current.get()
    if stage is None or stage.in_figure or "figure" not in stage.slots:
        yield stage is None or stage.in_figure
        return
    narrow, across = stage.slots.pop("figure"), stage.slots.pop("wide figure")
    stage.in_figure = True
    try:
        with across if wide else narrow:
            yield True
    finally:
        stage.in_figure = False


@contextmanager
def aside() -> Iterator[None]:
    """Draw an editor's grid where it stands, leaving the chart's place for the result."""
    token = _current.set(None)
    try:
        yield
    finally:
        _current.reset(token)


def table(draw: Callable[[], None]) -> None:
    """Draw a table now, or on the stage keep it in case there is no chart."""
    stage = _current.get()
    if stage is None or stage.in_figure:
        draw()
    else:
        stage.tables.append(draw)
