"""Which opponents a hand beats, in a showdown of any size, with folded cards out of the deck.

For a hand h and an opponent's range j, the chance of beating it starts from the exact heads-up equity e_j. Two things
are added, both fitted to the three-way table and to real deals by `tools/multiway_tables.py`:

- Dead cards. Each other player's cards change what j can hold and what the board can bring. That is linear in how many
  cards of each rank they hold.
- Shared luck. The hand's boards fall into a few kinds z, of chance p_z, on which it beats j with chance e_jz. On
  one kind of board the opponents are independent: a latent class model (Lazarsfeld and Henry, 1968).

    P(h beats exactly the set S) = Σ_z p_z × Π_(j in S) e_jz × Π_(j not in S) (1 − e_jz)

A tie counts as half a win. With two players and nobody folded, this is the exact table. Against narrow ranges, what
matters is the very cards that they hold, so a three-way pot then comes from the three-way table.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Ints, Singles
from . import tables
from .deck import COMBOS, COMBOS_IN_HAND, HANDS, RANKS_IN_HAND
from .orders import finishing_orders, pot_shares
from .table_files import DATA

DEALT = (COMBOS_IN_HAND / COMBOS).astype(np.float32)  # by hand: the chance of being dealt it
_OPPOSING = 1225  # combos that can be dealt beside any one
_NARROW = 0.04  # of all hands: about TT+ with AQs+ and AK
_VERY_NARROW = 0.015  # about QQ+, or AK alone
_TRACE = 1e-3  # of a range's likeliest hand
_RANKS = RANKS_IN_HAND.astype(np.float32)
_LEFT = 4 - _RANKS.T  # rank × hand: the cards that the hand leaves in the deck
# A folded hand is dealt from those 50 cards, and has a chance of 48 × 47 in 50 × 49 of missing an opponent's.
_LEFT_FOR_FOLDED = _LEFT * np.float32(13 / 50 * (50 * 49) / (48 * 47))
_SURPLUS = DEALT[:, None] * (_RANKS - np.float32(2 / 13))
# Hand × (1, then each rank). For a range r, r @ BLOCKED @ BLOCKING.T counts its combos less those that a hand blocks.
BLOCKING = np.hstack([np.ones((HANDS, 1)), _RANKS]).astype(np.float32)
BLOCKED = (COMBOS_IN_HAND[:, None] * BLOCKING * [1, *[-0.25] * 13] / _OPPOSING).astype(np.float32)


@dataclass(frozen=True)
class MultiwayTable:
    """The model's tables, laid out so that a product with a range reads each for all hands."""

    pots: Singles  # opposing hand × hand
    heads_up: Singles  # opposing hand × (equity, ties, 13 dead ranks) × hand
    edges: Singles  # opposing hand × kind of board × hand
    kinds: Singles  # kind of board × hand: its chance

    @classmethod
    def of(cls, dead: Singles, edges: Singles, kinds: Singles) -> Self:
        """Lay out the arrays of `multiway.npz`, whose axes `table_files.py` gives."""
        orders = finishing_orders(2)
        deals = tables.heads_up_by_opponent() / _OPPOSING
        pots = np.array([pot_shares(order)[0] for order in orders], np.float32) @ deals
        ties = deals[:, orders.index((0, 0))]
        opposing = deals.sum(axis=1)[:, None]
        ranks = _RANKS[:, :, None]
        dead = dead * opposing - pots[:, None] * ranks / _LEFT  # on the board, and then in the opponent's hand
        heads_up = np.concatenate([pots[:, None], ties[:, None], dead], axis=1)
        flat = [pots, heads_up.reshape(HANDS, -1), (edges * opposing).reshape(HANDS, -1), kinds]
        return cls(*(each.astype(np.float32) for each in flat))


@cache
def _shipped() -> MultiwayTable:
    with np.load(DATA / "multiway.npz") as file:
        return MultiwayTable.of(**file)


def unblocked(ranges: Singles) -> Singles:
    """Range × hand: the chance that a player holds the range, when another holds the hand. It is exact.

    Take all of the range's combos, less those with either card, and the hand's own combo has gone twice.
    """
    chances: Singles = ranges @ BLOCKED @ BLOCKING.T
    chances += ranges * np.float32(1 / _OPPOSING)
    return chances


def pots_won(ranges: Singles) -> Singles:
    """Range × hand: the hand's heads-up equity, times `unblocked`."""
    return ranges @ _shipped().pots


def surplus_ranks(shapes: Singles) -> Singles:
    """Range × rank: the cards held beyond those of a random hand, for ranges that average 1."""
    return shapes @ _SURPLUS


def widths(shapes: Singles) -> Singles:
    """The share of all hands in each range that averages 1. Hands that it seldom holds hardly count."""
    return np.asarray(1 / (shapes**2 @ DEALT))


def too_narrow_to_model(opposing_widths: Singles) -> NDArray[np.bool_]:
    """Whether the model can be over a point or so out, from the `widths` of a hand's opponents along the last axis."""
    two_narrow = np.count_nonzero(opposing_widths < _NARROW, axis=-1) > 1
    return np.asarray(two_narrow | (opposing_widths < _VERY_NARROW).any(axis=-1))


def beats_exactly(shapes: Singles, opponents: Ints) -> Singles:
    """Pair × set × hand from the three-way table, for pairs of indexes into `shapes`. It is NaN with no possible deal.

    It is quick where each pair has a narrow range.
    """
    second_is_narrower = np.diff(widths(shapes)[opponents], axis=1)[:, 0] < 0
    narrower, wider = np.where(second_is_narrower[:, None], opponents[:, ::-1], opponents).T
    deals = np.empty((len(opponents), 4, HANDS))
    for index in np.unique(narrower):
        pairs = np.flatnonzero(narrower == index)
        without_traces = shapes[index] * (shapes[index] > _TRACE * shapes[index].max())
        deals[pairs] = _sets_beaten() @ tables.three_way_beside(without_traces, shapes[wider[pairs]])
    deals[second_is_narrower] = deals[second_is_narrower][:, [0, 2, 1, 3]]
    with np.errstate(invalid="ignore"):
        return np.asarray(deals / deals.sum(axis=1, keepdims=True), np.float32)


@cache
def _sets_beaten() -> Floats:
    """Set × finishing order: the chance that the second seat beats just that set of the first and third."""
    chances = np.zeros((4, len(finishing_orders(3))))
    for n, order in enumerate(finishing_orders(3)):
        for coins in permutations(range(3)):  # which settle a tie
            first, own, third = zip(order, coins, strict=True)
            chances[(own < first) + 2 * (own < third), n] += 1 / 6
    return chances


@cache
def others_of(players: int) -> Ints:
    """Player × the rest, in order."""
    seats = np.arange(players)
    return np.array([np.delete(seats, player) for player in range(players)])


class Opponents:
    """What each of the 169 hands needs to know of some ranges. Every array runs range × … × hand.

    What only a pot of three or more needs is read when it is first asked for, since most pots have two.
    """

    def __init__(self, shapes: Singles, table: MultiwayTable | None = None) -> None:
        """Read the table for range × hand `shapes`: ranges that are scaled to average 1."""
        self._shapes = shapes
        self._table = table or _shipped()
        self._per_deal = 1 / unblocked(shapes)[:, None]
        read = self._read(self._table.heads_up)
        self.equity = read[:, 0]
        self.ties = read[:, 1]
        self._dead_beside = read[:, 2:]

    @cached_property
    def ranks(self) -> Singles:
        """By rank: the cards that the range holds."""
        by_rank = (self._shapes[:, None] * _RANKS.T).reshape(-1, HANDS)
        return np.asarray(unblocked(by_rank).reshape(len(self._shapes), -1, HANDS) * self._per_deal)

    @cached_property
    def dead(self) -> Singles:
        """By rank: what one dead card adds to the equity."""
        return np.asarray(self._dead_beside + self.equity[:, None] * self.ranks / _LEFT)

    @cached_property
    def on_kinds(self) -> Singles:
        """By kind of board: the equity."""
        return np.asarray(self._read(self._table.edges) + self.equity[:, None])

    @cached_property
    def give(self) -> Singles:
        """By kind of board: its part in any change to the equity."""
        give = np.maximum(self.on_kinds * (1 - self.on_kinds), 0.01)  # a sure win or loss stays one
        return np.asarray(give / np.einsum("rzh,zh->rh", give, self._table.kinds)[:, None])

    def _read(self, by_opposing_hand: Singles) -> Singles:
        read = (self._shapes @ by_opposing_hand).reshape(len(self._shapes), -1, HANDS)
        read *= self._per_deal
        return np.asarray(read)

    def equities(self, ranges: Ints, folded: Singles) -> Singles:
        """Showdown × player × opponent × hand: the heads-up equity, once everyone else's cards are out of the deck.

        `ranges` is showdown × player, and `folded` is showdown × rank: the `surplus_ranks` of those who folded. In the
        sums, t is a showdown, j the opponent, f a third player, r a rank and h a hand.
        """
        equity = self.equity[ranges]
        dead = self.dead[ranges]
        players = ranges.shape[1]
        by_folded = np.einsum("tjrh,trh->tjh", dead, folded[:, :, None] * _LEFT_FOR_FOLDED)
        if players == 2:
            return np.asarray((equity + by_folded)[:, None].repeat(2, axis=1))
        ranks = self.ranks[ranges]
        # Two ranges' product of these is the chance that they would hold the very same combo.
        likeness = self._shapes[ranges] * np.sqrt(DEALT / COMBOS)
        # The chance that j and f do not want the same card.
        apart = 1 - np.einsum("tjrh,tfrh->tjfh", ranks / _LEFT, ranks) + (likeness @ likeness.mT)[..., None]
        by_other = np.einsum("tjrh,tfrh->tjfh", dead, ranks) / np.maximum(apart, 0.1)
        by_other[:, range(players), range(players)] = 0
        with_all_dead = equity + by_folded + by_other.sum(axis=2)
        # The player's own range is among those, but the hand has already been taken out of the deck.
        return np.asarray(with_all_dead[:, None] - by_other.swapaxes(1, 2))

    def beats(self, ranges: Ints, equities: Singles) -> Singles:
        """Showdown × player × set × hand. Bit n of a set says whether the player beats the nth of the others."""
        count, players = ranges.shape
        others = others_of(players)
        wins = equities[:, np.arange(players)[:, None], others]
        if players == 2:
            return np.concatenate([1 - wins, wins], axis=2)
        on_kinds = self.on_kinds[ranges]
        give = self.give[ranges]
        wins = on_kinds[:, others] + give[:, others] * (wins - self.equity[ranges[:, others]])[:, :, :, None]
        np.clip(wins, -0.05, 1.05, out=wins)  # which only very narrow ranges exceed
        chances = np.empty((count, players, 1 << (players - 1), *wins.shape[3:]), np.float32)
        chances[:, :, 0] = self._table.kinds
        for n in range(players - 1):
            lost = chances[:, :, : 1 << n]
            won = chances[:, :, 1 << n : 2 << n]
            np.multiply(lost, wins[:, :, n, None], out=won)
            lost -= won
        return np.asarray(chances.sum(axis=3))
