"""What the browser keeps, so that a reload or another server loses neither a room nor a lesson being written."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st
from streamlit.components.v2 import component

from core import InputError, checks
from core.teaching.lessons import Lesson

from .. import assets
from . import briefs
from .state import Seat, Teaching

_LARGEST_DRAFT = 300_000


@dataclass
class _Exchange:
    """The browser is written to only once what it held is `known`."""

    session: str = field(default_factory=lambda: secrets.token_hex(6))
    known: bool = False
    heard: bool = False


def keep(teaching: Teaching, *, identify: bool) -> None:
    """A browser that holds nothing says nothing, unless it is asked to `identify` itself."""
    exchange: _Exchange = st.session_state.setdefault("exchange", _Exchange())
    seat, draft = teaching.seat, teaching.draft
    kept = {
        **({"seat": [seat.code, seat.secret, seat.student]} if seat else {}),
        **({"draft": [draft.file.decode(), draft.unsaved]} if 0 < len(draft.file) <= _LARGEST_DRAFT else {}),
    }
    exchange.known |= bool(kept)

    def on_report() -> None:
        report = st.session_state["memory"]["report"]
        # After a reconnection the browser repeats its last report, which may be out of date.
        if isinstance(report, dict) and report.get("session") == exchange.session:
            with suppress(InputError, TypeError, ValueError):
                if report.get("browser"):
                    teaching.browser, exchange.heard = checks.text(report["browser"], "It", longest=64), True
                if not exchange.known:
                    _restore(teaching, json.loads(checks.text(report.get("kept"), "It", longest=3 * _LARGEST_DRAFT)))
            exchange.known = True

    data = {
        "session": exchange.session,
        "known": exchange.known,
        "identify": identify and not exchange.heard,
        "kept": json.dumps(kept, ensure_ascii=False) if kept else "",
        "unsaved": draft.unsaved,
    }
    component("memory", js=assets.text("memory.js"))(key="memory", data=data, on_report_change=on_report)


def _restore(teaching: Teaching, data: object) -> None:
    kept = checks.keys(data, "It", known=("seat", "draft"))
    if "seat" in kept:
        code, secret, student = (checks.text(part, "It", longest=64) for part in kept["seat"])
        teaching.seat = Seat(code, secret, student, resumed=False)
    if "draft" in kept:
        text, unsaved = kept["draft"]
        lesson = Lesson.from_file(checks.text(text, "It", longest=_LARGEST_DRAFT).encode())
        teaching.draft.change(briefs.checked_lesson(lesson), unsaved=bool(unsaved))
        teaching.draft.before = None
