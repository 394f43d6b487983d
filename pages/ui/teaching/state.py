"""One visitor's part in teaching: what they present, the lesson that they are writing, and their room."""

import hashlib
import json
import secrets
from dataclasses import dataclass, field

import streamlit as st

from core.review.choices import Choice
from core.spots.lessons import Lesson, Question, Step
from core.spots.saved import Saved
from pages.ui.kit import workspace

from .attempts import Attempt, Record
from .settings import LessonSettings, MaybeLesson

_UNDO_LEVELS = 20


@dataclass
class Showing:
    """One thing on show. `about` names it; a new one starts with its answer hidden and nobody having voted."""

    about: str = ""
    revealed: bool = False
    question: Question | None = None
    poll: str = field(default_factory=lambda: secrets.token_hex(6))
    closed: bool = False  # the answer has been seen, even if it is hidden again
    chosen: int | None = None

    def reveal(self, revealed: bool = True) -> None:
        """Show or hide the answer."""
        self.revealed = revealed
        self.closed = self.closed or revealed


@dataclass
class Draft:
    """The visitor's own lesson."""

    lesson: Lesson = field(default_factory=Lesson)
    file: bytes = b""
    unsaved: bool = False
    earlier: list[Lesson] = field(default_factory=list)

    @property
    def begun(self) -> bool:
        """Whether the visitor has, or has had, a lesson of their own."""
        return bool(self.lesson.steps or self.earlier)

    def change(self, lesson: Lesson, *, unsaved: bool = True) -> None:
        """Replace the lesson, in a way that can be undone. One too large to save is refused, and nothing is lost."""
        self.file = lesson.to_file() if lesson.steps else b""
        if self.lesson.steps:
            self.earlier = [*self.earlier, self.lesson][-_UNDO_LEVELS:]
        self.lesson = lesson
        self.unsaved = unsaved and bool(lesson.steps)

    def undo(self) -> None:
        """Go back one change."""
        if earlier := self.earlier:
            self.change(earlier[-1])
            self.earlier = earlier[:-1]


@dataclass
class Membership:
    """A place in a room. Only the coach's has the secret."""

    code: str
    secret: str = ""
    student: str = ""
    resumed: bool = True  # False from a reload until the room has been read
    ticket: str = field(default_factory=lambda: secrets.token_hex(16), compare=False)  # to the class's channel


@dataclass
class Teaching:
    """All that one browser session has to do with teaching."""

    presenting: bool = False
    inputs: bool = False  # whether a slide has the editor and the tabs above it
    pinned: Saved | None = None
    pinned_link: str | None = None
    showing: Showing = field(default_factory=Showing)
    draft: Draft = field(default_factory=Draft)
    exploring: tuple[str, int] | None = None  # the lesson and the step that the visitor left to try something
    revised: tuple[int, Step] | None = None  # a step as it was before its spot was changed, until its author is told
    finished: MaybeLesson = ""  # the lesson just played to its end
    membership: Membership | None = None
    attempt: Attempt = field(default_factory=Attempt)
    mistakes: tuple[Choice, ...] = ()  # from a review, to drill
    history: dict[str, Record] = field(default_factory=dict)
    browser: str = field(default_factory=lambda: secrets.token_hex(12))  # until the browser gives its own

    @property
    def coaching(self) -> Membership | None:
        """The visitor's membership of a room, if they are its coach."""
        return self.membership if self.membership and self.membership.secret else None

    def pin(self, saved: Saved | None) -> None:
        """Set A, or with None remove it."""
        self.pinned = saved
        self.pinned_link = saved.to_link() if saved else None

    def turn_to(self, about: str, question: Question | None = None, *, revealed: bool = False) -> Showing:
        """Start showing something, unless it is on show already."""
        if self.showing.about != about:
            self.showing = Showing(about, revealed, question)
        return self.showing


def current() -> Teaching:
    """The teaching state of this browser session."""
    if "teaching" not in st.session_state:
        st.session_state["teaching"] = Teaching()
    teaching: Teaching = st.session_state["teaching"]
    return teaching


def go_to(settings: LessonSettings, name: MaybeLesson, step: int = 0) -> None:
    """Play a step of a lesson, or with no name return to the list."""
    settings.lesson = name
    settings.step = step
    teaching = current()
    teaching.showing = Showing()
    teaching.finished = ""


def digest(*parts: object) -> str:
    """A short name for plain data, which is the same on every server."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def about_page(name: str) -> str:
    """A page's name as a thing on show. It changes when another table is loaded, which hides the answer again."""
    return f"{name} {workspace.current().tables_loaded}"
