"""Each player's value against their share of the chips."""

import numpy as np

from core import Spot
from core.analysis.standings import Standings
from pages.ui import charts
from pages.ui.downloads import Column, shares, show_table
from pages.ui.formatting import Money, chips
from pages.ui.glossary import explain
from pages.ui.messages import say

_MOST_BARS = 18
_LOCKED, _CONTESTED, _BY_CHIPS = "Locked up", "Still to play for", "If chips were money"


def show(spot: Spot, standings: Standings) -> None:
    """Bars for a table, a curve for a field, and the figures."""
    money = Money.of(spot)
    if len(spot.stacks) <= _MOST_BARS:
        say("Each bar is a stack’s value. The mark is what it would be if prizes were simply split by chips.")
        _bars(spot, standings, money)
    else:
        say("What any stack in this field is worth, against a simple split by chips. Dots are this table.")
        _curve(spot, standings, money)
    _table(spot, standings, money)


def all_names(spot: Spot) -> list[str]:
    """A name for every stack, including those assumed from a summary."""
    return [*spot.names, *(f"Assumed stack {n:,}" for n in range(1, len(spot.stacks) - len(spot.names) + 1))]


def _bars(spot: Spot, standings: Standings, money: Money) -> None:
    names = all_names(spot)
    y = charts.category("name", [names[index] for index in np.argsort(-spot.stacks, kind="stable")])
    x = charts.quantity("amount", money.heading("Value"))
    colour = charts.colours({_LOCKED: charts.GREY, _CONTESTED: charts.BLUE, _BY_CHIPS: charts.ORANGE})
    tooltip = charts.tips(name="Player", value="ICM value", locked=_LOCKED, by_chips=_BY_CHIPS)
    about = {
        "name": names,
        "value": [money(value) for value in standings.value],
        "locked": [money(value) for value in standings.locked],
        "by_chips": [money(value) for value in standings.by_chips],
    }
    bars = charts.joined(
        charts.rows(**about, series=_LOCKED, start=0, amount=standings.locked),
        charts.rows(**about, series=_CONTESTED, start=standings.locked, amount=standings.value),
    )
    marks = charts.rows(**about, series=_BY_CHIPS, amount=standings.by_chips)
    layers = [
        charts.layer(
            bars,
            {"type": "bar", "height": {"band": 0.72}},
            x=x,
            x2={"field": "start"},
            y=y,
            color=colour,
            tooltip=tooltip,
        ),
        charts.layer(marks, {"type": "tick", "thickness": 4, "opacity": 1}, x=x, y=y, color=colour, tooltip=tooltip),
    ]
    charts.show(layers, 30 * len(names) + 110, "Each player’s value beside their share of the chips")


def _curve(spot: Spot, standings: Standings, money: Money) -> None:
    # A few huge stacks would squeeze everyone else into a corner.
    widest = max(np.quantile(spot.stacks, 0.99), spot.stacks[: spot.seats].max())
    visible = np.flatnonzero(spot.stacks <= widest)
    sample, seats = visible[charts.thinned(spot.stacks[visible])], np.arange(spot.seats)
    x, y = charts.quantity("stack", "Stack (chips)", "~s"), charts.quantity("amount", money.heading("Value"))
    lines = charts.joined(
        charts.rows(series="ICM value", stack=spot.stacks[sample], amount=standings.value[sample]),
        charts.rows(series=_BY_CHIPS, stack=spot.stacks[sample], amount=standings.by_chips[sample]),
        charts.rows(series=_LOCKED, stack=spot.stacks[sample], amount=standings.next_prize),
    )
    table = charts.rows(
        name=spot.names[: spot.seats],
        stack=spot.stacks[seats],
        amount=standings.value[seats],
        chips=[chips(stack) for stack in spot.stacks[seats]],
        value=[money(value) for value in standings.value[seats]],
    )
    colour = charts.colours({"ICM value": charts.BLUE, _BY_CHIPS: charts.ORANGE, _LOCKED: charts.GREY})
    dot = {"type": "circle", "size": 90, "opacity": 1, "color": charts.BLUE}
    layers = [
        charts.layer(lines, {"type": "line", "strokeWidth": 2.5}, x=x, y=y, color=colour),
        charts.layer(table, dot, x=x, y=y, tooltip=charts.tips(name="Player", chips="Stack", value="ICM value")),
    ]
    charts.show(layers, 380, "Value against stack across the field")


def _table(spot: Spot, standings: Standings, money: Money) -> None:
    listed = slice(len(spot.names))
    decimals = 1 if spot.players_left <= 50 else 3
    columns = {
        "Player": Column(spot.names),
        "Stack": Column(spot.stacks[listed], 2 if np.any(spot.stacks[listed] % 1) else 0, explain("Stack")),
        money.heading("ICM value"): Column(standings.value[listed], money.decimals, explain("ICM")),
        "Chip share (%)": shares(standings.chip_share[listed], decimals, explain("Chip share")),
        "Prize share (%)": shares(standings.value_share[listed], decimals, "The value, as a share of the prizes left."),
        money.heading("Locked up"): Column(standings.locked[listed], money.decimals, explain("Locked up")),
        money.heading("Against chips"): Column(
            standings.over_chips[listed], money.decimals, "The value, less a simple split by chips.", signed=True
        ),
    }
    if standings.bounty_share.any():
        columns[money.heading("Bounty share")] = Column(
            standings.bounty_share[listed], money.decimals, "The bounty money left, split by chips."
        )
    show_table(columns, "icm-values")
