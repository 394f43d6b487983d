"""The flop model, applied to every pair of players who see a flop with chips behind. `flop_model.py` has the formula.

It is run at every step. Its values depend strongly on both ranges, so prices that lag make the solver swing.
"""

from ...basics.arrays import LANES, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import Lanes, each, larger, load, smaller, store, total_of
from ...cards.deck import RANK_COUNT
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

    `summaries` has, for each row that is shown, every hand's pots won against it and then its mean description.
    With a `pace` under 1, a range's outline moves only by that much from what it was in recent calls.
    """
    for pair in in_focus:
        for player in range(2):
            _describe(duels, deck, ranges, summaries, pair, player, work)
        if pace < 1:
            _blend_with_recent(duels, ranges, pair, pace, work)
        for player in range(2):
            _find_terms(duels, pair, player, work)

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
            _add_values(duels, pair, player, work, values)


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
        equity = load(summaries, duels.places[pair, 1 - player], hand) / unblocked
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
def _find_terms(duels: DuelArrays, pair: int, player: int, work: DuelWork) -> None:
    """Find what each trait of a hand is multiplied by in each result, and the result's mean over the range."""
    of_ranges = work.of_ranges[0]
    parts = len(duels.outlined)
    of_ranges[NO_TRAIT] = 1
    of_ranges[LEAD] = work.outlines[player, 0]
    of_ranges[LEAD_SQUARED] = work.outlines[player, 0] ** 2
    for part in range(1, parts):
        of_ranges[LEAD_SQUARED + part] = work.outlines[player, part]
        of_ranges[LEAD_SQUARED + parts - 1 + part] = work.outlines[1 - player, part]
    for pot_trait, range_trait in enumerate(duels.range_traits):
        work.pot_traits[0, pot_trait] = duels.traits[pair, player, pot_trait] * of_ranges[range_trait]

    for result in range(RESULTS):
        scale = each(duels.scales[pair, result])
        mean = each(0)
        for trait in range(0, TRAITS_WIDTH, LANES):
            term = each(0)
            for pot_trait in range(len(RANGE_TRAITS)):
                term += each(work.pot_traits[0, pot_trait]) * load(
                    duels.coefficients, pot_trait * RESULTS + result, trait
                )
            store(work.terms, player * RESULTS + result, trait, scale * term)
            mean += scale * term * load(work.mean_traits, player, trait)
        work.means[player, result] = total_of(mean)


@step
def _add_values(duels: DuelArrays, pair: int, player: int, work: DuelWork, values: Singles) -> None:
    """Turn the results into big blinds, and add those to each of the player's hands."""
    for trait in range(0, TRAITS_WIDTH, LANES):
        term = each(0)
        for result in range(RESULTS):
            term += each(duels.worth[pair, player, result]) * load(work.terms, player * RESULTS + result, trait)
        store(work.in_money, 0, trait, term)

    money = work.in_money[0]
    rank_shares = load(work.mean_traits, player, TRAITS_WIDTH)
    store(work.in_money, 0, TRAITS_WIDTH, each(money[OVERLAP]) * _beyond_usual(rank_shares))

    showing = duels.showings[pair, player]
    for hand in range(0, WIDTH, LANES):
        lead, square, strength = _equity_traits(load(work.equities, player, hand))
        value = each(money[0]) * lead + each(money[1]) * square + each(money[2]) * strength
        value += each(money[PRESENCE]) * load(work.presence, player, hand)
        for trait in range(CONSTANT, HAND_TRAITS):
            value += each(money[trait]) * load(duels.descriptions, trait, hand)
        for rank in range(TRAITS_WIDTH, TRAITS_WIDTH + RANK_COUNT):
            value += each(money[rank]) * load(duels.descriptions, rank, hand)
        store(values, showing, hand, load(values, showing, hand) + value)
