"""A drill in progress. All of its solving is done before the first question."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from core import InputError, Spot
from core.preflop.tree import can_solve
from core.teaching import drills
from core.teaching.drills import HandQuestion, PremiumQuestion, RangeQuestion, Solved
from core.teaching.random_spots import KINDS, random_spot
from pages.ui.teaching.settings import TrainerSettings
from pages.ui.tools.common import solving
from services import jobs

from .. import library, state
from ..attempts import Attempt
from ..catalog import BY_NAME

Asked = HandQuestion | PremiumQuestion | RangeQuestion
_RANDOM_TABLES, _MOST_TABLES = 3, 5


def drill(settings: TrainerSettings, own_spot: Callable[[], Spot]) -> tuple[Sequence[Asked], Attempt]:
    """The questions and the answers so far. Both are new if the settings or the spots have changed."""
    rng, teaching = np.random.default_rng(settings.seed), state.current()
    given = () if settings.source in KINDS else _given(settings, own_spot)
    about = state.digest(settings.to_dict(), [spot.to_dict() for spot in given])
    if st.session_state.get("dealt") != about:
        spots = given or [random_spot(settings.source, rng) for _ in range(_RANDOM_TABLES)]
        st.session_state.update(questions=_deal(spots, settings, rng), dealt=about)
    if teaching.attempt.about != about:
        teaching.attempt = Attempt(about, len(st.session_state["questions"]))
    return st.session_state["questions"][: teaching.attempt.length], teaching.attempt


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
