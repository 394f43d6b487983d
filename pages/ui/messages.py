"""Putting text on a page without letting users' text become markup."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from core import InputError
from pages.ui import stage
from pages.ui.hosting.turns import BusyError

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
    stage.put("lead", lambda: st.container(key="lead").markdown(markdown))


def say(markdown: str, help: str | None = None) -> None:
    """The sentence that explains a view's chart."""
    stage.put("sentence", partial(st.markdown, markdown, help=help))


def paragraphs(text: str) -> str:
    """Markdown that shows `text` exactly, with its line breaks."""
    return "\n\n".join(plain(line) for line in text.splitlines() if line.strip())


def warn(warnings: Iterable[str]) -> None:
    """Show warnings from `core`."""
    for warning in warnings:
        stage.put("notices", partial(st.warning, plain(warning), icon=":material/warning:"))


def inform(text: str) -> None:
    """Say why a view has nothing to show."""
    stage.put("notices", partial(st.info, plain(text)))


def refuse(problem: InputError, title: str | None = None) -> None:
    """Show an error. That the server is busy is true only for now, so it is never part of a shared recording."""
    if isinstance(problem, BusyError) and stage.is_shared():
        raise problem
    stage.put("notices", partial(st.error, plain(problem), icon=":material/error:", title=title))


@contextmanager
def explained(title: str | None = None) -> Iterator[None]:
    """Show bad input as its message, in place of the rest of the block."""
    try:
        yield
    except InputError as problem:
        refuse(problem, title)
