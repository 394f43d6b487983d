"""A drill in progress. All of its solving is done before the first question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import streamlit as st

from core import InputError, Spot
from core.preflop.tree import can_solve
from core.teaching import drills
from core.teaching.drills import HandQuestion, PremiumQuestion, RangeQuestion, Solved
from core.teaching.marks import Mark
from core.teaching.random_spots import KINDS, random_spot
from pages.ui.teaching.settings import TrainerSettings
from pages.ui.tools.common import solving
from services import jobs

from .. import library, state
from ..catalog import BY_NAME

Asked = HandQuestion | PremiumQuestion | RangeQuestion
_RANDOM_TABLES, _MOST_TABLES = 3, 5


@dataclass(frozen=True)
class Answer:
    """What the student said, in words, and its mark."""

    said: str
    mark: Mark


@dataclass
class Drill:
    """`at` stays on a question until its answer has been read."""

    settings: TrainerSettings
    spots: tuple[Spot, ...]
    questions: Sequence[Asked]
    answers: list[Answer] = field(default_factory=list)
    at: int = 0
    painted: str = ""

    @property
    def finished(self) -> bool:
        """Whether it is time for the summary."""
        return self.at == len(self.questions)

    def answer(self, at: int, said: str, mark: Mark) -> None:
        """A second tap on the same question changes nothing."""
        if at == len(self.answers):
            self.answers.append(Answer(said, mark))

    def go_on(self) -> None:
        """To the first question that has no answer."""
        self.at, self.painted = len(self.answers), ""

    def stop(self) -> None:
        """End with the answers so far."""
        self.questions = self.questions[: len(self.answers)]
        self.go_on()


def drill(settings: TrainerSettings, own_spot: Callable[[], Spot]) -> Drill:
    """The visitor's drill, or a new one if its settings or its spots have changed."""
    rng = np.random.default_rng(settings.seed)
    given = () if settings.source in KINDS else _given(settings, own_spot)
    current: Drill | None = st.session_state.get("drill")
    if current is None or (current.settings, current.spots) != (settings, given):
        spots = given or [random_spot(settings.source, rng) for _ in range(_RANDOM_TABLES)]
        current = st.session_state["drill"] = Drill(settings.model_copy(), given, _deal(spots, settings, rng))
    return current


def _given(settings: TrainerSettings, own_spot: Callable[[], Spot]) -> tuple[Spot, ...]:
    if settings.source == "spot":
        return (replace(own_spot(), actions=()),)
    steps = library.named(settings.lesson, state.current().draft.lesson).steps
    spots = dict.fromkeys(replace(step.saved.spot, actions=()) for step in steps if BY_NAME[step.saved.page].uses_spot)
    if not spots:
        raise InputError("This lesson has no table to deal from. Choose another, or open one with Import.")
    return tuple(spots)


def _deal(spots: Sequence[Spot], settings: TrainerSettings, rng: np.random.Generator) -> Sequence[Asked]:
    spots = [spot for spot in spots if can_solve(spot)] or spots[:1]
    spots = [spots[n] for n in sorted(rng.permutation(len(spots))[:_MOST_TABLES])]
    if settings.drill == "premiums":
        price = partial(drills.premium_questions, spots, settings.questions, rng)
        return jobs.run(price, "Pricing the calls…") if any(map(jobs.is_large, spots)) else price()
    tables = [Solved(spot, solving.solve(spot), solving.solve(spot.in_chips())) for spot in spots]
    deal = drills.hand_questions if settings.drill == "hands" else drills.range_questions
    return deal(tables, settings.questions, settings.decisions, rng)
