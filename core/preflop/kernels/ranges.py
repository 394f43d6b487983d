"""From a strategy to the range behind every option, with what those ranges do to each other's cards."""

from ...basics.arrays import LANES, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import each, get, load, put, store, total_of
from ...cards.deck import COMBOS, OPPOSING
from ...cards.kernels.grid import add_up_ranks, count_ranks
from ...cards.padding import WIDTH
from .arrays import Decisions, Deck, Ranges, RangeWork

_ALL_COMBOS = COMBOS / OPPOSING  # a whole range, over the combinations that can be dealt beside a hand


@kernel
def spread_ranges(
    decisions: Decisions, in_focus: Ints, deck: Deck, strategy: Singles, slips: Singles, ranges: Ranges, work: RangeWork
) -> None:
    """Fill in the rows of the decisions `in_focus`, from the seats' first ones."""
    seats = decisions.held.shape[1]
    for seat in range(seats):
        _describe(deck, ranges, seat, 1.0, work)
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
            ranges.shares[row] = share
            ranges.widths[row] = share * ranges.widths[before]
            _describe(deck, ranges, row, 1 / share, work)


@step
def _describe(deck: Deck, ranges: Ranges, row: int, scale: float, work: RangeWork) -> None:
    """Scale a row's shape to average 1, and find its narrowness and what blocks it.

    That is a range's combinations, less those with either of a hand's cards. The hand's own has then gone twice.
    """
    squares = each(0)
    for hand in range(0, WIDTH, LANES):
        shape = load(ranges.shapes, row, hand) * each(scale)
        chance = shape * load(deck.dealt, 0, hand)
        store(ranges.shapes, row, hand, shape)
        store(work.chances, 0, hand, chance)
        squares += shape * chance
    ranges.narrowness[row] = total_of(squares)

    count_ranks(work.chances, 0, get(deck.is_rank, 0), work.by_rank)
    put(work.by_rank, 0, get(work.by_rank, 0) * each(-_ALL_COMBOS / 4))
    add_up_ranks(work.by_rank, _ALL_COMBOS, ranges.unblocked, row)
    for hand in range(0, WIDTH, LANES):
        own_combo = load(ranges.shapes, row, hand) * each(1 / OPPOSING)
        store(ranges.unblocked, row, hand, load(ranges.unblocked, row, hand) + own_combo)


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
