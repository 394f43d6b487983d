"""The event and the stage, in the sidebar."""

import math
from dataclasses import dataclass

import streamlit as st

from core import InputError
from core.analysis.bounties.buy_in import read_buy_in
from core.analysis.bounties.event import QUATTRO_SHARE, Event
from core.analysis.bounties.mystery import Envelopes
from core.analysis.payouts.typical import usual_places
from core.basics.limits import MAX_PLAYERS
from core.basics.numbers import read_count
from pages.ui import charts, widgets, workspace
from pages.ui.editor.bounties import buy_in_and_entries
from pages.ui.formatting import Money
from pages.ui.glossary import explain
from pages.ui.line_chart import LineChart, players_left_axis
from pages.ui.settings import BountyPoolsSettings

NAMES = {"standard": "Standard", "progressive": "Progressive", "mystery": "Mystery", "super": "Super"}
COLOURS = {"standard": charts.ORANGE, "progressive": charts.BLUE, "mystery": charts.PURPLE, "super": charts.GREEN}
_OPENING_SHARE = 0.1


@dataclass(frozen=True)
class Stage:
    """The same event in each format, and the players left that the readout is for."""

    events: dict[str, Event]
    left: int
    money: Money

    @property
    def entries(self) -> int:
        """The size of the field."""
        return self.events["standard"].entries

    def envelopes(self, settings: BountyPoolsSettings) -> Envelopes:
        """The table that was typed, or else a generated one."""
        event = self.events["mystery"]
        if settings.envelopes:
            return Envelopes.read(settings.envelopes, event.collected, event.begins_at)
        return Envelopes.generate(event.collected, event.begins_at, settings.top_envelope)

    def pools(self, settings: BountyPoolsSettings) -> dict[str, float]:
        """What each format is expected to hold. The mystery pool is NaN while its envelopes cannot be read."""
        pools = {kind: event.pool_at(self.left) for kind, event in self.events.items()}
        try:
            pools["mystery"] = self.envelopes(settings).expected_pool(self.left)
        except InputError:
            pools["mystery"] = math.nan
        return pools

    def chart(self, settings: BountyPoolsSettings, most: int | None = None) -> LineChart:
        """Axes for the pool or the average bounty, with the stage marked."""
        title = self.money.heading("Bounty pool left" if settings.measure == "pool" else "Average bounty")
        x = players_left_axis(most or self.entries, log=settings.log_players)
        chart = LineChart(x, charts.quantity("y", title, log=settings.log_money, nice=not settings.log_money))
        if self.left <= (most or self.entries):
            chart.mark(self.left, f"{self.left:,} left")
        return chart


def show(settings: BountyPoolsSettings) -> None:
    """Draw the inputs."""
    with st.sidebar:
        with st.expander("The event", expanded=True, icon=":material/trophy:"):
            buy_in_and_entries(settings)
            widgets.amount(settings, "players_left", "Players left", placeholder="A tenth of the field")
            widgets.share(settings, "share_paid", "Paid from the regular pool", least=1)
        with st.expander("The formats", expanded=True, icon=":material/target:"):
            widgets.share(settings, "cash_share", "Progressive: paid in cash", help=explain("Cash share"))
            widgets.share(
                settings, "mystery_start", "Mystery: field left at the start", least=1, help=explain("Mystery bounty")
            )
            widgets.share(
                settings, "super_start", "Super: field left at the start", least=1, help=explain("Super bounty")
            )
            st.button("Show a quattro bounty", on_click=_quattro)
    widgets.sidebar_button("Edit the event and the stage")


def read(settings: BountyPoolsSettings) -> Stage:
    """The event that was typed."""
    buy_in = read_buy_in(settings.buy_in)
    entries = read_count(settings.entries, "The number of entries", least=2, most=MAX_PLAYERS)
    opening = max(2, usual_places(entries, _OPENING_SHARE))
    left = read_count(settings.players_left, "The number of players left", least=1, blank=opening)
    starts = {"mystery": settings.mystery_start, "super": settings.super_start}
    events = {
        kind: Event(
            buy_in,
            entries,
            kind,
            settings.cash_share if kind == "progressive" else 1.0,
            max(2, usual_places(entries, starts[kind])) if kind in starts else None,
            settings.share_paid,
        )
        for kind in NAMES
    }
    events["standard"].check_stage(left)
    return Stage(events, left, Money.up_to(buy_in.bounty, buy_in.currency))


def axis_controls(settings: BountyPoolsSettings) -> None:
    """What the pool charts plot, and on which scales."""
    widgets.switch(settings, "measure", "Chart shows", {"pool": "Pool left", "average": "Average bounty"})
    st.toggle("Log players", **widgets.bind(settings, "log_players"))
    st.toggle("Log money", **widgets.bind(settings, "log_money"))


def simulation_controls(settings: BountyPoolsSettings) -> None:
    """How simulated players are knocked out."""
    how = (
        "By chips: two players at random flip a coin for the smaller stack, so only a covering stack eliminates. "
        "At random: the loser of the flip is out, whatever the stacks."
    )
    widgets.switch(settings, "knockouts", "Knockouts decided", {"chips": "By chips", "random": "At random"}, help=how)


def _quattro() -> None:
    settings = workspace.edit().settings(BountyPoolsSettings)
    settings.super_start, settings.view = QUATTRO_SHARE, "formats"
    settings.formats = tuple(dict.fromkeys([*settings.formats, "super"]))
