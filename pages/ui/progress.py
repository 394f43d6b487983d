"""A progress bar for long work."""

import time
from typing import Self

import streamlit as st

from pages.ui import stage
from pages.ui.hosting import work

_APART_SECONDS = 0.3  # each redraw of the bar takes time from the work


class Progress(work.Unkeyed):
    """Pass one as `progress`. It appears only if the work turns out to be slow."""

    def __init__(self, text: str) -> None:
        self._text, self._drawn = text, time.monotonic()
        with stage.slot("progress"):
            self._slot = st.empty()

    def __call__(self, done: float) -> None:
        work.give_way()
        if (now := time.monotonic()) - self._drawn > _APART_SECONDS:
            self._drawn = now
            self._slot.progress(min(float(done), 1.0), self._text)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._slot.empty()
