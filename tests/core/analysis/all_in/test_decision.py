from functools import cache

import numpy as np
import pytest
from core.analysis.all_in.chances import Reads
from core.analysis.all_in.decision import Game, decide, decide_as_typed, sensitivity
from core.analysis.all_in.situation import ACTIONS, possible_heroes, possible_villains, situation
from core.analysis.all_in.tree import branches
from dealing import deals
from examples import level, make_spot
from oracles import enumerated_values

from core import InputError, Range, price_call, showdown_equity
from core.cards.deck import HAND_INDEX

ANY, NONE = Range.top(1), Range.top(0)
HEADS_UP = make_spot([50, 50], [1], blinds=level(1, 2))
KJO = HAND_INDEX["KJo"]


def reads(seats, holds=None, calls=None, overcalls=ANY):
    return Reads(
        *(tuple(Range.parse((given or {}).get(seat, "any")) for seat in range(seats)) for given in (holds, calls)),
        (overcalls,) * seats,
    )


def test_the_openholdem_manuals_examples():
    push = decide_as_typed(Game.of(situation(HEADS_UP, 0, "first_in")), 1, 0.65, 0.2).values("icm")
    assert (push[0][0], push[1]) == pytest.approx((0.546, 0.49))
    call = decide_as_typed(Game.of(situation(make_spot([50, 50], [1]), 1, "shove", (0,))), 0, 0.65, 1).values("icm")
    assert (call[0][0], call[1]) == pytest.approx((0.65, 0.5))


def test_a_push_has_the_heros_blockers_in_the_chance_of_a_call():
    decision = decide(Game.of(situation(HEADS_UP, 0, "first_in")), reads(2, calls={1: "KK+, AK"}))
    called, equity = (3 + 6 + 12) / 1225, showdown_equity(Range.parse("KJo"), Range.parse("KK+, AK")).equity[0]
    assert decision.values("chips")[0][KJO] == pytest.approx((1 - called) * 52 + called * equity * 100)


def test_calling_after_a_raise_agrees_with_the_priced_call():
    options = {"blinds": level(0.5, 1, 0.1), "heads": [10, 20, 30], "bounties": {"cash_share": 0.5}}
    decision = decide(
        Game.of(situation(make_spot([30, 9, 20], [50, 30], **options), 0, "shove_after_raise", (2,), 2.5)),
        reads(3, {2: "15%"}),
    )
    price = price_call(
        make_spot([30, 9, 20], [50, 30], actions=[{"seat": 0, "type": "raise", "to": 2.5}], **options), 0, 2
    )
    [branch] = branches(decision, KJO, "bounties")
    assert [leaf.value for leaf in branch.leaves] == pytest.approx([price.win, price.tie, price.lose])
    assert decision.values("bounties")[1] == pytest.approx(price.fold)


def test_a_raiser_calls_with_the_part_of_the_opening_range_that_is_good_enough():
    now = situation(make_spot([20, 20], blinds=level(0.5, 1)), 1, "open_raise", (0,), 2)
    decision = decide(Game.of(now), reads(2, {0: "AA, 72o"}, {0: "QQ+"}))
    folds, called = branches(decision, KJO, "chips")
    assert (folds.chance, folds.value, called.chance) == pytest.approx((2 / 3, 22, 1 / 3))
    assert decision.values("chips")[1] == 19


def test_two_callers_side_pots_and_bounties_match_whole_deals():
    stacks, prizes, heads = np.array([12, 5, 20.0]), [50, 30, 20], np.array([10, 20, 30.0])
    spot = make_spot(stacks, prizes, heads=heads, blinds=level(0.5, 1), bounties={"cash_share": 0.5})
    ranges = reads(3, calls={1: "70%", 2: "60%"}, overcalls=Range.top(0.4))

    @cache
    def worth(playing, places):
        put = np.array([stacks[seat] if seat in playing else (0, 0.5, 1)[seat] for seat in range(3)])
        after, cash = stacks - put, np.zeros(3)
        for low, high in zip([0, *sorted(put)], sorted(put), strict=False):
            among = [seat for seat in playing if put[seat] >= high]
            winners = [seat for seat in among if places[seat] == min(places[n] for n in among)]
            after[winners] += (high - low) * (put >= high).sum() / len(winners)
            for seat in among:
                if put[seat] == high > low and all(places[seat] > places[n] for n in winners):
                    cash[winners] += heads[seat] / 2 / len(winners)
        busted = sorted(np.flatnonzero(after == 0), key=lambda seat: stacks[seat])
        prize = prizes[2 - busted.index(0)] if after[0] == 0 else enumerated_values(after[after > 0], prizes)[0]
        return prize + cash[0] + after[0] / stacks.sum() * (heads.sum() - cash.sum())

    results = []
    for hands, ranks in zip(*deals(3, 40_000, seed=1, fixed=(44, 37)), strict=True):
        small = ranges.calls[1].frequencies[hands[1]]
        big = (ranges.overcalls[2] if small else ranges.calls[2]).frequencies[hands[2]]
        results.append(worth((0, *[1] * int(small), *[2] * int(big)), tuple(np.unique(ranks, return_inverse=True)[1])))
    value = decide(Game.of(situation(spot, 0, "first_in")), ranges).values("bounties")[0][KJO]
    assert value == pytest.approx(np.mean(results), abs=4 * np.std(results) / 200)


def test_aces_fold_on_a_satellite_bubble_where_a_fold_can_end_it():
    spot = make_spot([40, 30, 1.5, 50], [1, 1, 1], blinds=level(0.5, 1), button=3)
    decision = decide(Game.of(situation(spot, 1, "shove", (3,))), reads(4, calls={0: "", 2: ""}))
    assert decision.profitable("icm") == NONE
    assert decision.profitable("chips").share > 0.4


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("seed", range(5))
def test_chances_add_up_and_the_tree_gives_the_value(seed, action):
    rng = np.random.default_rng(seed)
    stacks = rng.permutation([0.6, *rng.uniform(4, 30, 5)])
    spot = make_spot(stacks, [5, 3, 2], heads=rng.random(6), blinds=level(0.5, 1, 0.1))
    hero = int(rng.choice([seat for seat in possible_heroes(spot, action) if stacks[seat] > 3]))
    villains = sorted(possible_villains(spot, hero, action), key=lambda seat: -stacks[seat])[: 1 + ("call" in action)]
    widths = {seat: f"{rng.integers(5, 90)}%" for seat in range(6)}
    try:
        game = Game.of(situation(spot, hero, action, tuple(villains), 2))
    except InputError as refusal:
        assert "all-in" in str(refusal) or "reach the showdown" in str(refusal)
        return
    decision = decide(game, reads(6, dict.fromkeys(villains, "40%") if action != "first_in" else {}, widths))
    assert (decision.entering.sum(axis=1), decision.folding.sum()) == (pytest.approx(1), pytest.approx(1))
    tree = branches(decision, KJO, "bounties")
    assert sum(branch.chance * branch.value for branch in tree) == pytest.approx(decision.values("bounties")[0][KJO])
    assert decision.gains("utility", 0) == pytest.approx(decision.gains("chips"))


def test_the_break_even_range_is_where_the_gain_changes_sign():
    game = Game.of(situation(HEADS_UP, 1, "shove", (0,)))
    [width] = sensitivity(game, reads(2), KJO, 0).break_evens("chips")
    tighter, wider = (decide(game, reads(2, {0: f"{100 * width + step}%"})).gains("chips")[KJO] for step in (-3, 3))
    assert tighter < 0 < wider


def test_empty_and_impossible_ranges():
    game = Game.of(situation(make_spot([9, 9, 9], blinds=level(1, 2)), 2, "shove_and_call", (0, 1)))
    with pytest.raises(InputError, match="“Player 1” is empty"):
        decide(game, reads(3, {0: ""}))
    gains = decide(game, reads(3, {0: "AA", 1: "AA"})).gains("chips")
    assert np.isnan(gains[HAND_INDEX["AKs"]])
    assert gains[KJO] < 0
