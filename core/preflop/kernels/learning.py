"""One step of regret matching at every decision, and the slips that keep every line alive."""

import numpy as np
from numpy.typing import NDArray

from ...basics.arrays import LANES, Floats, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import Lanes, each, if_positive, larger, least_of, load, smaller, store, total_of
from ...cards.padding import WIDTH
from .arrays import PRESENT, Decisions, Deck, Learning, Pacing, Ranges, Rates

_NEVER_QUITE_ZERO = 1e-12
_ABSENT_HANDS = 1e-3  # count this much in the average, so that a hand which does not get to a decision has an answer
_SLIP_LOSS = 0.15  # big blinds: a hand slips less by a factor e for each such loss


@kernel
def learn(
    decisions: Decisions,
    in_focus: Ints,
    ranges: Ranges,
    values: Singles,
    is_locked: NDArray[np.bool_],
    pacing: Pacing,
    rates: Rates,
    state: Learning,
) -> None:
    """Add this step's gains to the regrets, and the next mix to the average, at the decisions `in_focus`.

    The next mix is in proportion to the regrets as they would be if part of the same gains came again. Regrets that add
    up to less than the decision's `inertia` are first topped up, in the proportions of the present mix.
    """
    seats = decisions.held.shape[1]
    for decision in in_focus:
        first = decisions.first_option[decision]
        last = decisions.first_option[decision + 1]
        row = decisions.held[decision, decisions.actor[decision]]
        urgency = _urgency(decisions, decision, ranges, pacing.recent_reach, rates.memory)
        for option in range(first, last):
            _remember(pacing.recent_shares, option, ranges.shares[seats + option], rates.memory)
            pacing.strides[option] = urgency * max(_stride(pacing, option), rates.shortest_stride)
        inertia = each(pacing.inertia[decision])
        width = each(ranges.widths[row])
        for hand in range(0, WIDTH, LANES):
            played = each(0)
            all_regrets = each(0)
            for option in range(first, last):
                played += load(state.mix, option, hand) * load(values, option, hand)
                all_regrets += load(state.regrets, option, hand)
            lacking = larger(inertia - all_regrets, each(0))

            total = each(0)
            for option in range(first, last):
                if is_locked[option]:
                    continue
                gain = each(pacing.strides[option]) * (load(values, option, hand) - played)
                so_far = load(state.regrets, option, hand) + lacking * load(state.mix, option, hand)
                regret = each(rates.discount) * larger(so_far + gain, each(0))
                predicted = larger(regret + each(rates.foresight) * gain, each(_NEVER_QUITE_ZERO))
                store(state.regrets, option, hand, regret)
                store(state.mix, option, hand, predicted)
                total += predicted

            weight = each(rates.weight) * (width * load(ranges.shapes, row, hand) + each(_ABSENT_HANDS))
            per_total = each(1) / total
            for option in range(first, last):
                share = load(state.mix, option, hand) * per_total
                store(state.mix, option, hand, share)
                store(state.sums, option, hand, load(state.sums, option, hand) + weight * share)


@step
def _urgency(decisions: Decisions, decision: int, ranges: Ranges, recent_reach: Floats, memory: float) -> float:
    """How often the other seats now bring a decision about, over the recent mean of that, which is brought up to date.

    A step's gains count by this. By the reach alone, a decision that has become rare would never forget how it began.
    """
    reach = 1.0
    for seat, row in enumerate(decisions.held[decision]):
        if seat != decisions.actor[decision]:
            reach *= ranges.widths[row]
    _remember(recent_reach, decision, reach, memory)
    return float(reach / recent_reach[decision])


@step
def _stride(pacing: Pacing, option: int) -> float:
    """How much an option's gains count: less for a narrow range, so that a step changes every range about as much.

    It goes by the recent share. The present one rises and falls with the gains, and would bias their sum.
    """
    share = pacing.recent_shares[option]
    wide = pacing.wide_shares[option]
    return 1.0 if share >= wide else float(share / wide)


@step
def _remember(recent: Floats, place: int, latest: float, memory: float) -> None:
    if recent[place] == 0:
        recent[place] = latest
    recent[place] += memory * (latest - recent[place])


@kernel
def find_losses(decisions: Decisions, values: Singles, is_locked: NDArray[np.bool_], losses: Singles) -> None:
    """Option × hand: what each option gives up against the best of its decision that is not locked."""
    for decision in range(len(decisions.actor)):
        options = range(decisions.first_option[decision], decisions.first_option[decision + 1])
        for hand in range(0, WIDTH, LANES):
            best = each(-1e30)
            for option in options:
                if not is_locked[option]:
                    best = larger(best, load(values, option, hand))
            for option in options:
                store(losses, option, hand, best - load(values, option, hand))


@kernel
def add_by_decision(decisions: Decisions, by_option: Singles, totals: Singles) -> None:
    """Decision × hand: the sum over its options."""
    for decision in range(len(decisions.actor)):
        for hand in range(0, WIDTH, LANES):
            total = each(0)
            for option in range(decisions.first_option[decision], decisions.first_option[decision + 1]):
                total += load(by_option, option, hand)
            store(totals, decision, hand, total)


@kernel
def move_slips(
    decisions: Decisions, deck: Deck, ranges: Ranges, losses: Singles, rates: Floats, pace: float, slips: Singles
) -> None:
    """Move each option's slips part of the way to the hands that lose least by it. `losses` is used up."""
    for decision, actor in enumerate(decisions.actor):
        row = decisions.held[decision, actor]
        for option in range(decisions.first_option[decision], decisions.first_option[decision + 1]):
            least = each(1e30)
            for hand in range(0, WIDTH, LANES):
                is_present = load(ranges.shapes, row, hand) - each(PRESENT)
                least = smaller(least, if_positive(is_present, load(losses, option, hand), least))
            least = each(max(least_of(least), 0))

            slipping = each(0)
            for hand in range(0, WIDTH, LANES):
                keenness = _fading((load(losses, option, hand) - least) * each(1 / _SLIP_LOSS))
                store(losses, option, hand, keenness)
                slipping += keenness * load(ranges.shapes, row, hand) * load(deck.dealt, 0, hand)
            scale = each(rates[option] / total_of(slipping))
            for hand in range(0, WIDTH, LANES):
                old = load(slips, option, hand)
                store(slips, option, hand, old + each(pace) * (scale * load(losses, option, hand) - old))


@step
def _fading(x: Lanes) -> Lanes:
    """About exp(−x), for x held between 0 and 10: (1 − x/32)^32."""
    power = each(1) - smaller(larger(x, each(0)), each(10)) * each(1 / 32)
    for _ in range(5):
        power = power * power
    return power
