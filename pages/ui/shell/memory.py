"""What the browser keeps, so that a reload or another server loses nothing that the link leaves out."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from pydantic import BaseModel, Field
from streamlit.components.v2 import component

from core import InputError
from core.readers.forms.rows import moves_by_name
from core.readers.forms.spot_form import SpotForm
from core.spots.lessons import Lesson
from core.spots.saved import Saved
from pages.ui.kit import assets, setups
from pages.ui.kit.presets import PRESETS
from pages.ui.kit.setups import MOST_KEPT, EventForm
from pages.ui.kit.tool import Page
from pages.ui.kit.workspace import Workspace
from pages.ui.review import storage
from pages.ui.teaching.attempts import Attempt, Record
from pages.ui.teaching.catalog import BY_NAME, CLASSROOM, TRAINER, checked_lesson
from pages.ui.teaching.state import Seat, Teaching

_LARGEST_DRAFT, _MOST_ROWS, _LONGEST_LADDER, _MOST_RECORDS = 300_000, 2_000, 50_000, 500


class Kept(BaseModel):
    """A tab's work. `link` is the address that it had at the time."""

    link: str | None = ""
    form: SpotForm | None = None
    example: str = ""
    settings: dict[str, dict[str, Any]] = {}
    seat: tuple[str, str, str] | None = None
    draft: tuple[str, bool] | None = None
    attempt: Attempt | None = None
    review: str = ""

    @classmethod
    def of(cls, workspace: Workspace, teaching: Teaching, review: str = "") -> "Kept":
        """As far as it is small enough."""
        form, seat, draft, own = workspace.form, teaching.seat, teaching.draft, workspace.by_kind
        return cls.model_construct(
            link=workspace.link,
            form=form if len(form.rows) <= _MOST_ROWS and len(form.prizes) <= _LONGEST_LADDER else None,
            example=workspace.example,
            settings={name: own[page.settings].to_dict() for name, page in BY_NAME.items() if page.settings in own},
            seat=seat and (seat.code, seat.secret, seat.student),
            draft=(draft.file.decode(), draft.unsaved) if 0 < len(draft.file) <= _LARGEST_DRAFT else None,
            attempt=teaching.attempt if teaching.attempt.about else None,
            review=review,
        )

    def restore(self, workspace: Workspace, teaching: Teaching) -> None:
        """What a link has brought comes first."""
        if self.seat and not teaching.seat:
            teaching.seat = Seat(*self.seat, resumed=False)
        if self.draft and not teaching.draft.file:
            teaching.draft.change(checked_lesson(Lesson.from_file(self.draft[0].encode())), unsaved=self.draft[1])
            teaching.draft.earlier.clear()
        if self.attempt and not teaching.attempt.answers:
            teaching.attempt = self.attempt
        same_spot = bool(self.link) and Saved.from_link(self.link or "").spot == workspace.spot
        unlinked = self.link is None and bool(workspace.example)  # too large, so the tab opened on an example
        if self.form and (same_spot or unlinked) and not workspace.problem:
            workspace.form, workspace.example = self.form, self.example * (self.example in PRESETS)
            if unlinked:
                workspace.by_kind.clear()
            for linked in workspace.by_kind.values():
                linked.copy_to(workspace.form, workspace.spot)
        for name, values in self.settings.items():
            settings = BY_NAME[name].settings.from_dict(values)
            if not same_spot and workspace.form is not self.form:
                settings.follow(moves_by_name(self.form.rows if self.form else (), workspace.form.rows))
            workspace.by_kind.setdefault(type(settings), settings)


class _Report(BaseModel):
    """What a browser says, in answer to one session."""

    session: str
    kept: str | None = Field(None, max_length=5 * _LARGEST_DRAFT)
    browser: str | None = Field(None, max_length=64)
    setups: dict[str, EventForm] | None = Field(None, max_length=MOST_KEPT)
    history: list[Record] | None = Field(None, max_length=_MOST_RECORDS)


@dataclass
class _Exchange:
    """A browser reports what it holds from an earlier session, and is written to only once that is `known`."""

    session: str = field(default_factory=lambda: secrets.token_hex(6))
    known: bool = False
    identified: bool = False
    has_history: bool = False


def keep(workspace: Workspace, teaching: Teaching, page: Page[Any]) -> None:
    """A browser that holds nothing says nothing, except that in the classroom it identifies itself."""
    exchange: _Exchange = st.session_state.setdefault("exchange", _Exchange())

    def on_report() -> None:
        said = st.session_state["memory"]["report"]
        # After a reconnection the browser repeats its last report, which may be out of date.
        if isinstance(said, dict) and said.get("session") == exchange.session:
            known, exchange.known = exchange.known, True
            exchange.has_history |= said.get("history") is not None
            with suppress(InputError, KeyError, ValueError):
                report = _Report.model_validate(said)
                if report.browser:
                    teaching.browser, exchange.identified = report.browser, True
                teaching.history = {record.id: record for record in report.history or ()} | teaching.history
                if not known:
                    setups.kept().update(report.setups or {})
                if report.kept and not known:
                    (kept := Kept.model_validate_json(report.kept)).restore(workspace, teaching)
                    storage.restore(kept.review)

    data = {
        "session": exchange.session,
        "known": exchange.known,
        "identify": page is CLASSROOM and not exchange.identified,
        "recall": page is TRAINER and not exchange.has_history,
        "drills": [vars(record) for record in teaching.history.values()]
        * (page is TRAINER or teaching.attempt.finished),
        "kept": Kept.of(workspace, teaching, storage.packed()).model_dump_json(),
        "setups": {name: form.to_dict() for name, form in setups.kept().items()},
        "unsaved": teaching.draft.unsaved,
    }
    component("memory", js=assets.text("memory.js"))(key="memory", data=data, on_report_change=on_report)
