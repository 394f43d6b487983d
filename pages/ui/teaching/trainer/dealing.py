"""A drill in progress. Questions are all solved before the first, and whole hands as they are played."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from core import Spot
from core.cards.deck import COMBO_INDEX
from core.preflop.game import Game
from core.preflop.sizes import ALL_IN_ONLY, Sizes
from core.review.choices import Choice
from core.teaching import drills
from core.teaching.drills import WITH_RAISES, HandQuestion, PremiumQuestion, RangeQuestion, SolvedTable
from core.teaching.flops import nth_hand
from core.teaching.random_spots import KINDS, random_spot
from core.teaching.whole_hands import Deal
from pages.ui.tools.common import solving, streets
from services import jobs

from .. import state
from ..attempts import Attempt
from ..settings import TrainerSettings
from . import drill_spots

Asked = HandQuestion | PremiumQuestion | RangeQuestion
_RANDOM_TABLES = 3


def questions(settings: TrainerSettings, own_spot: Callable[[], Spot]) -> tuple[Sequence[Asked], Attempt]:
    """The drill's questions and the answers so far. Both are new if the settings or the spots have changed."""
    teaching = state.current()
    given = _given_spots(settings, own_spot)
    about = _name(settings, given)
    if st.session_state.get("dealt") != about:
        st.session_state.update(questions=_deal(settings, given), dealt=about)
    dealt = st.session_state["questions"]
    if teaching.attempt.about != about:
        teaching.attempt = Attempt(about, len(dealt))
    return dealt[: teaching.attempt.length], teaching.attempt


def whole_hand(settings: TrainerSettings, own_spot: Callable[[], Spot]) -> tuple[Deal | None, Attempt]:
    """The hand being played, or None after the last, and the answers so far."""
    teaching = state.current()
    given = _given_spots(settings, own_spot)
    about = _name(settings, given)
    if teaching.attempt.about != about:
        teaching.attempt = Attempt(about, settings.questions)
    attempt = teaching.attempt
    if attempt.finished:
        return None, attempt
    if st.session_state.get("hand_dealt") != (about, attempt.at):
        rng = np.random.default_rng(settings.seed)
        spots = given or [random_spot(settings.source, rng, for_raises=True) for _ in range(_RANDOM_TABLES)]
        deal = nth_hand(drill_spots.chosen_tables(spots, rng), settings.seed, attempt.at, streets.solvers())
        st.session_state.update(deal=deal, hand_dealt=(about, attempt.at))
    return st.session_state["deal"], attempt


def _name(settings: TrainerSettings, given: Sequence[Spot]) -> str:
    """What tells this drill from any other. Browsers store it with an attempt, so it must not change."""
    choices = settings.model_dump(exclude={"tables", "hands"})  # which are in `given`, if they matter
    return state.digest(choices, [spot.to_dict() for spot in given])


def _given_spots(settings: TrainerSettings, own_spot: Callable[[], Spot]) -> tuple[Spot, ...]:
    """The spots that the drill is on, or none if its tables are random."""
    if settings.source in KINDS:
        return ()
    if settings.source == "review":
        settings.drill = "hands"
        return tuple(choice.spot for choice in drill_spots.mistakes(settings))
    if settings.source == "spot":
        return (replace(own_spot(), actions=()),)
    return drill_spots.lesson_tables(settings)


def _deal(settings: TrainerSettings, given: Sequence[Spot]) -> Sequence[Asked]:
    if settings.source == "review":
        return [_replayed(choice) for choice in drill_spots.mistakes(settings)]
    rng = np.random.default_rng(settings.seed)
    kinds = (settings.drill,) if settings.drill in WITH_RAISES else settings.decisions
    only_raises = set(kinds) <= set(WITH_RAISES) and settings.drill != "premiums"
    count = _RANDOM_TABLES - 1 if only_raises else _RANDOM_TABLES  # a table with raises is slower to solve
    candidates = given or [random_spot(settings.source, rng, for_raises=only_raises) for _ in range(count)]
    spots = drill_spots.chosen_tables(candidates, rng)
    if settings.drill == "premiums":
        price = partial(drills.premium_questions, spots, settings.questions, rng)
        return jobs.run(price, "Pricing the calls…") if any(map(jobs.is_large, spots)) else price()
    all_sizes = dict.fromkeys(Sizes() if kind in WITH_RAISES else ALL_IN_ONLY for kind in kinds)
    tables = [_solved(spot, sizes) for sizes in all_sizes for spot in spots]
    draw = drills.range_questions if settings.drill == "ranges" else drills.hand_questions
    return draw(tables, settings.questions, kinds, rng)


def _solved(spot: Spot, sizes: Sizes) -> SolvedTable:
    return SolvedTable(spot, solving.solve(Game.of(spot, sizes)), solving.solve(Game.of(spot.in_chips(), sizes)))


def _replayed(choice: Choice) -> HandQuestion:
    """A decision from a review, to be made again with the same cards."""
    game = choice.game()[0]
    line = choice.state.history
    table = SolvedTable(choice.spot, solving.solve(game), solving.solve(replace(game, spot=game.spot.in_chips())))
    kind = "defend" if any(action.type != "fold" for action in line) else "open"
    about = RangeQuestion(table, kind, table.solution.decision(line), table.in_chips.decision(line))
    return HandQuestion(about, COMBO_INDEX[choice.spot.hero_cards])
