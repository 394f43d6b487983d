"""One visitor's review. It lasts while they look at other pages, and its grading goes on."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, Self

import streamlit as st

from core import InputError
from core.review.choices import Choice
from core.review.decisions import HeroDecision, decisions_of
from core.review.example import example
from core.review.grading import Grade
from core.review.postflop_choices import PostflopChoice
from core.review.saved import SavedReview, SavedWork
from core.review.tournament_spots import TournamentSpots, spots_of
from core.review.tournaments import Histories, Tournament
from pages.ui.kit.setups import EventForm
from services.jobs.batch import Batch

from .grading_jobs import graded
from .unknowns_form import UnknownsForm


@dataclass
class ReviewedTournament:
    """One tournament of a review: its hands, what the visitor has typed about it, and the decisions that gives.

    The decisions hold no grades, which are in `OpenReview.grades`. While there is a `problem` there are none.
    """

    tournament: Tournament
    event: EventForm = field(default_factory=EventForm)
    answers: UnknownsForm = field(default_factory=UnknownsForm)  # typed over the guesses, and not yet confirmed
    spots: TournamentSpots | None = None
    against_solvers: list[HeroDecision] = field(default_factory=list)
    against_read: list[HeroDecision] = field(default_factory=list)  # the very same list if `event` has no read
    problem: str = ""  # with what is typed in `event`
    _last_read: EventForm | None = None

    def read_event(self) -> bool:
        """Bring the spots and decisions up to date with `event`, and say whether it had changed."""
        if self.event == self._last_read:
            return False
        self._last_read = self.event.model_copy()
        try:
            self.spots = spots_of(self.tournament, self.event.read(self.tournament))
            self.against_solvers = decisions_of(self.tournament, self.spots)
            self.problem = ""
        except InputError as problem:
            self.spots = None
            self.against_solvers = []
            self.problem = str(problem)
        kind = self.event.kind_of_opponents()
        self.against_read = [each.against(kind) for each in self.against_solvers] if kind else self.against_solvers
        return True

    @property
    def decision_lists(self) -> list[list[HeroDecision]]:
        """The tournament's decisions against the read on the opponents, if there is one, and then against solvers."""
        if self.against_read is self.against_solvers:
            return [self.against_solvers]
        return [self.against_read, self.against_solvers]

    def choices(self) -> list[Choice]:
        """All that its verdicts need graded: the likeliest mistakes before the flop first, then the largest pots.

        A mistake can take many seconds. So the plainest decision goes ahead of them, to give a verdict at once.
        A choice can be listed more than once.
        """
        choices: list[Choice] = []
        for decisions in self.decision_lists:
            ordered = sorted(decisions, key=_grading_order)
            plainest = islice(filter(_is_graded_before_the_flop, reversed(ordered)), 1)
            for decision in [*plainest, *ordered]:
                choices += decision.choices.values()
        return choices


def _is_graded_before_the_flop(decision: HeroDecision) -> bool:
    return not isinstance(decision.choice, PostflopChoice) and not decision.choice.why_not_graded


def _grading_order(decision: HeroDecision) -> tuple[bool, float]:
    """The least comes first. A hand's decisions after the flop stay together, since they share their solves."""
    choice = decision.choice
    if isinstance(choice, PostflopChoice):
        return True, -choice.final_pot
    return False, -choice.suspicion


@dataclass
class SyncedFile:
    """A student's file in the browser, as this tab last read or wrote it. It is all empty before then."""

    name: str = ""
    revision: str = ""
    digest: str = ""  # of the open review's text then, which stays the same until something in it changes
    events: dict[str, EventForm] = field(default_factory=dict)  # by the tournament's name


class StoredText(NamedTuple):
    """A review as the browser stores it, kept so that it is only packed again once something has changed."""

    written_for: object = None  # the forms and the progress of the grading at the time
    text: str = ""


@dataclass
class OpenReview:
    """The review that a visitor has open: its tournaments, their grades so far, and the grading that goes on."""

    histories: Histories
    tournaments: list[ReviewedTournament]
    grades: dict[Choice, Grade] = field(default_factory=dict)  # which the batch's threads add to
    wanted: int = 0  # the number of grades once all are in
    chosen: int = 0  # the index of the tournament on show
    view: str = "decisions"
    batch: Batch[Choice, Grade] | None = None
    stopped: bool = False
    away: bool = False  # the visitor is studying one of its decisions on another page
    stored_text: StoredText = field(default_factory=StoredText)
    student: str = ""  # whose file it is, if anyone's
    synced: SyncedFile = field(default_factory=SyncedFile)

    @classmethod
    def of(cls, histories: Histories) -> Self:
        """A review of some hands, not yet graded."""
        return cls(histories, [*map(ReviewedTournament, histories.tournaments)])

    @classmethod
    def opened(cls, saved: SavedReview) -> Self:
        """A saved review, with the grades that it had."""
        review = cls.of(saved.histories)
        review.student = saved.student
        for reviewed, saved_work in zip(review.tournaments, saved.progress, strict=True):
            reviewed.event = EventForm.from_dict(saved_work.event)
            reviewed.answers = UnknownsForm.from_dict(saved_work.answers)
            reviewed.read_event()
            for decisions in reviewed.decision_lists:
                review.grades |= saved_work.grades_for(decisions)
        review.update_wanted()
        return review

    @property
    def is_example(self) -> bool:
        """Whether the visitor has yet to bring their own hands."""
        return self.histories.tournaments[0] is example()

    @property
    def shown(self) -> ReviewedTournament:
        """The chosen tournament."""
        return self.tournaments[self.chosen]

    @property
    def running(self) -> bool:
        """Whether grades are still coming."""
        return bool(self.batch and self.batch.running)

    def decisions(self, reviewed: ReviewedTournament) -> list[HeroDecision]:
        """A tournament's decisions, with their grades so far against solvers."""
        return [each.graded(self.grades) for each in reviewed.against_solvers]

    def shown_decisions(self) -> list[HeroDecision]:
        """The chosen tournament's decisions, with their grades so far against any read on the opponents."""
        return [each.graded(self.grades) for each in self.shown.against_read]

    def waiting(self) -> list[Choice]:
        """What is still to grade: all before the flop, then the rest. Of each, the chosen tournament's come first."""
        shown_first = sorted(self.tournaments, key=lambda reviewed: reviewed is not self.shown)
        choices = dict.fromkeys(choice for reviewed in shown_first for choice in reviewed.choices())
        ungraded = [choice for choice in choices if choice not in self.grades]
        return sorted(ungraded, key=lambda choice: isinstance(choice, PostflopChoice))

    def keep_grading(self, visitor: str) -> None:
        """Start grading whatever the tournaments' events now call for, unless the visitor has stopped it."""
        have_changed = [reviewed.read_event() for reviewed in self.tournaments]
        if any(have_changed):
            self.batch = None
            self.update_wanted()
        if not self.batch and not self.stopped:
            job = partial(graded, decisions=self._by_usual_choice())
            self.batch = Batch(job, self.waiting(), self.grades, visitor)

    def update_wanted(self) -> None:
        """Count the grades that are called for, and drop the others.

        While a box holds a typing slip none is dropped, since they will be wanted again once it is put right.
        """
        wanted = {choice for reviewed in self.tournaments for choice in reviewed.choices()}
        keeps_all = any(reviewed.problem for reviewed in self.tournaments)
        self.grades = {choice: grade for choice, grade in self.grades.copy().items() if keeps_all or choice in wanted}
        for choice, decision in self._by_usual_choice().items():  # which may have been only another case until now
            if decision.graded(self.grades).needs_confirming:
                del self.grades[choice]
        for choice in wanted:
            if reason := choice.why_not_graded:
                self.grades[choice] = Grade(reason=reason)
        self.wanted = len(wanted | self.grades.keys())

    def _by_usual_choice(self) -> dict[Choice, HeroDecision]:
        """Every decision, by its choice under the usual guesses."""
        lists = (decisions for reviewed in self.tournaments for decisions in reviewed.decision_lists)
        return {decision.choice: decision for decisions in lists for decision in decisions}

    def stop(self) -> None:
        """Stop grading, and keep the grades so far."""
        self.batch = None
        self.stopped = True

    def resume(self) -> None:
        """Grade the rest, from the next run of the page."""
        self.batch = None
        self.stopped = False

    def grade_again(self) -> None:
        """Drop the grades of an earlier release's solver, and grade their decisions anew."""
        self.grades = {choice: grade for choice, grade in self.grades.copy().items() if not grade.is_old}
        self.update_wanted()
        self.resume()

    def saved(self) -> SavedReview:
        """All of the review, for a file."""
        progress = []
        for reviewed in self.tournaments:
            grades: dict[tuple[int, str | None], Grade] = {}
            for decisions in reviewed.decision_lists:
                grades |= SavedWork.keyed(decisions, self.grades)
            progress.append(SavedWork(reviewed.event.to_dict(), reviewed.answers.to_dict(), grades))
        return SavedReview(self.histories, tuple(progress), self.student)


def existing() -> OpenReview | None:
    """This browser session's review, if it has been to the page."""
    review: OpenReview | None = st.session_state.get("review")
    return review


def current() -> OpenReview:
    """This browser session's review, which at first is the example."""
    return existing() or use(of_the_example())


def of_the_example() -> OpenReview:
    """A new review of the made-up tournament. It opens on the replayer, which needs no grade to show a hand."""
    return replace(OpenReview.of(Histories((example(),))), view="replay")


def use(review: OpenReview) -> OpenReview:
    """Replace the review, which ends any grading of the last."""
    st.session_state["review"] = review
    return review
