"""One visitor's review. It lasts while they look at other pages, and its grading goes on."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

import streamlit as st

from core import InputError
from core.review.example import example
from core.review.grading import Choice, Grade, grade
from core.review.review import Decision, decisions_of
from core.review.saved import SavedReview
from core.review.staging import Staged, stage
from core.review.tournaments import Histories, Tournament
from pages.ui.kit.setups import EventForm
from services.jobs import Job
from services.jobs.batch import Batch

_grade: Callable[[Choice], Grade] = Job(grade, "Grading…", slow=True)


@dataclass
class Reviewed:
    """One tournament under its event as last read. While there is a `problem` it has no decisions."""

    tournament: Tournament
    event: EventForm = field(default_factory=EventForm)
    staged: Staged | None = None
    ungraded: list[Decision] = field(default_factory=list)
    problem: str = ""
    _read: EventForm | None = None

    def read(self) -> bool:
        """Whether the event has changed."""
        if self.event == self._read:
            return False
        self._read, self.staged, self.ungraded, self.problem = self.event.model_copy(), None, [], ""
        try:
            self.staged = stage(self.tournament, self.event.read(self.tournament))
            self.ungraded = decisions_of(self.tournament, self.staged)
        except InputError as problem:
            self.problem = str(problem)
        return True


@dataclass
class Work:
    """`away` is set while the visitor studies one of its decisions on another page."""

    histories: Histories
    events: list[Reviewed]
    grades: dict[Choice, Grade] = field(default_factory=dict)
    chosen: int = 0
    view: str = "decisions"
    batch: Batch[Choice, Grade] | None = None
    stopped: bool = False
    away: bool = False
    kept: tuple[object, str] = (None, "")  # what the browser stores, and the state that it was written for

    @classmethod
    def of(cls, histories: Histories) -> Self:
        """Not yet graded."""
        return cls(histories, [*map(Reviewed, histories.tournaments)])

    @classmethod
    def opened(cls, saved: SavedReview) -> Self:
        """With the grades that it had."""
        work = cls.of(saved.histories)
        for each, event, grades in zip(work.events, saved.events, saved.grades, strict=True):
            each.event = EventForm.from_dict(event)
            each.read()
            work.grades |= {decision.choice: grades[at] for at, decision in enumerate(each.ungraded) if at in grades}
        return work

    @property
    def is_example(self) -> bool:
        """Whether the visitor has yet to bring their own."""
        return self.histories.tournaments[0] is example()

    @property
    def shown(self) -> Reviewed:
        """The chosen tournament."""
        return self.events[self.chosen]

    @property
    def running(self) -> bool:
        """Whether grades are still coming."""
        return bool(self.batch and self.batch.running)

    def decisions(self, event: Reviewed) -> list[Decision]:
        """With their grades so far."""
        return [replace(each, grade=self.grades.get(each.choice, each.grade)) for each in event.ungraded]

    def waiting(self) -> list[Choice]:
        """The chosen tournament's first, and of each the likeliest mistakes first."""
        events = sorted(self.events, key=lambda event: event is not self.shown)
        by_event = ([each.choice for each in event.ungraded if each.choice not in self.grades] for event in events)
        return [choice for choices in by_event for choice in sorted(choices, key=lambda choice: -choice.suspicion)]

    def keep_going(self, visitor: str) -> None:
        """Start grading whatever the events now call for."""
        if any([event.read() for event in self.events]):  # noqa: C419 (each must be read)
            self.batch = None
            wanted = {each.choice for event in self.events for each in event.ungraded}
            self.grades = {choice: found for choice, found in [*self.grades.items()] if choice in wanted}
            self.grades |= {choice: Grade(reason=choice.too_deep) for choice in wanted if choice.too_deep}
        if not self.batch and not self.stopped:
            self.batch = Batch(_grade, self.waiting(), self.grades, visitor)

    def stop(self) -> None:
        """Keep the grades so far."""
        self.batch, self.stopped = None, True

    def go_on(self) -> None:
        """Grade the rest."""
        self.batch, self.stopped = None, False

    def saved(self) -> SavedReview:
        """Everything, for a file."""
        grades = (
            {at: found for at, each in enumerate(event.ungraded) if (found := self.grades.get(each.choice))}
            for event in self.events
        )
        return SavedReview(self.histories, tuple(event.event.to_dict() for event in self.events), tuple(grades))


def existing() -> Work | None:
    """This browser session's, if it has been to the page."""
    work: Work | None = st.session_state.get("review")
    return work


def current() -> Work:
    """At first, the example."""
    return existing() or use(Work.of(Histories((example(),))))


def use(work: Work) -> Work:
    """Replace the review, which ends any grading of the last."""
    st.session_state["review"] = work
    return work
