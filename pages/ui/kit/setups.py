"""Tournament set-ups: the common ones, and those that a visitor has kept."""

from collections.abc import Mapping

import streamlit as st
from pydantic import Field

from core import InputError
from core.basics.doubts import Doubts
from core.basics.limits import MAX_CURRENCY_LENGTH, MAX_PLAYERS, MAX_TYPED_LADDER
from core.basics.numbers import read_amount, read_count, read_share
from core.readers.detect import payouts_in
from core.readers.forms.model_form import ModelForm
from core.readers.forms.spot_form import PERCENT, SpotForm
from core.readers.ladders import write_ladder
from core.review.setups import STRUCTURES, Setup
from core.review.staging import own_setup
from core.review.tournaments import Tournament
from pages.ui.reports.settings import Settings, Typed

FROM_FILE, IN_CHIPS, TYPED = "As the file shows", "No prizes: grade in chips", "Prizes that I type"
MOST_KEPT = 20


class EventForm(Settings):
    """A set-up as it was typed. It is part of a saved review."""

    structure: Typed = FROM_FILE
    prizes: str = Field(default="", max_length=MAX_TYPED_LADDER)
    pool: Typed = ""
    currency: str = Field(default="$", max_length=MAX_CURRENCY_LENGTH)
    entries: Typed = ""
    starting_stack: Typed = ""
    players_left: str = Field(default="", max_length=2_000)  # lines such as "40: 120"
    head: Typed = ""
    cash_share: Typed = "50"
    future: bool = False
    hands: Typed = ""

    def read(self, tournament: Tournament | None = None) -> Setup:
        """Or an error that names the box."""
        if self.structure == IN_CHIPS or (self.structure == FROM_FILE and not (tournament and tournament.prizes)):
            return Setup()
        structure, pool = STRUCTURES.get(self.structure), read_amount(self.pool, "The prize pool", blank=0)
        entries = (structure and structure.entries) or read_count(
            self.entries, "The number of entries", blank=0, most=MAX_PLAYERS
        )
        currency = self.currency.strip() if pool else PERCENT
        if structure:
            if not entries:
                raise InputError("Enter the number of entries, which this set-up’s prizes depend on.")
            prizes = structure.prizes(entries, pool or 100)
        elif tournament and self.structure == FROM_FILE:
            prizes, currency = own_setup(tournament).prizes, tournament.currency
        else:
            typed = payouts_in(self.prizes.encode(), Doubts())
            prizes = typed.in_money(pool) if typed.is_percent and pool else typed.tiers
            currency = currency if typed.is_percent else typed.currency or self.currency.strip()
        return Setup(
            prizes,
            currency,
            entries or None,
            read_amount(self.starting_stack, "The starting stack", blank=0) or None,
            tuple(_count_at(line) for line in self.players_left.splitlines() if line.strip()),
            read_amount(self.head, "The starting bounty", blank=0),
            read_share(self.cash_share, "The cash share"),
            ModelForm(self.future, self.hands).read(None),
        )


def kept() -> dict[str, EventForm]:
    """The visitor's own, by name. Their browser stores them."""
    own: dict[str, EventForm] = st.session_state.setdefault("kept_setups", {})
    return own


def for_a_spot() -> Mapping[str, EventForm]:
    """Those that need nothing more to give a ladder."""
    common = {name: EventForm(structure=name) for name, each in STRUCTURES.items() if each.entries}
    return common | {f"Mine: {name}": form for name, form in kept().items()}


def use_in(form: SpotForm, event: EventForm) -> str:
    """Give the spot's editor a set-up's prizes. Returns what to check."""
    setup = event.read()
    form.prizes, form.prize_unit = write_ladder(setup.prizes), "percent" if setup.currency == PERCENT else "money"
    form.currency = form.currency if setup.currency == PERCENT else setup.currency
    several = (setup.entries or 0) > 10 and not form.players_left.strip()
    return "If other tables are still playing, enter the players left under Other tables." * several


def _count_at(line: str) -> tuple[int, int]:
    hand, colon, left = line.lower().removeprefix("hand").partition(":")
    if not colon:
        raise InputError(
            "Write the players left as a hand’s number, a colon and a count, such as 40: 120. Give each its own line."
        )
    return read_count(hand, "The hand’s number", least=1), read_count(left, "The number of players left", least=2)
