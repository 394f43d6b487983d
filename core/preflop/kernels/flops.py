"""The flop model, applied to every pair of players who see a flop with chips behind. `flop_model.py` has the formula.

It is run at every step. Its values depend strongly on both ranges, so prices that lag make the solver swing.
"""

from ...basics.arrays import LANES, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import Lanes, each, get, larger, load, put, smaller, store, total_of
from ...cards.kernels.grid import add_up_ranks
from ...cards.padding import WIDTH
from ..flop_model import (
    CONSTANT,
    HALF_PRESENT,
    HAND_TRAITS,
    LARGEST_RANK_SHARE,
    LEAD,
    LEAD_SQUARED,
    MIRRORED,
    NO_TRAIT,
    OVERLAP,
    PAIR,
    PRESENCE,
    RANGE_TRAITS,
    RESULTS,
    SHARE,
    STRONG,
    USUAL_RANK_SHARE,
)
from .arrays import DESCRIPTION_WIDTH, TRAITS_WIDTH, Deck, DuelArrays, DuelWork, Ranges


@kernel
def play_flops(
    duels: DuelArrays,
    in_focus: Ints,
    deck: Deck,
    ranges: Ranges,
    summaries: Singles,
    pace: float,
    work: DuelWork,
    results: Singles,
    values: Singles,
) -> None:
    """Add to `values`, which is showing × hand. `results` gets pair × result: the first player's means.

    `summaries` has, for each row that is shown, every hand's equity against it and then its mean description.
    With a `pace` under 1, a range's outline moves only by that much from what it was in recent calls.
    """
    for pair in in_focus:
        for player in range(2):
            _describe(duels, deck, ranges, summaries, pair, player, work)
        if pace < 1:
            _blend_with_recent(duels, ranges, pair, pace, work)
        for player in range(2):
            _find_pot_traits(duels, pair, player, work)
        _find_terms(duels, pair, work)

        # The two players' accounts must agree, so each is moved halfway to the other's.
        for result in range(RESULTS):
            sign = -1 if result == SHARE else 1
            agreed = (work.means[0, result] + sign * work.means[1, MIRRORED[result]]) / 2
            if result != SHARE:
                agreed = max(agreed, 0)
            results[pair, result] = agreed
            work.terms[result, CONSTANT] += agreed - work.means[0, result]
            work.terms[RESULTS + MIRRORED[result], CONSTANT] += sign * agreed - work.means[1, MIRRORED[result]]

        for player in range(2):
            _find_worth(duels, deck, pair, player, work)
        _add_values(duels, pair, work, values)


@step
def _describe(
    duels: DuelArrays, deck: Deck, ranges: Ranges, summaries: Singles, pair: int, player: int, work: DuelWork
) -> None:
    """Find each of a player's hands' equity and presence, their range's mean traits, and its outline."""
    own_row = duels.rows[pair, player]
    other_row = duels.rows[pair, 1 - player]
    total = leads = squares = strengths = presences = each(0)
    for hand in range(0, WIDTH, LANES):
        unblocked = load(ranges.unblocked, other_row, hand)
        equity = load(summaries, duels.places[pair, 1 - player], hand)
        store(work.equities, player, hand, equity)
        lead, square, strength = _equity_traits(equity)
        share = load(ranges.shapes, own_row, hand) * load(deck.dealt, 0, hand)
        presence = share / (share + each(HALF_PRESENT))
        store(work.presence, player, hand, presence)
        chance = share * unblocked
        total += chance
        leads += chance * lead
        squares += chance * square
        strengths += chance * strength
        presences += chance * presence

    for trait in range(0, DESCRIPTION_WIDTH, LANES):
        store(work.mean_traits, player, trait, load(summaries, duels.places[pair, player], WIDTH + trait))
    per_chance = 1 / total_of(total)
    work.mean_traits[player, 0] = total_of(leads) * per_chance
    work.mean_traits[player, 1] = total_of(squares) * per_chance
    work.mean_traits[player, 2] = total_of(strengths) * per_chance
    work.mean_traits[player, PRESENCE] = total_of(presences) * per_chance
    rank_shares = load(work.mean_traits, player, TRAITS_WIDTH)
    work.mean_traits[player, OVERLAP] = total_of(rank_shares * _beyond_usual(rank_shares))

    for part, trait in enumerate(duels.outlined):
        lowest, usual, highest, unit = duels.outline[part]
        held = min(max(work.mean_traits[player, trait], lowest), highest)
        work.outlines[player, part] = (held - usual) / unit


@step
def _blend_with_recent(duels: DuelArrays, ranges: Ranges, pair: int, pace: float, work: DuelWork) -> None:
    """Replace both ranges' outlines by their means over the recent steps, weighted by how often the two met.

    A bluff is worth much in a narrow, strong range, and little once many bluffs have joined it. Regret matching can
    swing between those two at every step, and the mean of its values is then not the value of its mean.
    Board coverage is not blended: it pushes back on a swing, and would feed one if it came late.
    """
    meeting = pace * ranges.widths[duels.rows[pair, 0]] * ranges.widths[duels.rows[pair, 1]]
    duels.recent_meetings[pair] = (1 - pace) * duels.recent_meetings[pair] + meeting
    share = meeting / duels.recent_meetings[pair]
    for player in range(2):
        recent = duels.recent_outlines[pair, player]
        for part in range(len(recent)):
            recent[part] += share * (work.outlines[player, part] - recent[part])
            work.outlines[player, part] = recent[part]


@step
def _equity_traits(equity: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    lead = equity - each(0.5)
    strength = larger(equity - each(STRONG), each(0))
    return lead, lead * lead, strength * strength


@step
def _beyond_usual(rank_shares: Lanes) -> Lanes:
    return smaller(rank_shares, each(LARGEST_RANK_SHARE)) - each(USUAL_RANK_SHARE)


@step
def _find_pot_traits(duels: DuelArrays, pair: int, player: int, work: DuelWork) -> None:
    """Multiply each of the pot's own traits by the trait of the ranges that goes with it."""
    of_ranges = work.of_ranges[0]
    parts = len(duels.outlined)
    of_ranges[NO_TRAIT] = 1
    of_ranges[LEAD] = work.outlines[player, 0]
    of_ranges[LEAD_SQUARED] = work.outlines[player, 0] ** 2
    for part in range(1, parts):
        of_ranges[LEAD_SQUARED + part] = work.outlines[player, part]
        of_ranges[LEAD_SQUARED + parts - 1 + part] = work.outlines[1 - player, part]
    for pot_trait, range_trait in enumerate(duels.range_traits):
        work.pot_traits[player, pot_trait] = duels.traits[pair, player, pot_trait] * of_ranges[range_trait]


@step
def _find_terms(duels: DuelArrays, pair: int, work: DuelWork) -> None:
    """Find what each trait of a hand is multiplied by in each result, and the result's mean over the range.

    This and `_add_values` take both players side by side, since one sum alone would wait for itself at every step.
    """
    for result in range(RESULTS):
        scale = each(duels.scales[pair, result])
        first_mean = second_mean = each(0)
        for trait in range(0, TRAITS_WIDTH, LANES):
            first = second = each(0)
            for pot_trait in range(len(RANGE_TRAITS)):
                coefficients = load(duels.coefficients, pot_trait * RESULTS + result, trait)
                first += each(work.pot_traits[0, pot_trait]) * coefficients
                second += each(work.pot_traits[1, pot_trait]) * coefficients
            store(work.terms, result, trait, scale * first)
            store(work.terms, RESULTS + result, trait, scale * second)
            first_mean += scale * first * load(work.mean_traits, 0, trait)
            second_mean += scale * second * load(work.mean_traits, 1, trait)
        work.means[0, result] = total_of(first_mean)
        work.means[1, result] = total_of(second_mean)


@step
def _find_worth(duels: DuelArrays, deck: Deck, pair: int, player: int, work: DuelWork) -> None:
    """Turn a player's results into big blinds: what each trait is worth, and what each hand's overlap is."""
    for trait in range(0, TRAITS_WIDTH, LANES):
        term = each(0)
        for result in range(RESULTS):
            term += each(duels.worth[pair, player, result]) * load(work.terms, player * RESULTS + result, trait)
        store(work.in_money, player, trait, term)

    beyond_usual = _beyond_usual(load(work.mean_traits, player, TRAITS_WIDTH)) * get(deck.is_rank, 0)
    put(work.by_rank, 0, each(work.in_money[player, OVERLAP]) * beyond_usual)
    add_up_ranks(work.by_rank, 0.0, work.overlaps, player)


@step
def _add_values(duels: DuelArrays, pair: int, work: DuelWork, values: Singles) -> None:
    first_showing, second_showing = duels.showings[pair]
    for hand in range(0, WIDTH, LANES):
        first = second = each(0)
        for trait in range(HAND_TRAITS - CONSTANT):
            of_cards = load(duels.card_traits, trait, hand)
            first += each(work.in_money[0, CONSTANT + trait]) * of_cards
            second += each(work.in_money[1, CONSTANT + trait]) * of_cards
        first += _worth_in_these_ranges(duels, 0, hand, work)
        second += _worth_in_these_ranges(duels, 1, hand, work)
        store(values, first_showing, hand, load(values, first_showing, hand) + first)
        store(values, second_showing, hand, load(values, second_showing, hand) + second)


@step
def _worth_in_these_ranges(duels: DuelArrays, player: int, hand: int, work: DuelWork) -> Lanes:
    """The worth of the five traits that do not come from a hand's cards alone. A pair has no overlap."""
    money = work.in_money[player]
    lead, square, strength = _equity_traits(load(work.equities, player, hand))
    is_unpaired = each(1) - load(duels.card_traits, PAIR - CONSTANT, hand)
    coverage = each(money[PRESENCE]) * load(work.presence, player, hand)
    coverage += is_unpaired * load(work.overlaps, player, hand)
    return each(money[0]) * lead + each(money[1]) * square + each(money[2]) * strength + coverage
