"""Each hand of a tournament as a spot: with its prizes, the players at other tables, and the bounties."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..analysis.bounties.progressive import bracket_heads
from ..basics.errors import InputError
from ..basics.figures import figure
from ..readers.forms.spot_form import PERCENT
from ..spots.parts import Bounties, FieldSummary, FutureGame
from ..spots.spot import Spot
from ..valuation.future.game import hands_of
from .setups import Setup
from .tournaments import Tournament

_IN_CHIPS = "No prizes are known, so this is graded in chips. That ignores the bubble, the pay jumps and any bounties."


@dataclass(frozen=True)
class Staged:
    """A spot for each hand, and what was assumed."""

    spots: tuple[Spot, ...]
    warnings: tuple[str, ...]


def own_setup(tournament: Tournament) -> Setup:
    """Whatever the file reveals."""
    return Setup(tournament.prizes, tournament.currency)


def stage(tournament: Tournament, setup: Setup) -> Staged:
    """A table counts as the whole field only if it has all the chips."""
    if not setup.prizes:
        return Staged(tuple(hand.spot.in_chips() for hand in tournament.hands), (_IN_CHIPS,))
    first = tournament.hands[0].spot
    start, warnings = setup.starting_stack or float(first.stacks[first.hero]), list[str]()
    if not (
        chips := setup.entries * start
        if setup.entries and (setup.starting_stack or not tournament.chips)
        else tournament.chips
    ):
        raise InputError(
            "A history shows only one table. Enter the number of entries, so that the rest can be counted."
        )
    if chips != tournament.chips and not setup.starting_stack:
        warnings.append(f"The starting stack is taken to be the hero’s first, {figure(start)}.")
    tables = np.array([hand.spot.stacks.sum() for hand in tournament.hands])
    if tables.max() > chips * (1 + 1e-9):
        raise InputError(
            f"One table has {figure(tables.max())} chips, but this set-up has only {figure(chips)} in all. Choose "
            "another, or raise the entries or the starting stack."
        )
    whole, entries = np.isclose(tables, chips, rtol=1e-9), setup.entries or max(round(chips / start), 2)
    left, guessed = _players_left(tournament, setup, whole, chips, entries)
    if not whole.all():
        warnings.append(
            f"At {np.count_nonzero(~whole):,} hands other tables were still playing, and their stacks are assumed. "
            + (
                f"At {guessed:,} of them the players left are a guess from this table’s average stack: "
                "enter counts for a few hands."
                if guessed
                else "The players left are interpolated."
            )
        )
    spots = [
        replace(
            hand.spot,
            field=None if is_whole else FieldSummary(count - hand.spot.players_left, chips - table),
            payouts=setup.prizes,
            currency=setup.currency,
        )
        for hand, is_whole, count, table in zip(tournament.hands, whole, left, tables, strict=True)
    ]
    staged = _with_bounties(spots, tournament, setup, entries, warnings)
    return Staged(_looking_ahead(staged, setup.future_game) if setup.future_game else staged, tuple(warnings))


def _looking_ahead(spots: tuple[Spot, ...], rules: FutureGame) -> tuple[Spot, ...]:
    """A rise in the blinds that the file shows within the hands played out is taken to have been known."""
    found = []
    for at, spot in enumerate(spots):
        spot = replace(spot, future_game=rules)
        for later, blinds in enumerate((each.blinds for each in spots[at + 1 : at + hands_of(spot)]), start=1):
            if blinds and spot.blinds and blinds.big > spot.blinds.big:
                spot = replace(spot, future_game=FutureGame(rules.hands, replace(blinds, dead_small=False), later))
                break
        found.append(spot)
    return tuple(found)


def _players_left(
    tournament: Tournament, setup: Setup, whole: np.typing.NDArray[np.bool_], chips: float, entries: int
) -> tuple[list[int], int]:
    """Fields shrink by about the same share in each hand, so known counts are joined up by their logarithms."""
    spots = [hand.spot for hand in tournament.hands]
    known = {n: hand.players_left for n, hand in enumerate(tournament.hands) if hand.players_left}
    known |= {hand - 1: count for hand, count in setup.players_left if hand <= len(spots)}
    known |= {n: spot.players_left for n, spot in enumerate(spots) if whole[n]}
    if math.isclose(spots[0].stacks.mean(), chips / entries, rel_tol=0.02):
        known.setdefault(0, entries)
    at = sorted(known)
    by_average = np.minimum.accumulate([min(chips / spot.stacks.mean(), entries) for spot in spots])
    counts, hands = by_average, np.arange(len(spots))
    if at:
        between = np.exp(np.interp(hands, at, np.log([known[n] for n in at])))
        counts = np.where(hands < at[0], np.maximum(by_average, between), between)
        counts = np.where(hands > at[-1], np.minimum(by_average, between), counts)
    guessed = np.count_nonzero((hands < at[0]) | (hands > at[-1])) if at else len(spots)
    return [max(round(count), spot.players_left + 1) for count, spot in zip(counts, spots, strict=True)], int(guessed)


def _with_bounties(
    spots: list[Spot], tournament: Tournament, setup: Setup, entries: int, warnings: list[str]
) -> tuple[Spot, ...]:
    """Heads that the file lists are kept. The rest share what the bracket says is left of the pool."""
    rules = next((spot.bounties for spot in spots if spot.bounties), None)
    head = setup.head or min((player.bounty for player in spots[0].listed if player.bounty), default=0)
    if head and setup.currency == PERCENT:
        warnings.append(
            "The bounties are left out, since the prizes are in percent. Enter the prize pool to count them."
        )
    if not head or setup.currency == PERCENT:
        warnings += tournament.notes
        return tuple(spot.without_bounties() for spot in spots)
    share = rules.cash_share if rules else setup.cash_share
    estimated = share < 1 and (not rules or any("lists no heads" in note for note in tournament.notes))
    if estimated:
        warnings.append(
            "The file lists no heads, so each is estimated as the average for that stage of the tournament."
        )
    staged = []
    for spot in spots:
        pool = head * float(bracket_heads(entries, np.array([min(spot.players_left, entries)]), share)[0])
        average = round(pool / spot.players_left, 2)
        players, others = (
            tuple(replace(each, bounty=average if estimated or each.bounty is None else each.bounty) for each in group)
            for group in (spot.players, spot.others)
        )
        unseen = spot.field.players if spot.field else 0
        elsewhere = max(pool - sum(each.bounty or 0 for each in players + others), unseen * head) if unseen else 0
        kind = "standard" if share == 1 else "progressive"
        staged.append(
            replace(spot, players=players, others=others, bounties=Bounties(share, round(elsewhere, 2), kind=kind))
        )
    return tuple(staged)
