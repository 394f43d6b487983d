"""Sentences, warnings and errors on a page."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from core import InputError
from pages.ui.reports import plain


def lead(markdown: str) -> None:
    """The sentence that gives a page's answer, in larger type."""
    st.container(key="lead").markdown(markdown)


def warn(warnings: Iterable[str]) -> None:
    """Show warnings in plain text."""
    for warning in warnings:
        st.warning(plain(warning), icon=":material/warning:")


def refuse(problem: object) -> None:
    """Show an error, if there is one."""
    if problem:
        st.error(plain(problem), icon=":material/error:")


@contextmanager
def explained() -> Iterator[None]:
    """Show bad input as its message, in place of the rest of the block."""
    try:
        yield
    except InputError as problem:
        refuse(problem)
