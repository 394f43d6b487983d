"""The stage on which a page is presented.

The page runs as usual, but out of sight. Its answer, its table and its charts are recorded instead of drawn, and a
slide is made of those. A whole class is shown one recording, so the page runs once for all of them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Part = Literal["notices", "lead", "sentence", "picture", "figure", "wide figure", "table"]
Draw = Callable[[], object]
Recording = Mapping[Part, list[Draw]]


@dataclass
class _Stage:
    live: Mapping[str, DeltaGenerator]
    shared: bool
    parts: dict[Part, list[Draw]] = field(default_factory=lambda: defaultdict(list))


_current: ContextVar[_Stage | None] = ContextVar("stage", default=None)


@contextmanager
def recording(live: Mapping[str, DeltaGenerator], *, shared: bool = False) -> Iterator[Recording]:
    """Run a page on the stage. `live` has places for what must be drawn at once: progress, inputs and views."""
    stage = _Stage(live, shared)
    token = _current.set(stage)
    try:
        with st.container(key="hidden_page"):
            yield stage.parts
    finally:
        _current.reset(token)


def put(part: Part, draw: Draw) -> None:
    """Draw something now, or on the stage record it."""
    if stage := _current.get():
        stage.parts[part].append(draw)
    else:
        draw()


def is_on() -> bool:
    """Whether what is neither recorded nor live is out of sight, and need not be drawn."""
    return _current.get() is not None


def is_shared() -> bool:
    """Whether other visitors will see this recording, so that it must hold no callback."""
    stage = _current.get()
    return stage is not None and stage.shared


def wants(name: str) -> bool:
    """Whether something live would be seen: always, off the stage."""
    stage = _current.get()
    return stage is None or name in stage.live


def slot(name: str) -> AbstractContextManager[Any]:
    """Draw in a live place, if it is on offer."""
    stage = _current.get()
    return stage.live[name] if stage and name in stage.live else nullcontext()


@contextmanager
def aside() -> Iterator[None]:
    """Draw an editor's grid where it stands, leaving the chart's place for the result."""
    token = _current.set(None)
    try:
        yield
    finally:
        _current.reset(token)
