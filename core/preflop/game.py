"""Everything that a solution depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..basics.arrays import Singles
from ..basics.errors import InputError
from ..cards.deck import HANDS
from ..cards.ranges import Range
from ..hands.actions import Action
from ..hands.rake import NO_RAKE, Rake
from ..hands.state import HandState
from ..spots.spot import Spot
from ..valuation.bounties import TableBounties
from ..valuation.models import EquityModel, PowerUtility, model_for, model_names
from ..valuation.stakes import check_rake
from .kinds import Kind
from .menu import Line, Menu
from .sizes import ALL_IN_ONLY, Sizes


@dataclass(frozen=True)
class HandRows:
    """Rows of 169 numbers, kept as bytes so that equal games are equal."""

    data: bytes

    @classmethod
    def of(cls, rows: ArrayLike) -> Self:
        """From an array whose last axis is the 169 hands."""
        return cls(np.asarray(rows, np.float32).tobytes())

    @property
    def rows(self) -> Singles:
        """The numbers as a read-only array, row × hand."""
        return np.frombuffer(self.data, np.float32).reshape(-1, HANDS)


@dataclass(frozen=True)
class Lock:
    """How often each hand takes one option, counted from 0, of the decision after `line`."""

    line: Line
    option: int
    hands: HandRows


@dataclass(frozen=True)
class Game:
    """The whole hand, or the part of it that follows `line` when the seats hold `ranges`."""

    spot: Spot
    menu: Menu
    rake: Rake = NO_RAKE
    locks: tuple[Lock, ...] = ()
    best_response: bool = False
    line: Line = ()
    ranges: HandRows | None = None
    # Where these are set, the first decision has one option, and they are what the best of its others was worth, in big
    # blinds. It is taken by the hands in `taken`, and by any that gain by it; or with none, by those that lose least.
    other_values: HandRows | None = None
    taken: HandRows | None = None
    # If set, what follows a fold at the first decision is only sketched, since only that fold's value is wanted.
    sketches_fold: bool = False
    utility: PowerUtility | None = None  # which then values the endings, in place of the spot's prizes
    kinds: tuple[tuple[int, Kind], ...] = ()  # seats that are assumed not to play the equilibrium
    replier: int | None = None  # the one seat, not among those, that makes its best reply to them
    usual_ranges: HandRows | None = None  # what `ranges` would be if no seat were a kind

    @classmethod
    def of(cls, spot: Spot, sizes: Sizes, rake: Rake = NO_RAKE, *, has_reads: bool = False) -> Self:
        """The hand from the moment that the blinds are posted.

        With no blinds nobody should enter, so only reads make a game. It is then push or fold, and values are counted
        in hundredths of the largest stack.
        """
        spot = Spot.checked(spot)
        big = spot.blinds.big if spot.blinds else 0
        if not big and not has_reads:
            raise InputError("Solving a hand needs blinds to play for, and this spot has none. Enter the blinds.")
        if len(spot.seating.acting_order) < 2:
            raise InputError("Only one player at the table has chips. Give another some.")
        check_rake(spot, rake)
        spot = spot.before_the_deal()
        assert spot.replay.state
        unit = big or max(player.stack for player in spot.players) / 100
        return cls(spot, Menu(spot.replay.state, unit, sizes if big else ALL_IN_ONLY), rake)

    def with_actions_of(self, spot: Spot) -> Self:
        """A copy in which the spot's own actions are options, at their real sizes."""
        if spot.replay.state is None:
            raise InputError("The actions are in no possible order, so they lead to no decision. Clear them.")
        return replace(self, menu=self.menu.with_line(spot.replay.state.history))

    def with_lock(self, line: Line, action: Action, hands: Range) -> Self:
        """A copy in which these hands take an action after a line. Suits are averaged over each hand."""
        hands = Range.checked(hands)
        state = self.menu.state_after(line)
        option = self.menu.option_index(state, action)
        if option is None or not self.menu.offers(line):
            raise InputError("That is not among the options that are solved. Add it to the menu.")
        others = [lock for lock in self.locks if (lock.line, lock.option) != (line, option)]
        locked_here = 1 + sum(lock.line == line for lock in others)
        if locked_here == len(self.menu.options(state)):
            raise InputError("One option of a decision must stay unlocked, to take the hands that are left.")
        return replace(self, locks=(*others, Lock(line, option, HandRows.of(hands.frequencies))))

    def with_kinds(self, kinds: Mapping[int, Kind], replier: int | None) -> Self:
        """A copy in which some seats play as kinds of opponent, and `replier` makes the best reply to them.

        Kinds that make no difference here are left out, and a seat that is a kind does not reply.
        A kind departs from an equilibrium, so any locks are then solved around.
        """
        seated = ((seat, kinds[seat]) for seat in sorted(kinds) if seat in self.menu.start.order)
        active = {seat: kind for seat, kind in seated if kind.applies_at(self.spot)}
        if not active:
            return self.without_kinds()
        replier = None if replier in active else replier
        return replace(self, kinds=tuple(active.items()), replier=replier, best_response=False)

    def without_kinds(self) -> Self:
        """The game with every seat a solver."""
        return replace(self, kinds=(), replier=None, ranges=self.usual_ranges or self.ranges, usual_ranges=None)

    @property
    def model(self) -> EquityModel:
        """The equity model that values the endings."""
        # A guess at their number from the table's size lets a model that would be too slow refuse at once.
        players = len(self.spot.seating.acting_order)
        endings = round(min(players**3.5, 100 * players)) * (1 if self.menu.sizes == ALL_IN_ONLY else 4)
        return self.utility or model_for(self.spot, endings)

    def depth(self, state: HandState) -> float:
        """The second largest stack that has not folded, in big blinds."""
        largest_two = sorted(self.spot.stacks[state.betting.live])[-2:]
        return float(largest_two[0] / self.menu.big_blind)

    @cached_property
    def start(self) -> HandState:
        """The hand after `line`."""
        return self.menu.state_after(self.line)

    @cached_property
    def held(self) -> Singles:
        """Seat × hand: the ranges at the start. Each row averages 1."""
        return self.ranges.rows if self.ranges else np.ones((self.spot.seats, HANDS), np.float32)

    @cached_property
    def big_blind_value(self) -> float:
        """What a big blind is worth in the model's unit.

        That is its chips, its share of the money that is still played for, or the utility it adds to an average stack.
        """
        spot = self.spot
        if self.utility:
            return self.menu.big_blind * self.utility.slope(float(spot.stacks.sum()) / spot.players_left)
        if model_names(spot) == ("chips",):
            return self.menu.big_blind
        prizes = np.zeros(spot.players_left)
        prizes[: len(spot.prizes)] = spot.prizes[: spot.players_left]
        contested = float((prizes - prizes.min()).sum()) + TableBounties.of(spot).pool
        return self.menu.big_blind * (contested or float(prizes.sum()) or 1) / float(spot.stacks.sum())
