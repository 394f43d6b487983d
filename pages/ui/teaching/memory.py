"""What the browser keeps, so that a reload or another server loses no room, lesson or other page's work."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st
from streamlit.components.v2 import component

from core import InputError
from core.basics import checks
from core.spots.lessons import Lesson
from pages.ui import assets
from pages.ui.catalog import BY_NAME, CLASSROOM, Tool
from pages.ui.workspace import Workspace

from . import briefs
from .state import Seat, Teaching

_LARGEST_DRAFT = 300_000


@dataclass
class _Exchange:
    """A browser reports what it holds from an earlier session, and is written to only once that is `known`."""

    session: str = field(default_factory=lambda: secrets.token_hex(6))
    known: bool = False
    heard: bool = False


def keep(workspace: Workspace, teaching: Teaching, tool: Tool) -> None:
    """A browser that holds nothing says nothing, except that in the classroom it identifies itself."""
    exchange: _Exchange = st.session_state.setdefault("exchange", _Exchange())
    seat, draft = teaching.seat, teaching.draft
    kept: dict[str, object] = {
        **({"seat": [seat.code, seat.secret, seat.student]} if seat else {}),
        **({"draft": [draft.file.decode(), draft.unsaved]} if 0 < len(draft.file) <= _LARGEST_DRAFT else {}),
    }
    if settings := workspace.changed_settings():
        kept["settings"] = settings

    def on_report() -> None:
        report = st.session_state["memory"]["report"]
        # After a reconnection the browser repeats its last report, which may be out of date.
        if isinstance(report, dict) and report.get("session") == exchange.session:
            with suppress(InputError, TypeError, ValueError):
                if report.get("browser"):
                    teaching.browser, exchange.heard = checks.text(report["browser"], "It", longest=64), True
                if not exchange.known:
                    _restore(
                        workspace,
                        teaching,
                        json.loads(checks.text(report.get("kept"), "It", longest=3 * _LARGEST_DRAFT)),
                    )
            exchange.known = True

    data = {
        "session": exchange.session,
        "known": exchange.known,
        "identify": tool is CLASSROOM and not exchange.heard,
        "kept": json.dumps(kept, ensure_ascii=False) if kept else "",
        "unsaved": draft.unsaved,
    }
    component("memory", js=assets.text("memory.js"))(key="memory", data=data, on_report_change=on_report)


def _restore(workspace: Workspace, teaching: Teaching, data: object) -> None:
    kept = checks.keys(data, "It", known=("seat", "draft", "settings"))
    for page, settings in checks.keys(kept.get("settings", {}), "It", known=BY_NAME).items():
        workspace.recall(page, checks.keys(settings, "It", known=settings))
    if "seat" in kept and not teaching.seat:
        code, secret, student = (checks.text(part, "It", longest=64) for part in kept["seat"])
        teaching.seat = Seat(code, secret, student, resumed=False)
    if "draft" in kept and not teaching.draft.file:
        text, unsaved = kept["draft"]
        lesson = Lesson.from_file(checks.text(text, "It", longest=_LARGEST_DRAFT).encode())
        teaching.draft.change(briefs.checked_lesson(lesson), unsaved=bool(unsaved))
        teaching.draft.before = None
