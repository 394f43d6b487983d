import numpy as np
import pytest
from pokerkit import Automation, NoLimitTexasHoldem

from core.hands.actions import Blinds
from core.hands.betting import Betting
from core.hands.seating import Seating
from core.hands.settlement import settle


def showdown(stacks, blinds, ranking, button=0):
    betting = Betting.post(stacks, button, blinds)
    playing = [seat for group in ranking for seat in group]
    for seat in playing:
        betting = betting.all_in(seat)
    return settle(betting.fold(*(set(range(len(stacks))) - set(playing))), ranking)


def test_side_pots_and_who_gets_each_bounty():
    outcome = showdown([100, 300, 500, 200], Blinds(), [[0], [1], [3], [2]])
    assert outcome.stacks == (400, 500, 200, 0)
    assert outcome.knockouts == ((3, (1,)),)  # the main pot's winner never held seat 3's last chips


def test_a_tie_splits_the_pot_and_the_bounty():
    outcome = showdown([100, 300, 300], Blinds(), [[1, 2], [0]])
    assert (outcome.stacks, outcome.knockouts) == ((0, 350, 350), ((0, (1, 2)),))


def test_equal_stacks_cover_each_other_even_in_decimals():
    outcome = showdown([9.3, 5, 10.3], Blinds(0.5, 1, 1, "big_blind"), [[0], [2]])
    assert (outcome.stacks, outcome.knockouts) == ((20.1, 4.5, 0), ((2, (0,)),))


def test_a_stack_short_of_the_ante_wins_only_its_part_of_each():
    assert showdown([10, 1000, 1000], Blinds(50, 100, 25), [[0], [2]]).stacks == (30, 925, 1055)


def test_any_all_in_wins_the_whole_big_blind_ante():
    assert showdown([10, 1000, 1000], Blinds(50, 100, 100, "big_blind"), [[0], [2]]).stacks == (130, 950, 930)


@pytest.mark.parametrize(("ante_first", "after"), [(False, 50 + 100 + 100 + 50), (True, 100 + 3 * 50)])
def test_a_short_big_blind_pays_by_the_house_rule(ante_first, after):
    blinds = Blinds(50, 100, 100, "big_blind", ante_first=ante_first)
    assert showdown([1000, 1000, 150], blinds, [[2], [0]]).stacks[2] == after


def test_positions():
    assert Seating.of([1, 1], 0).positions == {0: "SB", 1: "BB"}
    assert Seating.of([1, 1, 1], 0, dead_small=True).positions == {0: "BTN", 1: "BB", 2: "CO"}
    assert Seating.of([1, 0, 1, 1], 0).positions == {0: "BTN", 2: "SB", 3: "BB"}
    nine = Seating.of([1] * 9, 6)
    assert [nine.positions[seat] for seat in nine.acting_order] == [
        "UTG",
        "UTG+1",
        "UTG+2",
        "LJ",
        "HJ",
        "CO",
        "BTN",
        "SB",
        "BB",
    ]


@pytest.mark.parametrize("seed", range(60))
def test_all_ins_settle_as_pokerkit_plays_them(seed):
    rng = np.random.default_rng(seed)
    seats = int(rng.integers(3, 7))
    stacks = (60 * rng.integers(12, 40, seats)).tolist()
    strength = rng.permutation([0, 1, 2] * 3)[:seats]
    blinds = Blinds(120, 240, 60) if seed % 2 else Blinds(120, 240, 240, "big_blind")
    shoves = [seat in (0, 1) or rng.random() < 0.6 for seat in range(seats)]

    automatic = set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
    antes = 60 if seed % 2 else {1: 240}
    state = NoLimitTexasHoldem.create_state(tuple(automatic), bool(seed % 2), antes, (120, 240), 240, stacks, seats)
    suits, kickers = {rank: iter("cdhs") for rank in "AKQ"}, iter(["3c", "3d", "3h", "3s", "4c", "4d"])
    for level in strength:
        state.deal_hole("AKQ"[level] + next(suits["AKQ"[level]]) + next(kickers))
    while state.actor_index is not None:
        if not shoves[state.actor_index]:
            state.fold()
        elif state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to(state.max_completion_betting_or_raising_to_amount)
        else:
            state.check_or_call()
    for cards in ("9c9d8h", "8s", "7c"):  # two pair on board, so only the top hole card plays
        state.burn_card("??")
        state.deal_board(cards)

    ranking = [[seat for seat in range(seats) if shoves[seat] and strength[seat] == level] for level in range(3)]
    assert showdown(stacks, blinds, ranking, button=seats - 1).stacks == tuple(state.stacks)


@pytest.mark.parametrize("seed", range(5))
def test_chips_are_conserved_with_stacks_too_short_to_post(seed):
    rng = np.random.default_rng(seed)
    for _ in range(100):
        seats = int(rng.integers(2, 11))
        stacks = rng.choice([0.05, 0.3, 0.9, 1.5, 4.2, 20], seats).tolist()
        blinds = Blinds(0.5, 1, 0.7, str(rng.choice(["each", "big_blind"])), *(rng.random(2) < 0.3).tolist())
        playing = rng.permutation(seats)[: rng.integers(1, seats + 1)].tolist()
        outcome = showdown(stacks, blinds, [playing[:2], playing[2:]], int(rng.integers(seats)))
        assert sum(outcome.stacks) == pytest.approx(sum(stacks), rel=1e-12)
        assert min(outcome.stacks) >= 0
