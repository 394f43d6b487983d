import pickle

import numpy as np
import pytest
from examples import level, make_spot, moves
from scipy.optimize import linprog

from benchmarks.whole_deals import deal_whole_tables
from core import InputError, Range, solve_preflop, solve_push_fold
from core.cards import tables
from core.cards.deck import COMBOS_IN_HAND, HAND_INDEX
from core.preflop import tree
from core.preflop.decision_key import DecisionKey
from core.preflop.evaluation import Evaluation
from core.preflop.game import Game
from core.preflop.sizes import Sizes
from core.valuation.models import Chips

BLINDS, ANTES = level(0.5, 1), level(0.5, 1, 0.125)
NO_FLOPS = {"limps": "nobody", "calls": False}
ALL_IN = {**NO_FLOPS, "opens": [], "three_bets": [], "four_bets": []}
THREE = make_spot([25, 25, 25], blinds=ANTES)
AA, TRASH = HAND_INDEX["AA"], HAND_INDEX["72o"]


@pytest.fixture(scope="module")
def three():
    return solve_preflop(THREE)


def offered(decision):
    return [option.to or option.type for option in decision.options]


def raise_or_shove_by_linear_program(stack, to):
    """The small blind's gain, in sequence form: it may shove, raise and fold, or raise and call a shove."""
    tie, win, lose = np.array([tables.heads_up(hand) for hand in np.eye(169)]).transpose(2, 1, 0)
    dealt = COMBOS_IN_HAND[:, None] / (1326 * 1225)
    both = (tie + win + lose) * dealt
    stolen, shown, given_up = 1.5 * both, (win - lose) * dealt * stack + 0.5 * both, (0.5 - to) * both
    nothing, one = np.zeros((169, 169)), np.eye(169)
    limits = np.block([
        [-stolen.T, nothing, nothing, one, nothing], [-shown.T, nothing, nothing, one, nothing],
        [nothing, -stolen.T, -stolen.T, nothing, one], [nothing, -given_up.T, -shown.T, nothing, one],
    ])  # fmt: skip
    limits = np.vstack([limits * 1e3, np.hstack([one, one, one, nothing, nothing])])
    best = linprog([0] * 507 + [-1] * 338, limits, [0] * 676 + [1] * 169, bounds=[(0, 1)] * 507 + [(None, None)] * 338)
    return -0.5 - best.fun


@pytest.mark.parametrize("stack", [12, 22])
def test_heads_up_with_a_small_raise_matches_a_linear_program(stack):
    solution = solve_preflop(make_spot([stack] * 2, blinds=BLINDS), sizes={**ALL_IN, "opens": [2]})
    error = abs(solution.values[0] - stack - raise_or_shove_by_linear_program(stack, 2))
    assert error <= solution.gap + 1e-5 <= 0.005


@pytest.mark.parametrize(
    ("spot", "sizes"),
    [
        (make_spot([24, 16, 40, 11], [50, 30, 20], blinds=ANTES), NO_FLOPS),
        (make_spot([24, 16, 30, 4], [1, 1, 1], blinds=ANTES), NO_FLOPS),
        (make_spot([3, 5, 2, 9, 4], blinds=ANTES), ALL_IN),
    ],
    ids=["bubble", "satellite", "five all-in"],
)
def test_nobody_gains_when_whole_tables_are_dealt(spot, sizes):
    solution = solve_preflop(spot, sizes=sizes)
    dealt = deal_whole_tables(spot, solution, 600_000)
    assert dealt.gains_held_out.max() < 0.005
    assert (abs(dealt.values - solution.values) < 4 * dealt.standard_errors).all()


def test_crowds_all_in_for_bounties_are_close_to_whole_tables():
    spot = make_spot([3, 5, 2, 9, 4], [50, 30], heads=[60] * 5, blinds=ANTES)
    solution = solve_push_fold(spot)
    dealt = deal_whole_tables(spot, solution, 400_000)
    assert solution.reached[2, (3, 4, 0, 1)] > 0.1
    assert dealt.gains_held_out.max() < 0.005
    # Ties are only estimated among three or more, and here each one saves a head that is worth four big blinds.
    assert dealt.values == pytest.approx(solution.values, abs=0.1 * solution.big_blind_value)


def test_all_in_sizes_are_the_push_fold_game():
    spot = make_spot([9, 14, 6, 12], [50, 30, 20], blinds=ANTES)
    assert solve_preflop(spot, sizes=ALL_IN).values.tolist() == solve_push_fold(spot).values.tolist()


@pytest.mark.parametrize("seed", range(10))
def test_any_table_conserves_money_and_has_an_answer_on_any_line(seed):
    rng = np.random.default_rng(seed)
    seats = int(rng.integers(2, 5))
    stakes = [{}, {"payouts": [60, 40]}, {"payouts": [60, 40], "heads": [9] * seats, "bounties": {"cash_share": 0.5}}]
    blinds = level(0.5, 1, *[(0, "each"), (0.125, "each"), (1, "big_blind")][seed % 3], dead_small=seed == 4)
    spot = make_spot(np.exp(rng.normal(2.7, 1, seats)).round(2), blinds=blinds, **stakes[rng.integers(3)])
    solution = solve_preflop(spot, sizes={"limps": "everyone"})
    money = spot.prizes.sum() + sum(player.bounty or 0 for player in spot.players)
    assert solution.converged
    assert solution.values.sum() == pytest.approx(money or spot.stacks.sum(), rel=1e-9)
    state = spot.replay.state
    while not state.is_over:
        decision = solution.decision(state.history)
        lost = (
            decision.gains.max(axis=0) - (decision.frequencies * decision.gains).sum(axis=0)
        ) / solution.big_blind_value
        assert decision.frequencies.sum(axis=0) == pytest.approx(1, abs=1e-5)
        assert np.average(lost, weights=decision.held * COMBOS_IN_HAND) < 0.05
        state = state.after(decision.options[rng.integers(1, len(decision.options))])  # which refuses an illegal size


def test_default_sizes_follow_the_stacks(three):
    assert offered(solve_preflop(make_spot([8] * 3, blinds=BLINDS)).decision([])) == ["fold", 8]
    assert offered(three.decision([])) == ["fold", 2, 24.875]
    assert offered(three.decision(moves("0 fold"))) == ["fold", "call", 2.5, 24.875]
    assert offered(three.decision(moves("0 fold", "1 call"))) == ["call", 3, 24.875]
    assert offered(three.decision(moves("0 2", "1 fold"))) == ["fold", "call", 6, 24.875]
    assert offered(three.decision(moves("0 2", "1 fold", "2 6"))) == ["fold", "call", 24.875]


def test_a_real_line_is_added_at_its_real_size():
    line = moves("0 call", "1 3.7", "2 fold")
    solution = solve_preflop(make_spot([25] * 3, blinds=ANTES, actions=line))
    assert offered(solution.decision([])) == ["fold", "call", 2, 24.875]
    assert offered(solution.decision(line[:1])) == ["fold", "call", 3.7, 24.875]
    assert solution.decision(line).frequencies[0, AA] == 0


def test_a_line_that_is_on_the_menu_changes_nothing(three):
    again = solve_preflop(make_spot([25] * 3, blinds=ANTES, actions=moves("0 2")))
    assert (
        again.decision([]).frequencies.tolist() == pickle.loads(pickle.dumps(three)).decision([]).frequencies.tolist()
    )


def test_a_menu_replaces_the_options_in_its_own_order():
    menu = [{"after": moves("0 3"), "options": moves("1 25", "1 fold")}]
    solution = solve_preflop(THREE, menu=menu)
    decision = solution.decision(moves("0 3"))
    assert (offered(solution.decision([])), offered(decision)) == (["fold", 2, 3, 24.875], [25, "fold"])
    assert decision.frequencies[:, [AA, TRASH]].tolist() == [[1, 0], [0, 1]]
    assert solution.decision(moves("0 3", "1 24.875")).seat == 2


def test_a_line_that_nobody_takes_has_a_real_answer():
    solution = solve_preflop(make_spot([32] * 4, blinds=ANTES))
    decision = solution.decision(moves("3 32", "0 fold", "1 fold"))
    assert decision.never_gets_here(3)
    assert decision.held_by(3)[TRASH] == 0
    assert decision.frequencies[1, [AA, TRASH]].tolist() == [1, 0]
    assert 0.02 < decision.shares[1] < 0.15


def test_a_limp_that_nobody_makes_is_read_as_the_hands_that_lose_least_by_it():
    solution = solve_preflop(make_spot([20, 20, 4, 20], [7, 3], blinds=ANTES, button=3, actions=moves("2 call")))
    assert solution.decision([]).shares[1] < 0.002
    limped = solution.decision(moves("2 call")).held_by(2)
    assert limped[AA] > 10 * limped[TRASH]
    assert 0.02 < Range.of_hands(limped).share < 0.5


def test_a_passed_seat_is_asked_when_its_line_is_looked_up():
    solution = solve_push_fold(make_spot([12] * 9, blinds=BLINDS))
    crowd = (8, (3, 4, 5, 6, 7))
    assert crowd in solution.strategy
    assert crowd not in list(solution.strategy)
    assert solution.gains[crowd][AA] > 0 > solution.gains[crowd][HAND_INDEX["K2o"]]


def test_a_lock_leaves_the_other_hands_to_the_other_options(three):
    lock = {"after": [], "option": moves("0 25")[0], "range": Range.parse("72o")}
    first = solve_preflop(THREE, locks=[lock]).decision([])
    assert (str(first.range(2)), first.locked, first.frequencies[1, AA]) == ("72o", [2], 1)
    assert solve_preflop(THREE, locks=[lock]).decision(moves("0 25")).shares[1] > 0.5


def test_a_best_response_is_to_the_lock_and_the_old_equilibrium(three):
    lock = {"after": moves("0 2", "1 fold"), "option": moves("2 fold")[0], "range": Range.top(1)}
    replied = solve_preflop(THREE, locks=[lock], best_response=True).decision([])
    assert replied.shares[1] > three.decision([]).shares[1] + 0.1
    assert Evaluation.of(replied, Chips()).values == pytest.approx(replied.values, abs=0.02)


def test_the_model_can_be_chips_and_rake_is_taken_from_flops(three):
    assert solve_preflop(make_spot([25] * 3, [7, 3], blinds=ANTES), model="chips").values == pytest.approx(three.values)
    limp = [{"after": [], "options": moves("0 call")}, {"after": moves("0 call"), "options": moves("1 call")}]
    spot = make_spot([21, 21], blinds=BLINDS)
    capped, uncapped = (solve_preflop(spot, menu=limp, rake=0.05, rake_cap=cap) for cap in (0.1, None))
    assert 42 - capped.values.sum() == pytest.approx(0.1)
    assert 0.15 < 42 - uncapped.values.sum() < 0.4  # since the pot often grows


def test_after_the_flop_position_gains_what_the_other_loses():
    limp = [{"after": [], "options": moves("0 call")}, {"after": moves("0 call"), "options": moves("1 call")}]
    solution = solve_preflop(make_spot([21, 21], blinds=BLINDS), menu=limp)
    button, blind = (solution.decision(line).values[0] @ COMBOS_IN_HAND / 1326 for line in ([], moves("0 call")))
    assert (button + blind, button) == pytest.approx((42, solution.values[0]), abs=1e-4)
    assert 0.05 < button - 21 < 0.2
    assert solution.decision([]).flops.tolist() == [1]


def test_flops_are_feared_on_a_bubble():
    line = moves("0 2", "1 fold")
    chips, bubble = (solve_preflop(make_spot([40, 3, 20], prizes, blinds=ANTES)) for prizes in ([], [1, 1]))
    assert bubble.decision(line).shares[0] > chips.decision(line).shares[0] + 0.2


def test_an_option_that_is_left_out_is_priced_too(three):
    first = three.decision([])
    [limp] = three.other_options(first)
    gains = limp.values[0] - first.values[0]
    assert offered(limp) == ["call"]
    assert gains[AA] > 3
    assert -1 < gains[TRASH] < 0


def test_short_stacks_can_raise_small_and_a_call_that_closes_the_action_is_always_there():
    def options(stacks, *line):
        menu = Game.of(make_spot(stacks, blinds=level(0.5, 1, 1, "big_blind")), Sizes()).menu
        return [option.to or option.type for option in menu.options(menu.state_after(moves(*line)))]

    assert options([10, 10, 11]) == ["fold", 2, 10]
    assert options([15, 15, 16], "0 2", "1 fold") == ["fold", "call", 5, 15]
    short_blind = solve_preflop(make_spot([20, 20, 6], blinds=level(0.5, 1, 1, "big_blind")))
    defence = short_blind.decision(moves("0 2", "1 fold"))
    assert offered(defence) == ["fold", "call", 5]
    assert defence.shares[0] < 0.04
    assert defence.gains[1].min() > -0.08  # so even the worst hands lose next to nothing by calling


@pytest.mark.parametrize(
    "spot",
    [
        make_spot([24, 32, 20], blinds=level(0.5, 1, 1, "big_blind")),
        make_spot([34, 37, 12, 20], [1, 1, 1], blinds=level(0.5, 1, 1, "big_blind")),
    ],
)
def test_no_hand_at_any_decision_plays_what_its_own_figures_call_a_mistake(spot):
    solution = solve_preflop(spot)
    whole = solution.whole
    lines = [line for line in whole.lines if sum(action.type != "fold" for action in line) <= 1]
    for decision in map(solution.decision, lines):
        lost = decision.gains.max(axis=0) - (decision.frequencies * decision.gains).sum(axis=0)
        assert lost.max() <= 0.15 * solution.big_blind_value


def test_the_seats_that_are_not_asked_do_not_move_an_earlier_answer(monkeypatch):
    spot = make_spot([22] * 6, blinds=ANTES)
    grown = solve_preflop(spot)
    monkeypatch.setattr(tree, "_SMALL_ENDINGS", 10_000)
    whole = solve_preflop(spot)
    assert grown.whole.passed_over > 0 == whole.whole.passed_over
    assert len(whole.whole.lines) > 1.5 * len(grown.whole.lines)
    for theirs in whole.common():
        ours = grown.decision(theirs.state.history)
        lost = theirs.gains.max(axis=0) - (ours.frequencies * theirs.gains).sum(axis=0)
        assert np.average(lost, weights=theirs.held * COMBOS_IN_HAND) < 0.03
    assert grown.values == pytest.approx(whole.values, abs=0.01)


def test_a_cold_caller_of_an_early_raise_is_tight_however_deep():
    """Solutions by GTO Wizard call with 8% to 18% of hands, nine-handed."""
    solution = solve_preflop(make_spot([60] * 5, blinds=ANTES))
    assert 0.02 < solution.decision(moves("3 2.2")).shares[1] < 0.2
    assert not solution.warnings


def test_a_place_outlasts_a_change_of_blinds(three):
    menu = three.whole.game.menu
    place = DecisionKey.of(menu, menu.state_after(moves("0 2", "1 fold", "2 25")))
    bigger, short = (Game.of(make_spot([stack] * 3, blinds=level(50, 100)), Sizes()).menu for stack in (3000, 800))
    assert [action.to for action in place.find(bigger).history] == [200, None, 3000]
    assert (place.find(short), place.nearest(short).history) == (None, ())


def test_an_oversized_tree_is_refused_before_any_solving(monkeypatch):
    monkeypatch.setattr(tree.Tree, "_ask", None)
    sizes = {"opens": [2, 2.5, 3, 4], "three_bets": [2.5, 3, 4], "four_bets": [2, 2.5], "limps": "everyone"}
    with pytest.raises(InputError, match="fewer sizes for opens"):
        solve_preflop(make_spot([100] * 9, blinds=BLINDS), sizes=sizes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "luck"}, "The model is"),
        ({"sizes": {"open": [2]}}, "Did you mean “opens”"),
        ({"sizes": {"opens": [1.2]}}, "2 or more"),
        ({"menu": [{"after": [], "options": []}]}, "at least one option"),
        ({"menu": [{"after": moves("1 fold"), "options": moves("2 call")}]}, "another player’s turn"),
        ({"menu": [{"after": [], "options": moves("0 99")}]}, "more than the stack"),
        ({"locks": [{"after": [], "option": moves("0 7")[0], "range": Range.top(1)}]}, "not among the options"),
        ({"locks": [{"after": [], "option": moves("0 2")[0], "range": "AA"}]}, "Range.parse"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=message):
        solve_preflop(THREE, **options)


@pytest.mark.parametrize(
    ("line", "message"), [(("0 7",), "Action 1 is not among"), (("0 fold", "1 fold"), "end the betting")]
)
def test_a_line_with_no_answer_says_so(three, line, message):
    with pytest.raises(InputError, match=message):
        three.decision(moves(*line))


def test_the_utility_model_makes_a_caller_tighter_by_its_closed_form():
    spot, shove = make_spot([10, 10], blinds=BLINDS), moves("0 10")
    every_hand = [{"after": [], "option": shove[0], "range": Range.parse("any")}]
    solution = solve_preflop(spot, sizes=ALL_IN, locks=every_hand, model={"name": "utility", "gamma": 0.5})
    call = 0.8493 * 20**0.5 + 0.0054 * 10**0.5  # how often aces beat a random hand, and tie with it
    assert solution.decision(shove).gains[1, AA] == pytest.approx(call - 9**0.5, abs=1e-3)
    assert solution.converged
    in_chips = solve_preflop(spot, sizes=ALL_IN, locks=every_hand)
    assert solution.decision(shove).shares[1] < 0.1 < 0.5 < in_chips.decision(shove).shares[1]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("utility", "needs its γ"),
        ({"name": "utility"}, "no “gamma”"),
        ({"name": "utility", "gamma": 1}, "0.99 or less"),
    ],
)
def test_a_utility_without_a_usable_gamma_is_refused(model, message):
    with pytest.raises(InputError, match=message):
        solve_preflop(THREE, model=model)
