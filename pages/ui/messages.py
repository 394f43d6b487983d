"""Putting text on a page without letting users' text become markup."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from core import InputError

from . import stage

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
    if stage.wants("lead"):
        with stage.slot("lead"), st.container(key="lead"):
            st.markdown(markdown)


def say(markdown: str, help: str | None = None) -> None:
    """The sentence that explains a view's chart."""
    with stage.slot("sentence"):
        st.markdown(markdown, help=help)


def paragraphs(text: str) -> str:
    """Markdown that shows `text` exactly, with its line breaks."""
    return "\n\n".join(plain(line) for line in text.splitlines() if line.strip())


def warn(warnings: Iterable[str]) -> None:
    """Show warnings from `core`."""
    for warning in warnings:
        with stage.slot("notices"):
            st.warning(plain(warning), icon=":material/warning:")


def inform(text: str) -> None:
    """Say why a view has nothing to show."""
    with stage.slot("notices"):
        st.info(plain(text))


@contextmanager
def explained(title: str | None = None) -> Iterator[None]:
    """Show bad input as its message, in place of the rest of the block."""
    try:
        yield
    except InputError as problem:
        with stage.slot("notices"):
            st.error(plain(problem), icon=":material/error:", title=title)
