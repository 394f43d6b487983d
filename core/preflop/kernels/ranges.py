"""From a strategy to the range behind every option, with what those ranges do to each other's cards."""

from ...basics.arrays import LANES, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import each, get, load, put, store, total_of
from ...cards.multiway import OPPOSING
from ...cards.padding import WIDTH
from .arrays import Decisions, Deck, Ranges


@kernel
def spread_ranges(
    decisions: Decisions, in_focus: Ints, deck: Deck, strategy: Singles, slips: Singles, ranges: Ranges, spare: Singles
) -> None:
    """Fill in the rows of the decisions `in_focus`, from the seats' first ones. `spare` is one row of 16."""
    seats = decisions.held.shape[1]
    for seat in range(seats):
        _find_narrowness(deck, ranges, seat)
        _find_unblocked(deck, ranges, seat, spare)
    for decision in in_focus:
        before = decisions.held[decision, decisions.actor[decision]]
        for option in range(decisions.first_option[decision], decisions.first_option[decision + 1]):
            row = seats + option
            dealt = each(0)
            for hand in range(0, WIDTH, LANES):
                taking = load(ranges.shapes, before, hand) * (load(strategy, option, hand) + load(slips, option, hand))
                store(ranges.shapes, row, hand, taking)
                dealt += taking * load(deck.dealt, 0, hand)
            share = total_of(dealt)
            for hand in range(0, WIDTH, LANES):
                store(ranges.shapes, row, hand, load(ranges.shapes, row, hand) * each(1 / share))
            ranges.shares[row] = share
            ranges.widths[row] = share * ranges.widths[before]
            _find_narrowness(deck, ranges, row)
            _find_unblocked(deck, ranges, row, spare)


@step
def _find_narrowness(deck: Deck, ranges: Ranges, row: int) -> None:
    squares = each(0)
    for hand in range(0, WIDTH, LANES):
        shape = load(ranges.shapes, row, hand)
        squares += shape * shape * load(deck.dealt, 0, hand)
    ranges.narrowness[row] = total_of(squares)


@step
def _find_unblocked(deck: Deck, ranges: Ranges, row: int, by_rank: Singles) -> None:
    """A range's combinations, less those with either of a hand's cards. The hand's own has then gone twice."""
    # Four sums side by side, since one would wait for itself at every step.
    first = second = third = fourth = each(0)
    for hand in range(0, WIDTH, 4):
        first += each(ranges.shapes[row, hand]) * get(deck.blocked, hand)
        second += each(ranges.shapes[row, hand + 1]) * get(deck.blocked, hand + 1)
        third += each(ranges.shapes[row, hand + 2]) * get(deck.blocked, hand + 2)
        fourth += each(ranges.shapes[row, hand + 3]) * get(deck.blocked, hand + 3)
    put(by_rank, 0, first + second + third + fourth)
    for hand in range(0, WIDTH, LANES):
        left = load(ranges.shapes, row, hand) * each(1 / OPPOSING)
        for rank in range(14):
            left += each(by_rank[0, rank]) * load(deck.blocking, rank, hand)
        store(ranges.unblocked, row, hand, left)


@kernel
def find_pair_factors(decisions: Decisions, deck: Deck, ranges: Ranges, factors: Singles) -> None:
    """Option × seat: how much likelier the option's range is, given that the seat holds its own. 1 for the actor."""
    seats = decisions.held.shape[1]
    for decision, actor in enumerate(decisions.actor):
        for option in range(decisions.first_option[decision], decisions.first_option[decision + 1]):
            for seat in range(seats):
                row = decisions.held[decision, seat]
                both = each(0)
                for hand in range(0, WIDTH, LANES):
                    chance = load(ranges.shapes, row, hand) * load(deck.dealt, 0, hand)
                    both += chance * load(ranges.unblocked, seats + option, hand)
                factors[option, seat] = 1 if seat == actor else total_of(both)


@kernel
def find_hand_chances(held: Ints, seats: Ints, deck: Deck, ranges: Ranges, chances: Singles) -> None:
    """For each row of `held`, which has every seat's range: the chance of each hand for the one in `seats`."""
    for place, own_seat in enumerate(seats):
        all_hands = each(0)
        for hand in range(0, WIDTH, LANES):
            chance = load(ranges.shapes, held[place, own_seat], hand) * load(deck.dealt, 0, hand)
            for seat in range(held.shape[1]):
                if seat != own_seat:
                    chance = chance * load(ranges.unblocked, held[place, seat], hand)
            store(chances, place, hand, chance)
            all_hands += chance
        scale = each(1 / total_of(all_hands))
        for hand in range(0, WIDTH, LANES):
            store(chances, place, hand, scale * load(chances, place, hand))
