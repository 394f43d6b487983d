"""What the browser keeps, so that a reload or another server loses no room, lesson or other page's work."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from core import InputError
from core.basics import checks
from core.spots.lessons import Lesson
from pages.ui.kit import assets
from pages.ui.kit.tool import Page
from pages.ui.kit.workspace import Workspace
from pages.ui.teaching.catalog import BY_NAME, CLASSROOM, checked_lesson
from pages.ui.teaching.state import Seat, Teaching
from pages.ui.tools.catalog import TOOLS

_LARGEST_DRAFT = 300_000


@dataclass
class _Exchange:
    """A browser reports what it holds from an earlier session, and is written to only once that is `known`."""

    session: str = field(default_factory=lambda: secrets.token_hex(6))
    known: bool = False
    heard: bool = False


def keep(workspace: Workspace, teaching: Teaching, page: Page[Any]) -> None:
    """A browser that holds nothing says nothing, except that in the classroom it identifies itself."""
    exchange: _Exchange = st.session_state.setdefault("exchange", _Exchange())
    seat, draft = teaching.seat, teaching.draft
    kept: dict[str, object] = {
        **({"seat": [seat.code, seat.secret, seat.student]} if seat else {}),
        **({"draft": [draft.file.decode(), draft.unsaved]} if 0 < len(draft.file) <= _LARGEST_DRAFT else {}),
    }
    # For these tools the whole work is in the settings.
    own = {name: workspace.by_kind.get(tool.settings) for name, tool in TOOLS.items() if not tool.uses_spot}
    if changed := {name: each.to_dict() for name, each in own.items() if each and each != type(each)()}:
        kept["settings"] = changed

    def on_report() -> None:
        report = st.session_state["memory"]["report"]
        # After a reconnection the browser repeats its last report, which may be out of date.
        if isinstance(report, dict) and report.get("session") == exchange.session:
            with suppress(InputError, TypeError, ValueError):
                if report.get("browser"):
                    teaching.browser, exchange.heard = checks.text(report["browser"], "It", longest=64), True
                if not exchange.known:
                    text = checks.text(report.get("kept"), "It", longest=3 * _LARGEST_DRAFT)
                    _restore(workspace, teaching, json.loads(text))
            exchange.known = True

    data = {
        "session": exchange.session,
        "known": exchange.known,
        "identify": page is CLASSROOM and not exchange.heard,
        "kept": json.dumps(kept, ensure_ascii=False) if kept else "",
        "unsaved": draft.unsaved,
    }
    component("memory", js=assets.text("memory.js"))(key="memory", data=data, on_report_change=on_report)


def _restore(workspace: Workspace, teaching: Teaching, data: object) -> None:
    kept = checks.keys(data, "It", known=("seat", "draft", "settings"))
    for page, settings in checks.keys(kept.get("settings", {}), "It", known=BY_NAME).items():
        kind = BY_NAME[page].settings
        workspace.by_kind.setdefault(kind, kind.from_dict(settings))  # a link's own come first
    if "seat" in kept and not teaching.seat:
        code, secret, student = (checks.text(part, "It", longest=64) for part in kept["seat"])
        teaching.seat = Seat(code, secret, student, resumed=False)
    if "draft" in kept and not teaching.draft.file:
        text, unsaved = kept["draft"]
        lesson = Lesson.from_file(checks.text(text, "It", longest=_LARGEST_DRAFT).encode())
        teaching.draft.change(checked_lesson(lesson), unsaved=bool(unsaved))
        teaching.draft.before = None
