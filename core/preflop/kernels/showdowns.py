"""A quick price for every showdown, from the heads-up equities alone.

Half of a hand's boards are taken to be good ones, on which its chance e against each opponent is e + e(1 − e), and the
rest bad, with e − e(1 − e). On each kind the opponents are independent. `showdowns.py` has the full price.
"""

from ...basics.arrays import LANES, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import Lanes, each, get, load, put, store
from ...cards.padding import WIDTH
from .arrays import Prices, Ranges

_WIDER = 1.5  # times: how far an opponent's range may widen before a correction begins to fade


@kernel
def find_equities(places: Ints, shown_rows: Ints, unblocked: Singles, summaries: Singles) -> None:
    """Turn the pots that each hand wins, in these rows of `summaries`, into its equity."""
    for place in places:
        for hand in range(0, WIDTH, LANES):
            store(summaries, place, hand, load(summaries, place, hand) / load(unblocked, shown_rows[place], hand))


@kernel
def add_quick_prices(
    prices: Prices, showings: Ints, ranges: Ranges, summaries: Singles, sign: float, spare: Singles, values: Singles
) -> None:
    """Showing × hand: `Prices.correction`, plus or minus the quick price. `spare` has a row of 16 for each set."""
    for showing in showings:
        first = prices.first_opponent[showing]
        opponents = prices.first_opponent[showing + 1] - first
        by_set = prices.by_set[prices.first_set[showing] :]
        trust = each(_trust_in_correction(prices, ranges, first, opponents))
        for hand in range(0, WIDTH, LANES):
            equity = load(summaries, prices.opponents[first], hand)
            if opponents == 1:
                price = each(by_set[0]) + each(by_set[1] - by_set[0]) * equity
            else:
                price = _in_a_crowd(prices, summaries, first, opponents, by_set, hand, equity, spare)
            store(values, showing, hand, trust * load(prices.correction, showing, hand) + each(sign) * price)


@step
def _trust_in_correction(prices: Prices, ranges: Ranges, first: int, opponents: int) -> float:
    """The share of a showing's correction that still holds.

    Narrow ranges hold each other's outs, so a poor hand does far better against two of them than its quick price says.
    If that were still counted once they had widened, it would draw in more poor hands, without end.
    """
    trust = 1.0
    if opponents > 1:
        for opponent in range(first, first + opponents):
            narrowness = ranges.narrowness[prices.shown_rows[prices.opponents[opponent]]]
            trust = min(trust, _WIDER * narrowness / prices.narrowness[opponent])
    return trust


@step
def _in_a_crowd(
    prices: Prices,
    summaries: Singles,
    first: int,
    opponents: int,
    by_set: Singles,
    hand: int,
    equity: Lanes,
    spare: Singles,
) -> Lanes:
    """Average over one opponent at a time, which halves the sets that are left. Even rows are for the good boards."""
    sets = 1 << (opponents - 1)
    luck = equity * (each(1) - equity)
    for kept in range(sets):
        lost = each(by_set[2 * kept])
        gain = each(by_set[2 * kept + 1]) - lost
        put(spare, 2 * kept, lost + gain * (equity + luck))
        put(spare, 2 * kept + 1, lost + gain * (equity - luck))
    for opponent in range(first + 1, first + opponents):
        sets //= 2
        equity = load(summaries, prices.opponents[opponent], hand)
        luck = equity * (each(1) - equity)
        for kept in range(sets):
            good = get(spare, 4 * kept)
            bad = get(spare, 4 * kept + 1)
            put(spare, 2 * kept, good + (get(spare, 4 * kept + 2) - good) * (equity + luck))
            put(spare, 2 * kept + 1, bad + (get(spare, 4 * kept + 3) - bad) * (equity - luck))
    return (get(spare, 0) + get(spare, 1)) * each(0.5)
