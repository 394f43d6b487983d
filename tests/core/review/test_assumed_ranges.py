"""Grades that rest on a range which the equilibrium does not give."""

import pytest
from examples import level, make_spot, moves

from core import Range
from core.hands.actions import Action
from core.preflop.rounds import solve
from core.preflop.solution import Solution
from core.review.choices import Choice
from core.review.grading import grade

BLINDS = level(0.5, 1, 0.125)


def choice(*line, cards="7d2c", stacks=(40, 40, 40, 40)):
    *before, played = moves(*line)
    spot = make_spot(stacks, blinds=BLINDS, button=1, hero=played["seat"], hero_cards=cards, actions=before)
    return Choice(spot, Action(**played))


@pytest.mark.parametrize(
    ("line", "follows_a_limp"),
    [
        (("0 call", "1 fold"), True),
        (("0 fold", "1 call", "2 4", "3 fold", "1 fold"), True),
        (("0 call",), False),
        (("0 fold", "1 fold", "2 call", "3 call"), False),
        (("0 2", "1 call", "2 fold"), False),
    ],
)
def test_only_a_first_limp_from_outside_the_blinds_counts(line, follows_a_limp):
    assert choice(*line).follows_a_limp == follows_a_limp


def test_an_all_in_for_under_a_blind_is_no_limp():
    assert not choice("0 call", "1 fold", stacks=(0.8, 40, 40, 40)).follows_a_limp


@pytest.mark.parametrize(
    ("first", "said"), [("0 call", ["A limper is put o"]), ("0 40", ["The equilibrium h"]), ("0 2.2", [])]
)
@pytest.mark.parametrize("cards", ["7d2c", "AsAh"], ids=["sound", "a mistake"])
def test_a_grade_says_what_was_assumed_however_soon_its_solve_stops(first, said, cards):
    found = grade(choice(first, "1 fold", cards=cards, stacks=(40.125, 60, 60, 60)))
    assert found.mistake == (cards == "AsAh")
    assert [warning[:17] for warning in found.warnings] == said


def test_a_play_that_is_right_against_a_loose_limper_is_no_mistake():
    shove = choice("0 call", "1 fold", "2 fold", "3 39.875", cards="AsTs")
    game, move = shove.game()
    loose = Range.parse("22-77, A2s-A7s, K2s-K9s, Q2s-Q9s, J5s-J9s, T6s+, 96s+, 85s+, A2o-A8o, K5o-K9o, Q8o-QTo, J8o+")
    real = Solution(solve(game.with_lock((), Action(0, "call"), loose))).decision(shove.spot.actions)
    assert real.frequencies[real.options.index(move), shove.hand] > 0.9
    found = grade(shove)
    assert found.cost > 0.2  # which would be a mistake behind a raise
    assert not found.mistake
