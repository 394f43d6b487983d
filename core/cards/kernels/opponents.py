"""Which opponents a hand beats. `cards/opponents.py` has the model."""

from ...basics.arrays import LANES, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import Lanes, each, get, larger, load, put, smaller, store, total_of
from ..deck import OPPOSING, RANK_COUNT
from ..padding import WIDTH
from .arrays import DEAD, EQUITY, ON_KINDS, Constants, Known, Work


@kernel
def finish_reading(known: Known, constants: Constants) -> None:
    """Turn sums over each range's hands into what they mean for one deal."""
    rows = len(known.read) // len(known.shapes)
    for shape in range(len(known.shapes)):
        first = shape * rows
        for hand in range(0, WIDTH, LANES):
            per_deal = each(1) / larger(load(known.unblocked, shape, hand), each(1e-20))
            for row in range(first, first + rows):
                store(known.read, row, hand, load(known.read, row, hand) * per_deal)

            equity = load(known.read, first + EQUITY, hand)
            own_combo = load(known.shapes, shape, hand) * each(1 / OPPOSING)  # which was taken away twice
            for rank in range(RANK_COUNT):
                cards = load(known.ranks, shape * RANK_COUNT + rank, hand)
                cards += own_combo * load(constants.held, rank, hand)
                cards = cards * per_deal
                store(known.ranks, shape * RANK_COUNT + rank, hand, cards)
                dead = load(known.read, first + DEAD + rank, hand)
                dead += equity * cards * load(constants.per_card_left, rank, hand)
                store(known.read, first + DEAD + rank, hand, dead)
            if rows > ON_KINDS:
                _finish_kinds(known, constants, shape, first + ON_KINDS, hand, equity)


@step
def _finish_kinds(known: Known, constants: Constants, shape: int, first: int, hand: int, equity: Lanes) -> None:
    kinds = len(constants.kinds)
    total = each(1e-20)
    for kind in range(kinds):
        on_kind = load(known.read, first + kind, hand) + equity
        store(known.read, first + kind, hand, on_kind)
        give = larger(on_kind * (each(1) - on_kind), each(0.01))  # a sure win or loss stays one
        store(known.give, shape * kinds + kind, hand, give)
        total += give * load(constants.kinds, kind, hand)
    scale = each(1) / total
    for row in range(shape * kinds, (shape + 1) * kinds):
        store(known.give, row, hand, load(known.give, row, hand) * scale)


@kernel
def show_down(
    known: Known, constants: Constants, ranges: Ints, folded: Singles, work: Work, shifts: Singles, beats: Singles
) -> None:
    """Fill in `beats`, which is (showdown, player, set), and `shifts`, which is (showdown, player, opponent).

    A shift is what everyone else's cards add to a heads-up equity. `ranges` is showdown × player, and `folded` is
    showdown × rank.
    """
    players = ranges.shape[1]
    rows = len(known.read) // len(known.shapes)
    for showdown in range(len(ranges)):
        shown = ranges[showdown]
        if players > 2:
            _find_same_combos(known, constants, shown, work)
        for hand in range(0, WIDTH, LANES):
            _find_shifts(known, constants, shown, folded[showdown], hand, work, shifts[showdown * players**2 :])
            for player in range(players):
                showing = showdown * players + player
                if players == 2:
                    equity = load(known.read, shown[1 - player] * rows + EQUITY, hand)
                    equity += load(shifts, showing * players + 1 - player, hand)
                    put(work.totals, 0, each(1) - equity)
                    put(work.totals, 1, equity)
                else:
                    _find_sets(known, constants, shown, player, hand, shifts[showing * players :], work)
                for beaten in range(len(work.totals)):
                    store(beats, showing * len(work.totals) + beaten, hand, get(work.totals, beaten))


@step
def _find_same_combos(known: Known, constants: Constants, shown: Ints, work: Work) -> None:
    for opponent, own in enumerate(shown):
        for third, other in enumerate(shown):
            same = each(0)
            for hand in range(0, WIDTH, LANES):
                both = load(known.shapes, own, hand) * load(known.shapes, other, hand)
                same += both * load(constants.likeness, 0, hand)
            work.same_combo[opponent, third] = total_of(same)


@step
def _find_shifts(
    known: Known, constants: Constants, shown: Ints, folded: Singles, hand: int, work: Work, shifts: Singles
) -> None:
    players = len(shown)
    rows = len(known.read) // len(known.shapes)
    for opponent in range(players):
        dead = shown[opponent] * rows + DEAD
        by_all = each(0)
        for rank in range(RANK_COUNT):
            surplus = each(folded[rank]) * load(constants.left_for_folded, rank, hand)
            by_all += surplus * load(known.read, dead + rank, hand)

        for third in range(players):
            by_third = each(0)
            if third != opponent and players > 2:
                clash = each(0)
                for rank in range(RANK_COUNT):
                    cards = load(known.ranks, shown[third] * RANK_COUNT + rank, hand)
                    by_third += cards * load(known.read, dead + rank, hand)
                    wanted = load(known.ranks, shown[opponent] * RANK_COUNT + rank, hand)
                    clash += cards * wanted * load(constants.per_card_left, rank, hand)
                apart = each(1 + work.same_combo[opponent, third]) - clash  # the chance that they share no card
                by_third = by_third / larger(apart, each(0.1))
            put(work.by_other, third, by_third)
            by_all += by_third

        # The player's own range is among those, but the hand has already been taken out of the deck.
        for player in range(players):
            store(shifts, player * players + opponent, hand, by_all - get(work.by_other, player))


@step
def _find_sets(
    known: Known, constants: Constants, shown: Ints, player: int, hand: int, shifts: Singles, work: Work
) -> None:
    """Fill in `work.totals`. On each kind of board, each opponent in turn splits every set so far in two."""
    kinds = len(constants.kinds)
    rows = ON_KINDS + kinds
    for beaten in range(len(work.totals)):
        put(work.totals, beaten, each(0))
    for kind in range(kinds):
        put(work.chances, 0, load(constants.kinds, kind, hand))
        sets = 1
        for opponent in range(len(shown)):
            if opponent == player:
                continue
            win = load(known.read, shown[opponent] * rows + ON_KINDS + kind, hand)
            win += load(known.give, shown[opponent] * kinds + kind, hand) * load(shifts, opponent, hand)
            win = smaller(larger(win, each(-0.05)), each(1.05))  # which only very narrow ranges exceed
            for beaten in range(sets):
                won = get(work.chances, beaten) * win
                put(work.chances, sets + beaten, won)
                put(work.chances, beaten, get(work.chances, beaten) - won)
            sets *= 2
        for beaten in range(sets):
            put(work.totals, beaten, get(work.totals, beaten) + get(work.chances, beaten))
