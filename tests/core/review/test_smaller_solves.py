"""A review's shortcuts, each against the whole table's solve."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import pytest
from examples import level, make_spot, moves

from core import solve_preflop
from core.cards.deck import HAND_NAMES
from core.cards.multiway import DEALT
from core.hands.actions import Action
from core.preflop import rounds
from core.preflop.solution import Solution
from core.review import grading, screening
from core.review.cases import CHIPS, Case
from core.review.choices import Choice
from core.review.decisions import HeroDecision, OtherCase
from core.review.grading import Grade, confirm, grade
from core.review.screening import Screening
from core.review.shortcuts import from_first_entrant

BLINDS = level(0.5, 1, 0.125)
PRIZES = (50, 30, 20)
short_table = partial(make_spot, [14, 9, 16, 12], blinds=BLINDS, button=1, actions=moves("0 fold", "1 9"))
deep_table = partial(make_spot, [40, 30, 50, 35, 45, 28], blinds=BLINDS, button=3)
SPOTS = {
    "against a shove": short_table(),
    "against a shove on the bubble": short_table(PRIZES),
    "first in": deep_table(actions=moves("0 fold")),
    "behind a raise": deep_table(PRIZES, actions=moves("0 fold", "1 2")),
    "behind a limp": make_spot([40, 30, 50, 35, 45], blinds=BLINDS, button=2, actions=moves("0 call")),
}


@cache
def solved(name):
    """The part that a review solves, the whole table's decision, and what each option loses there."""
    whole = solve_preflop(SPOTS[name])
    truth = whole.decision(SPOTS[name].actions)
    lost = (truth.values.max(axis=0) - truth.values) / whole.big_blind_value
    return from_first_entrant(whole.whole.game, truth.state.history), truth, lost


def screening_of(name, option):
    part, truth, _ = solved(name)
    move = truth.options[option]
    return Screening(Choice(SPOTS[name], move), part, move)


@pytest.mark.parametrize("name", ["against a shove", "against a shove on the bubble"])
def test_the_solve_from_the_first_entrant_agrees_with_the_whole_tables(name):
    part, truth, lost = solved(name)
    in_part = Solution(rounds.solve(part)).decision(truth.state.history)
    assert (in_part.frequencies * lost).sum(axis=0) @ DEALT < 0.005
    assert len(in_part.solved.lines) < len(truth.solved.lines)


@pytest.mark.parametrize("name", SPOTS)
def test_a_sketch_passes_the_folds_of_poor_hands_and_of_no_hand_that_should_play(name):
    *_, lost = solved(name)
    first = next(screening_of(name, 0).looks())
    assert first.is_sound @ DEALT > 0.3
    assert lost[0, first.is_sound].max() < 0.05
    assert (first.frequencies[0, first.is_sound] == 1).all()


@pytest.mark.parametrize("option", [0, 1], ids=["fold", "enter"])
@pytest.mark.parametrize(("name", "threshold"), [("first in", 0.2), ("behind a raise", 0.2), ("behind a limp", 0.5)])
def test_rough_solves_pass_most_sound_plays_and_no_mistake(name, threshold, option):
    *_, lost = solved(name)
    passes = np.any([look.is_sound for look in screening_of(name, option).looks()], axis=0)
    assert np.average(passes, weights=DEALT * (lost[option] < 0.01)) > 0.9
    assert lost[option, passes].max() < threshold < lost[option].max()


def test_a_solve_that_was_looked_at_finishes_as_a_fresh_one_does():
    part, *_ = solved("first in")
    looked_at = screening_of("first in", 1)
    next(looked_at.looks())
    assert np.array_equal(looked_at.finish(part).by_hand, rounds.solve(part).by_hand)


def test_a_sound_raise_at_a_full_table_needs_no_finished_solve_and_says_so(monkeypatch):
    monkeypatch.setattr(rounds.Solver, "finish", lambda _: pytest.fail("The play is clearly sound."))
    spot = deep_table(hero=0, hero_cards="AsKs")
    found = grade(Choice(spot, Action(0, "raise", 2.2)))
    assert (found.cost, found.mistake, found.best) == (0, False, Action(0, "raise", 2.2))
    assert "a quick solve" in found.why
    assert found.mix == pytest.approx((0, 0, 1), abs=0.01)


@pytest.mark.parametrize(("cards", "is_sketched"), [("7s2h", True), ("Ks9h", False)])
def test_at_a_short_table_a_fold_is_passed_by_a_sketch_or_priced_by_the_whole_solve(cards, is_sketched):
    spot = make_spot([9, 12, 10], blinds=BLINDS, hero=1, hero_cards=cards, actions=moves("0 fold"))
    choice = Choice(spot, Action(1, "fold"))
    found = grade(choice)
    values = solve_preflop(spot).decision(spot.actions).values[:, choice.hand]
    assert found.cost == pytest.approx(values.max() - values[0], abs=1e-9)
    assert ("a quick solve" in found.why) == is_sketched


def test_a_loose_call_is_a_mistake_and_no_sketch_is_asked_to_pass_it(monkeypatch):
    monkeypatch.setattr(screening, "sketch", lambda *_, **__: pytest.fail("A sketch makes entering look too good."))
    three_bet = moves("0 fold", "1 2", "2 fold", "3 fold", "4 fold", "5 11")
    spot = make_spot([136, 105, 341, 68, 85, 67], blinds=BLINDS, button=3, hero=1, hero_cards="Ks9h", actions=three_bet)
    found = grade(Choice(spot, Action(1, "call")))
    assert (found.mistake, found.is_unconfirmed, found.best.type) == (True, True, "fold")


def test_a_call_does_not_pass_as_the_best_play_while_nobody_behind_could_squeeze():
    spot = make_spot([46] * 8, blinds=BLINDS, button=5, actions=moves("0 2.2", "1 fold", "2 fold", "3 fold"))
    call = Action(4, "call")
    choice = Choice(spot, call)
    part = from_first_entrant(choice.game()[0], choice.state.history)
    sketched = Solution(rounds.sketch(part, choice.state.history)).decision(spot.actions)
    finished = Solution(rounds.solve(part)).decision(spot.actions)
    assert not screening._asks_everyone_behind(sketched, call)
    assert screening._asks_everyone_behind(finished, call)


def test_a_confirmed_mistake_has_the_whole_tables_cost():
    _, truth, lost = solved("against a shove on the bubble")
    choice = Choice(short_table(PRIZES, hero=2, hero_cards="Jd4c"), truth.options[1])
    in_part = grade(choice)
    confirmed = confirm(choice, in_part)
    assert (in_part.is_unconfirmed, confirmed.is_unconfirmed, confirmed.mistake) == (True, False, True)
    assert confirmed.cost == pytest.approx(lost[1, choice.hand], abs=1e-9)


@pytest.mark.parametrize(
    ("in_chips", "needs_confirming"), [(Grade(1, mistake=True), True), (Grade(0), False), (None, True)]
)
def test_the_whole_table_is_spared_once_another_case_finds_no_mistake(in_chips, needs_confirming):
    usual, other = (Choice(short_table(*prizes), Action(2, "call")) for prizes in ([PRIZES], []))
    decision = HeroDecision(0, usual, other_cases=(OtherCase(Case(CHIPS, frozenset(), ""), other),))
    grades = {usual: Grade(1, mistake=True, is_unconfirmed=True)} | ({other: in_chips} if in_chips else {})
    assert decision.graded(grades).needs_confirming == needs_confirming


def test_a_rough_solve_names_no_better_play_on_a_lead_that_it_cannot_measure():
    _, truth, _ = solved("first in")
    look = next(screening_of("first in", 1).looks())
    costs = (look.decision.values.max(axis=0) - look.decision.values[1]) / look.decision.solved.game.big_blind_value
    hand = np.flatnonzero((costs > 0) & (costs < 0.05))[0]
    name = HAND_NAMES[hand]
    cards = f"{name[0]}s{name[1]}{'s' if name.endswith('s') else 'h'}"
    move = truth.options[1]
    found = grading._sound(look, move, Choice(replace(SPOTS["first in"], hero=1, hero_cards=cards), move))
    assert (found.cost, found.best) == (0, move)
    assert "nothing clearly better than raising" in found.why
