"""A spot as the user types it: text that may not yet make sense, in their own units."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from ...basics.doubts import Doubts
from ...basics.errors import InputError, located
from ...basics.figures import exact, figure, quoted
from ...basics.limits import MAX_PLAYERS, MAX_SEATS
from ...basics.numbers import read_amount, read_amounts, read_count, recognise, require, write_amount
from ...hands.actions import Action, Blinds
from ...spots.parts import DEFAULT_SPREAD, FieldSummary, Player, Tier, seats_for
from ...spots.spot import Spot
from ...valuation.heads import POOLED_KINDS, Heads
from ..chip_counts import ChipCounts, all_big_blinds
from ..detect import payouts_in
from ..ladders import write_ladder
from .bounty_form import NO_BOUNTIES, BountyForm

# The currency of prizes that were given in percent with no prize pool.
PERCENT = "%"


class FormRow(NamedTuple):
    """One line of the table of players."""

    name: str
    stack: str
    bounty: str = ""


@dataclass
class SpotForm:
    """The first `seats` rows sit at the table, and the rest are elsewhere in the tournament."""

    rows: tuple[FormRow, ...] = ()
    unit: str = "chips"  # or "bb"; for the stacks and the field's chips
    seats: int | None = None
    button: int = 0
    hero: int | None = None
    hero_cards: str = ""
    small: str = ""
    big: str = ""
    ante: str = ""
    ante_type: str = "each"
    dead_small: bool = False
    ante_first: bool = False
    actions: tuple[Action, ...] = ()
    players_left: str = ""
    field_basis: str = "average"  # or "total"
    field_chips: str = ""
    spread: float = DEFAULT_SPREAD
    prizes: str = ""
    prize_unit: str = "money"  # or "percent"
    prize_pool: str = ""
    currency: str = ""
    bounties: BountyForm = field(default_factory=BountyForm)
    # Big blinds are shown rounded. While such a figure is left alone, it stands for the exact chips it came from.
    _unrounded: dict[tuple[str, float], float] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, spot: Spot, *, unit: str = "chips") -> Self:
        """The form that reads back as `spot`."""
        blinds = spot.blinds or Blinds()
        form = cls(
            unit=unit if blinds.big else "chips",
            seats=None if spot.seats == seats_for(len(spot.listed)) else spot.seats,
            button=spot.button,
            hero=spot.hero,
            hero_cards=spot.hero_cards,
            ante_type=blinds.ante_type,
            dead_small=blinds.dead_small,
            ante_first=blinds.ante_first,
            actions=spot.actions,
            prizes=write_ladder(spot.payouts),
            prize_unit="percent" if spot.currency == PERCENT else "money",
            currency="" if spot.currency == PERCENT else spot.currency,
            bounties=BountyForm.of(spot),
        )
        if spot.blinds:
            form.small, form.big, form.ante = map(write_amount, (blinds.small, blinds.big, blinds.ante))
        form.rows = tuple(_row(player, "") for player in spot.listed)
        if form.bounties.pool_left and form.bounties.format not in POOLED_KINDS:
            # An empty head would be estimated, where the spot means that there is none.
            seated = (row._replace(bounty=row.bounty or "0") for row in form.rows[: spot.seats])
            form.rows = (*seated, *form.rows[spot.seats :])
        form.show_chips(spot)
        return form

    def snapshot(self) -> Self:
        """A copy that later edits do not reach."""
        return replace(self, bounties=replace(self.bounties))

    @property
    def seated(self) -> int:
        """How many rows sit at the table."""
        return min(self.seats or seats_for(len(self.rows)), len(self.rows), MAX_SEATS)

    @property
    def in_percent(self) -> bool:
        """Whether the prizes are shares of a prize pool."""
        return self.prize_unit == "percent" or "%" in self.prizes

    def show_chips(self, spot: Spot) -> None:
        """Write the stacks and the field's chips of `spot`, in this form's unit and basis."""
        big = spot.blinds.big if spot.blinds and self.unit == "bb" else 0.0
        self._unrounded = {}
        stacks = (self._write_chips(player.stack, big) for player in spot.listed)
        self.rows = tuple(row._replace(stack=stack) for row, stack in zip(self.rows, stacks, strict=True))
        if spot.field:
            total = float(sum(exact(player.stack) for player in spot.listed) + exact(spot.field.chips))
            average = total / spot.players_left
            if float(exact(average) * spot.players_left) != total or average != round(average, 2):
                self.field_basis = "total"
            self.players_left, self.spread = write_amount(spot.players_left), spot.field.spread
            self.field_chips = self._write_chips(total if self.field_basis == "total" else average, big)

    def show_heads_as_cash(self, spot: Spot) -> None:
        """List what each of `spot`'s heads pays on a knockout, in place of the whole head."""
        if self.bounties.cash_share and self.bounties.heads_as == "whole":
            self.bounties.heads_as = "cash"
            self.rows = tuple(
                row._replace(bounty=write_amount(player.bounty * self.bounties.cash_share)) if player.bounty else row
                for row, player in zip(self.rows, spot.listed, strict=True)
            )

    def use_rows(self, rows: tuple[FormRow, ...]) -> None:
        """Take an edited table. When rows are deleted, the button and the hero stay with their players."""
        if len(rows) < len(self.rows):
            kept: list[int] = []
            for index, row in enumerate(self.rows):
                if len(kept) < len(rows) and row == rows[len(kept)]:
                    kept.append(index)
            self.button = max(sum(index <= self.button for index in kept) - 1, 0)
            self.hero = kept.index(self.hero) if self.hero is not None and self.hero in kept else None
            moves = (action for action in self.actions if action.seat in kept)
            self.actions = tuple(replace(action, seat=kept.index(action.seat)) for action in moves)
        self.rows = rows

    def use_chip_counts(self, counts: ChipCounts, unit: str, doubts: Doubts) -> None:
        """Replace the players, keeping the prizes, the blinds and the rest of the field."""
        chips, big = recognise(self.field_chips), recognise(self.big)
        if unit != self.unit and chips and big and (size := big.values[big.as_thousands]):
            amount = chips.values[chips.as_thousands]
            self.field_chips = write_amount(round(amount / size if unit == "bb" else amount * size, 6))
        self.unit, self._unrounded = unit, {}
        if unit == "chips" and big and big.values[big.as_thousands] > max(player.stack for player in counts.players):
            self.small = self.big = self.ante = ""
            doubts.warn(f"The big blind of {big.text} was more than any of these stacks, so the blinds were cleared.")
        if self.players_left.strip():
            doubts.warn(
                f"“Players left” is still {self.players_left}. Clear it under Other tables if this is everyone."
            )
        self.rows = tuple(_row(player, write_amount(player.stack)) for player in counts.players)
        self.seats, self.hero, self.hero_cards, self.actions = None, None, "", ()
        if self.bounties.format == NO_BOUNTIES and any(player.bounty for player in counts.players):
            self.bounties.choose_format("standard")

    def read(self, doubts: Doubts) -> Spot:
        """The spot that was typed, or an error that names the first thing wrong."""
        blinds = self._read_blinds()
        big = blinds.big if blinds and self.unit == "bb" else 0.0
        listed = self._read_players(big, doubts)
        seats = self.seated
        tiers, currency = self._read_prizes(doubts)
        spot = Spot(
            listed[:seats],
            button=min(self.button, seats - 1),
            hero=self.hero if self.hero is not None and self.hero < seats else None,
            hero_cards=self.hero_cards,
            blinds=blinds,
            actions=self.actions,
            others=listed[seats:],
            field=self._read_field(listed, big),
            payouts=tiers,
            currency=currency,
        )
        spot = self.bounties.apply(spot, doubts)
        if currency == PERCENT and Heads.of(spot).pool:
            raise InputError("Bounties are money, so the prizes cannot stay in percent. Enter the prize pool.")
        return spot

    def _write_chips(self, chips: float, big: float) -> str:
        if not big:
            return write_amount(chips)
        text = write_amount(round(chips / big, 2) or chips / big)
        if self._unrounded.setdefault((text, big), chips) != chips:
            text = write_amount(chips / big)
            self._unrounded[text, big] = chips
        return text

    def _to_chips(self, text: str, amount: float, big: float) -> float:
        return self._unrounded.get((text, big), float(exact(amount) * exact(big))) if big else amount

    def _read_blinds(self) -> Blinds | None:
        if not (self.small + self.big + self.ante).strip():
            return Blinds(0.5, 1) if self.unit == "bb" else None
        big = read_amount(self.big, "The big blind")
        if self.unit == "bb" and not big:
            raise InputError("The stacks are in big blinds, but the big blind is 0. Enter it, or switch to chips.")
        small = read_amount(self.small, "The small blind", blank=big / 2)
        ante = read_amount(self.ante, "The ante", blank=0)
        return Blinds(small, big, ante, self.ante_type, self.dead_small, self.ante_first)

    def _read_players(self, big: float, doubts: Doubts) -> tuple[Player, ...]:
        rows = self.rows
        if not 2 <= len(rows) <= MAX_PLAYERS:
            raise InputError(f"The list has {len(rows):,} player{'s' * (len(rows) != 1)}. Enter 2 to {MAX_PLAYERS:,}.")

        def label(index: int, what: str = "stack") -> str:
            return f"The {what} of {quoted(rows[index].name) if rows[index].name else f'player {index + 1:,}'}"

        written = [recognise(row.stack) or require(row.stack, label(index)) for index, row in enumerate(rows)]
        written = [stack.as_big_blinds() for stack in written] if big else written
        if all_big_blinds([stack for stack in written if not big or stack.unit]) and not big:
            raise InputError(f"{label(0)} is {quoted(rows[0].stack)}. Switch the stacks to big blinds.")
        stacks = read_amounts(written, label, doubts)
        given = [index for index, row in enumerate(rows) if row.bounty.strip() and self.bounties.lists_heads]
        heads = [require(rows[index].bounty, label(index, "bounty")) for index in given]
        bounties = dict(zip(given, read_amounts(heads, lambda n: label(given[n], "bounty"), doubts), strict=True))
        players = []
        for index, (row, stack) in enumerate(zip(rows, stacks, strict=True)):
            with located(f"Player {index + 1}"):
                players.append(Player(self._to_chips(row.stack, stack, big), row.name, bounties.get(index)))
        return tuple(players)

    def _read_field(self, listed: tuple[Player, ...], big: float) -> FieldSummary | None:
        known = sum(player.stack > 0 for player in listed)
        left = read_count(self.players_left, "The number of players left", most=MAX_PLAYERS, blank=known)
        if left < known:
            raise InputError(f"Players left is {left:,}, but {known:,} stacks are listed. Raise it, or clear it.")
        if left == known:
            return None
        what = "The average stack" if self.field_basis == "average" else "The total of chips in play"
        chips = exact(self._to_chips(self.field_chips, read_amount(self.field_chips, what), big))
        total = chips * left if self.field_basis == "average" else chips
        held = sum(exact(player.stack) for player in listed)
        if total <= held:
            raise InputError(
                f"{what} gives {figure(total)} chips in all, but the listed players already hold {figure(held)}. "
                f"Raise it, so that the other {left - known:,} have chips too."
            )
        return FieldSummary(left - known, float(total - held), self.spread)

    def _read_prizes(self, doubts: Doubts) -> tuple[tuple[Tier, ...], str]:
        if not self.prizes.strip():
            return (), self.currency
        with located("Prizes"):
            ladder = payouts_in(self.prizes.encode("utf-8", "replace"), doubts)
        if not ladder.is_percent and (self.prize_unit == "money" or ladder.currency):
            return ladder.tiers, ladder.currency or self.currency
        total = math.fsum(ladder.prizes)
        if total > 101:
            raise InputError(f"The prizes add up to {figure(round(total, 4))}%. Lower them, or switch to money.")
        if abs(total - 100) > 0.05:
            doubts.warn(f"The prizes add up to {figure(round(total, 4))}% of the pool, not 100%.")
        if not self.prize_pool.strip():
            return ladder.tiers, PERCENT
        return ladder.in_money(read_amount(self.prize_pool, "The prize pool")), self.currency


def _row(player: Player, stack: str) -> FormRow:
    return FormRow(player.name, stack, "" if player.bounty is None else write_amount(player.bounty))
