"""The flop model as the solver applies it, against the fit's own arithmetic and against solved flops."""

from dataclasses import replace

import numpy as np
import pytest
from examples import level, make_spot, moves

from core import Range, solve_preflop
from core.cards.deck import COMBOS_IN_HAND, HAND_INDEX
from core.cards.multiway import DEALT, pots_won, unblocked
from core.preflop import flop_model
from core.preflop.flop_model import FlopModel, Pots
from tools import flop_fit, flop_luck, flop_spots
from tools.flop_solves import CHEAP, PLAIN, solve_one

BLINDS = level(0.5, 1)
OPEN, DEFENCE = (
    Range.parse("40%"),
    Range.parse("99-22, AJs-A2s, K2s+, Q2s+, J5s+, 96s+, 75s+, A9o-A2o, K7o+, Q8o+, 98o"),
)


def called_open(stacks, opens=OPEN, defends=DEFENCE, **rest):
    """The big blind's decision, and the button's, with both ranges locked. The pot is 5 once the raise is called."""
    fold = ["1 fold"] * (len(stacks) == 3)
    big = len(stacks) - 1
    menu = [
        {"after": [], "options": moves("0 fold", "0 2.5")},
        {"after": moves("0 2.5", *fold), "options": moves(f"{big} fold", f"{big} call")},
        *[{"after": moves("0 2.5"), "options": moves("1 fold")}] * len(fold),
    ]
    locks = [
        {"after": [], "option": moves("0 2.5")[0], "range": opens},
        {"after": moves("0 2.5", *fold), "option": moves(f"{big} call")[0], "range": defends},
    ]
    solution = solve_preflop(make_spot(stacks, blinds=BLINDS, **rest), menu=menu, locks=locks)
    return solution.decision(moves("0 2.5", *fold)), solution


def test_the_kernel_gives_what_the_fit_predicts():
    ranges = np.array([DEFENCE.frequencies, OPEN.frequencies], np.float32)
    ranges /= (ranges @ DEALT)[:, None]
    equities = pots_won(ranges[::-1]) / unblocked(ranges[::-1])
    pots = Pots(np.full(2, 27.5 / 5), np.array([-1.0, 1.0]), np.ones(2), np.ones(2))
    of_hands = flop_fit.hand_traits(ranges, equities)
    of_pot = flop_model.pot_traits(pots) * flop_fit.range_traits(ranges, of_hands)[:, flop_model.RANGE_TRAITS]
    model = FlopModel.shipped()
    beyond_equity = np.einsum("vp,pt,vht->vh", of_pot, model.coefficients[:, 0], of_hands) * model.scales(pots)[:, :1]
    means = np.average(beyond_equity, axis=1, weights=ranges * DEALT * unblocked(ranges[::-1]))
    share = equities[0] + beyond_equity[0] - means.sum() / 2

    defence, _ = called_open([30, 30])
    assert defence.gains[1] == pytest.approx(5 * share - 1.5, abs=0.02)


@pytest.fixture(scope="module")
def pots():
    """Some pots of a heads-up table of 9 big blinds each, in chips."""
    table = {"version": 1, "players": [{"stack": 900}] * 2, "blinds": {"small": 50, "big": 100}}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flop_spots, "_random_table", lambda *_: table)
        return flop_spots.random_pots(4, np.random.default_rng(1))


@pytest.fixture(scope="module")
def usual(pots):
    return flop_luck.usual_fortunes(pots[0].ranges[None], np.random.default_rng(0))[0]


def test_a_pot_to_learn_from_has_the_chips_of_its_table(pots):
    for pot in pots:
        assert [player.stack for player in pot.spot.players] == [900, 900]
        assert (pot.kind == flop_spots.KINDS.index("limped")) == (pot.spot.blinds.ante == 0)
        assert pot.ranges.max(axis=1).tolist() == [1, 1]


def test_a_hands_usual_equity_on_the_flop_is_its_equity_before_it(pots, usual):
    opposing = pots[0].ranges[::-1].astype(np.float32)
    errors = usual[..., 0] - pots_won(opposing) / unblocked(opposing)
    assert np.abs(errors).mean() < 0.03  # the luck of 32 flops
    assert errors @ DEALT == pytest.approx(0, abs=0.01)


def test_a_solve_to_learn_from_is_seeded_and_its_players_accounts_agree(pots, usual):
    solve = solve_one(pots[0], usual, (0, 0), CHEAP)
    again = solve_one(pots[0], usual, (0, 0), CHEAP)
    assert solve["chips"].tolist() == again["chips"].tolist()
    shares = solve["weights"] / solve["weights"].sum(axis=1, keepdims=True)
    chips, chances = (np.sum(solve[name] * shares, axis=-1) for name in ("chips", "chances"))
    assert chips.sum() == pytest.approx(1, abs=0.04)  # which the rivers that are left out keep from being exact
    assert chances[:, 0] == pytest.approx(chances[[1, 0, 3, 2], 1], abs=0.01)


def test_both_stages_of_the_fit_recover_a_planted_change(pots, usual, monkeypatch):
    monkeypatch.setattr(flop_fit, "_RIDGE", flop_fit._Ridge(0.01, 1))
    monkeypatch.setattr(flop_fit, "_RIDGE_FOR_PAIRS", flop_fit._Ridge(0.01, 1))
    plain = flop_fit.Samples.of([solve_one(pots[0], usual, (0, 0), PLAIN)])
    plain = replace(plain, luck=0 * plain.luck)  # one flop cannot tell luck from anything else
    model = FlopModel.shipped()
    planted = np.array([[0.05], [-0.05]]) * np.ones_like(plain.money)

    def moved_by(refitted):
        return flop_fit.predicted_money(refitted, plain) - flop_fit.predicted_money(model, plain)

    rich = replace(plain, results=plain.results.copy())
    rich.results[:, flop_model.SHARE] += planted
    assert moved_by(flop_fit.with_more_sizes(model, plain, rich)) == pytest.approx(planted, abs=1e-3)

    as_modelled = replace(plain, results=flop_fit._predicted_results(model, plain).swapaxes(0, 1))
    as_modelled.results[:, flop_model.SHARE] += planted
    monkeypatch.setattr(flop_fit, "_fit_rates", lambda samples: model.rate_powers)  # one pot cannot give those
    assert moved_by(flop_fit.fit(as_modelled)) == pytest.approx(planted, abs=1e-3)


def test_a_hand_realises_less_against_a_stronger_range_and_more_when_suited():
    loose, tight = (called_open([50, 50], opens=Range.parse(share))[0].gains[1] for share in ("60%", "12%"))
    assert (tight[[HAND_INDEX[name] for name in ("K7o", "A5o", "J8s")]] < loose[HAND_INDEX["K7o"]] + 0.2).all()
    assert loose[HAND_INDEX["K7o"]] > 0 > tight[HAND_INDEX["K7o"]]
    assert tight[HAND_INDEX["76s"]] > tight[HAND_INDEX["K7o"]] + 0.3


def test_stacks_and_bounties_are_at_risk_after_the_flop():
    def calls(**rest):
        defence, solution = called_open([60, 4, 12], **rest)
        return (defence.gains[1] > 0) @ COMBOS_IN_HAND / 1326, solution

    (in_chips, _), (on_a_bubble, solution) = calls(), calls(payouts=[1, 1])
    assert on_a_bubble < in_chips - 0.15
    assert solution.values.sum() == pytest.approx(2, rel=1e-9)
    hunted = called_open([60, 40, 12], heads=[1, 1, 20], payouts=[30])[1]
    assert hunted.values.sum() == pytest.approx(52, rel=1e-9)
    # Nobody is all-in before the flop when the button raises, so only a bust after it can pay the button a bounty.
    plain = called_open([60, 40, 12], payouts=[52])[1]
    assert hunted.decision([]).gains[1].mean() > plain.decision([]).gains[1].mean() + 1


def test_with_a_player_all_in_the_others_play_only_for_the_side_pot():
    def values(deep, line):
        actions = moves(*line)
        menu = [{"after": actions[:n], "options": [action]} for n, action in enumerate(actions)]
        return solve_preflop(make_spot([3, deep, deep], blinds=BLINDS), menu=menu).values - [3, deep, deep]

    assert values(40, ["0 3", "1 call", "2 call"]) == pytest.approx(0, abs=1e-3)
    with_side_pot = values(40, ["0 3", "1 8", "2 call"])
    assert with_side_pot[0] == pytest.approx(0, abs=1e-3)
    assert with_side_pot[2] == pytest.approx(-with_side_pot[1], abs=1e-3)
    assert with_side_pot[2] > 0.1  # for position
