"""The solver's ways of saving time, each against the same work done in full."""

from dataclasses import replace

import numpy as np
import pytest
from examples import level, make_spot, moves

from core.cards.deck import COMBOS_IN_HAND, HAND_INDEX, HANDS
from core.cards.multiway import unblocked
from core.cards.padding import widened
from core.preflop.game import Game
from core.preflop.growth import worth_asking
from core.preflop.layout import Layout
from core.preflop.payoffs import Payoffs
from core.preflop.playout import Playout
from core.preflop.regret import RegretMatching
from core.preflop.rounds import Solver, sketch, solve
from core.preflop.sizes import ALL_IN_ONLY, Sizes
from core.preflop.solution import Solution
from core.preflop.tree import Tree

BUBBLE = make_spot([30, 18, 25, 22, 12], [50, 30, 20], blinds=level(0.5, 1, 0.125))


def playout_of(game):
    return Playout(Layout(Tree(game).root), Payoffs(game, game.model), game.held)


def test_the_main_lines_have_the_values_that_the_whole_tree_gives_them(monkeypatch):
    monkeypatch.setattr("core.preflop.focus._LEAST_INFLUENCE", 0.02)
    game = Game.of(BUBBLE, Sizes())
    playout = playout_of(game)
    matching = RegretMatching(game, playout)
    playout.reprice(matching.ranges())
    matching.run(30)
    strategy, ranges = matching.average, matching.ranges()
    focus = playout.main_lines(ranges)
    in_full = playout.values(strategy, ranges)
    in_part = playout.values(strategy, ranges, focus=focus, with_folded=False)

    is_main = np.isin(playout.layout.decision_of, focus.decisions)
    assert 0.1 < is_main.mean() < 0.9
    assert in_part[is_main, :HANDS] == pytest.approx(in_full[is_main, :HANDS], abs=1e-4)
    assert not in_part[~is_main].any()


@pytest.mark.parametrize("depth", [25, 40])
def test_narrow_ranges_settle_where_full_steps_would_swing_for_ever(depth):
    gaps = []
    game = Game.of(make_spot([depth] * 2, blinds=level(0.5, 1)), Sizes())
    solve(game, interim=lambda so_far: gaps.append(so_far.gap), closer=1000)
    assert max(gaps[-8:]) < 0.0003  # with full steps it stays over 0.001


@pytest.mark.parametrize("size", [5.4, 6.4, 8.4])
def test_a_raise_that_nobody_should_make_does_not_linger_and_look_cheap(size):
    spot = make_spot([20, 15, 25], [65, 35], blinds=level(0.5, 1), actions=moves(f"0 {size}"))
    game = Game.of(spot, Sizes()).with_actions_of(spot)
    option = game.menu.option_index(game.start, spot.actions[0])

    def cost_with_trash(solved):
        values = solved.by_hand[solved.options_of(0), HAND_INDEX["72o"]]
        return values.max() - values[option]

    assert cost_with_trash(solve(game)) > cost_with_trash(solve(game, closer=1000)) / 3


def test_a_solve_can_be_stopped_after_every_round_even_one_that_grows_the_tree(monkeypatch):
    events = []
    run = RegretMatching.run
    monkeypatch.setattr(RegretMatching, "run", lambda matching, steps: events.append("round") or run(matching, steps))
    solve(Game.of(make_spot([20] * 6, blinds=level(0.5, 1)), Sizes()), lambda _: events.append("progress"))
    assert events == ["round", "progress"] * events.count("round")


def test_looking_at_a_solve_after_every_round_changes_nothing():
    game = Game.of(make_spot([20] * 6, blinds=level(0.5, 1)), Sizes())
    seen = []
    watched = solve(game, interim=lambda so_far: seen.append(len(so_far.lines)))
    solver = Solver(game)
    assert np.array_equal(solver.finish().by_hand, watched.by_hand)
    assert len(seen) == solver.rounds - 1
    assert seen[0] < seen[-1]


def test_the_kernels_card_removal_is_that_of_the_tables():
    playout = playout_of(Game.of(make_spot([20] * 3, blinds=level(0.5, 1)), Sizes()))
    strategy = widened(np.random.default_rng(2).random((playout.layout.options, HANDS)) ** 8)
    ranges = playout.ranges(strategy, 0 * strategy)
    assert ranges.unblocked[:, :HANDS] == pytest.approx(unblocked(ranges.shapes[:, :HANDS]), abs=1e-5)
    assert ranges.unblocked.min() > 0


def test_where_room_is_short_the_seat_that_comes_up_most_is_asked_first():
    game = Game.of(make_spot([40] * 6, blinds=level(0.5, 1)), Sizes())
    tree = Tree(game, sketch_of=())
    layout = Layout(tree.root)
    taken = np.random.default_rng(1).uniform(0.5, 1, layout.options)
    comes_up = layout.along(taken)[layout.option_before_passed]
    assert comes_up[0] < comes_up.max()
    tree.ask_until(worth_asking(layout, taken, 0), tree.endings + 1)
    [asked] = [number for number, node in enumerate(layout.passed) if not node.is_passed]
    assert comes_up[asked] == comes_up.max()


@pytest.mark.parametrize("stacks", [(24, 16, 40, 11), (30, 18, 25, 22), (20, 35, 14, 27)])
def test_tidying_does_not_open_a_common_decision_to_a_bluff(stacks):
    game = Game.of(make_spot(stacks, [50, 30, 20], blinds=level(0.5, 1, 0.125)), Sizes(limps="nobody", calls=False))
    solved = solve(game)
    for decision in Solution(solved).common():
        options = solved.options_of(solved.lines[decision.state.history])
        held = decision.held * COMBOS_IN_HAND
        moved = np.abs(solved.frequencies[options] - solved.replied_to[options]).sum(axis=0) / 2
        assert np.average(moved, weights=held) < 0.02


def test_a_price_against_aces_twice_does_not_flatter_hands_once_the_ranges_have_widened():
    playout = playout_of(Game.of(make_spot([50] * 3, blinds=level(0.5, 1)), ALL_IN_ONLY))
    layout = playout.layout
    slips = widened(np.full((layout.options, HANDS), 1e-7))

    def strategy_of(entering):
        return widened(np.where(layout.is_fold[:, None], 1 - entering, entering))

    aces, halves = strategy_of(np.arange(HANDS) == HAND_INDEX["AA"]), strategy_of(np.full(HANDS, 0.5))
    playout.reprice(playout.ranges(aces, slips))
    wide = playout.ranges(halves, slips)
    stale = playout.values(halves, wide)[-1, :HANDS]  # the big blind's call of two all-ins
    playout.endings.prices.narrowness[:] = 1  # as if the ranges had not changed
    unfaded = playout.values(halves, wide)[-1, :HANDS]
    playout.reprice(wide)
    fresh = playout.values(halves, wide)[-1, :HANDS]
    assert np.average(stale - fresh, weights=COMBOS_IN_HAND) < 0.5
    assert np.average(unfaded - fresh, weights=COMBOS_IN_HAND) > 5


def test_a_solve_from_the_first_player_to_enter_agrees_with_the_whole_table():
    game = Game.of(BUBBLE, Sizes())
    whole = Solution(solve(game))
    folded = moves("3 fold")
    start = Solution(sketch(game, ())).decision(folded).from_here()
    part = Solution(solve(replace(start, sketches_fold=True)))
    assert part.converged
    assert len(part.whole.lines) < 0.7 * len(whole.whole.lines)
    for line in (folded, moves("3 fold", "4 11.875", "0 fold", "1 fold")):
        ours, theirs = part.decision(line), whole.decision(line)
        lost = theirs.gains.max(axis=0) - (ours.frequencies * theirs.gains).sum(axis=0)
        assert np.average(lost, weights=COMBOS_IN_HAND) / whole.big_blind_value < 0.005
