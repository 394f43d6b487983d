"""Styles and scripts."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def text(name: str) -> str:
    """A file's contents."""
    return (FOLDER / name).read_text("utf-8")
