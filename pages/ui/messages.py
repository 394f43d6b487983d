"""Putting text on a page without letting users' text become markup."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from core import InputError

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds addresses, emoji codes and arrows after it has removed escapes, so those are broken up invisibly.
_FOUND_AFTER_ESCAPES = re.compile(r"(?i)(?<=:)(?=\S)|(?<=www)(?=\.)|(?=@)|(?<=[-<>~])(?=[->=])")
_WORD_JOINER = "\u2060"


def plain(text: object) -> str:
    """Markdown that shows `text` exactly. All text from users, and every amount with a currency, goes through this."""
    joined = _FOUND_AFTER_ESCAPES.sub(_WORD_JOINER, " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)


def bold(text: object) -> str:
    """`text` exactly, in bold."""
    return f"**{plain(text)}**"


def lead(markdown: str) -> None:
    """The sentence that gives a page's answer, in larger type."""
    with st.container(key="lead"):
        st.markdown(markdown)


def warn(warnings: Iterable[str]) -> None:
    """Show warnings from `core`."""
    for warning in warnings:
        st.warning(plain(warning), icon=":material/warning:")


@contextmanager
def explained(title: str | None = None) -> Iterator[None]:
    """Show bad input as its message, in place of the rest of the block."""
    try:
        yield
    except InputError as problem:
        st.error(plain(problem), icon=":material/error:", title=title)
