"""The three usual deals, side by side."""

import numpy as np
import streamlit as st

from core import InputError, Spot, deal
from core.analysis.deals import Deal
from core.basics.figures import exact, ordinal
from core.basics.numbers import read_amount
from pages.ui import charts, printing, widgets
from pages.ui.downloads import Column, file_button, show_table
from pages.ui.formatting import Money, chips
from pages.ui.glossary import TERMS, explain
from pages.ui.messages import bold, plain, say, warn
from pages.ui.settings import IcmSettings

_TITLES = {"icm": "ICM", "chip_chop": "Chip chop", "even": "Even chop"}
_COLOURS = dict(zip(_TITLES.values(), (charts.BLUE, charts.ORANGE, charts.GREY), strict=True))
_MOST_CHARTED, _MOST_PRINTED = 12, 500


def show(spot: Spot, settings: IcmSettings) -> None:
    """Amounts that add up exactly, and a sheet to sign."""
    if spot.field:
        raise InputError(
            f"A deal needs everyone’s real stack, and {spot.field.players:,} here are only assumed. "
            "List every player, and clear “Players left” under Other tables."
        )
    with widgets.row():
        options = {"placeholder": "0", "width": 170, "help": explain("Left to play for")}
        widgets.amount(settings, "left_to_play", "Left to play for", **options)
        rounding = "Amounts are multiples of this and still add up exactly. Any odd remainder goes to one player."
        widgets.amount(settings, "deal_unit", "Round to", placeholder="0.01", width=170, help=rounding)
    left = read_amount(settings.left_to_play, "The money left to play for", blank=0)
    unit = read_amount(settings.deal_unit, "The rounding unit", blank=0.01)
    deals = {
        title: deal(spot.stacks, spot.prizes, method=method, left_to_play=left, unit=unit)
        for method, title in _TITLES.items()
    }
    money = Money(spot.currency.strip(), _decimals(deals))
    order = np.argsort(-spot.stacks, kind="stable")

    leader = order[0]
    say(
        f"Of {bold(money.round(deals['ICM'].total))} shared now, {bold(spot.names[leader])} takes "
        f"{bold(money(deals['ICM'].amounts[leader]))} by ICM, {plain(money(deals['Chip chop'].amounts[leader]))} by "
        f"chip chop and {plain(money(deals['Even chop'].amounts[leader]))} by an even chop. "
        + (f"The winner later takes {plain(money.round(left))} more." if left else "")
    )
    flags = _flags(spot, deals)
    warn(flags)
    columns = {
        "Player": Column([spot.names[player] for player in order]),
        "Stack": Column(spot.stacks[order], 2 if np.any(spot.stacks % 1) else 0),
    }
    for title, result in deals.items():
        columns[money.heading(title)] = Column(result.amounts[order], money.decimals, explain(title))
    show_table(columns, "deals")
    if len(order) <= _MOST_PRINTED:
        with st.container(horizontal=True):
            html = sheet(spot, deals, money, unit, flags)
            printing.print_button(html)
            file_button("Printable sheet", html, "deal.html", "text/html")
    if len(order) <= _MOST_CHARTED:
        _chart(spot, deals, money, [spot.names[player] for player in order])


def sheet(spot: Spot, deals: dict[str, Deal], money: Money, unit: float, flags: list[str]) -> str:
    """The page that the players sign."""
    total, left = deals["ICM"].total, deals["ICM"].left_to_play
    rows = [
        [spot.names[n], chips(spot.stacks[n]), *(money(result.amounts[n]) for result in deals.values()), ""]
        for n in np.argsort(-spot.stacks, kind="stable")
    ]
    rows.append(["Total", chips(spot.stacks.sum()), *[money(total)] * len(deals), ""])
    prizes = spot.prizes[: len(spot.stacks)]
    ladder = ", ".join(f"{ordinal(place)} {money.round(prize)}" for place, prize in enumerate(prizes, start=1))
    notes = [
        "Agreed method:   " + "     ".join(f"☐ {title}" for title in deals),
        f"Prizes before the deal: {ladder}.",
        f"Amounts are rounded to {money.round(unit)} and add up exactly, so equal shares can differ by that much. "
        "Any odd remainder goes to the player whom rounding cost the most.",
        *flags,
        *(f"{title}: {TERMS[title]}" for title in deals),
        "Bounties are not part of this deal.",
    ]
    intro = f"{money.round(total)} is shared now." + f" {money.round(left)} is left for the winner." * (left > 0)
    return printing.sheet("Deal sheet", intro, ["Player", "Stack", *deals, "Signature"], rows, notes)


def _decimals(deals: dict[str, Deal]) -> int:
    """Enough to show every amount exactly, so that the figures shown add up."""
    amounts = np.unique(np.concatenate([result.amounts for result in deals.values()]))
    needed = max(-int(exact(amount).normalize().as_tuple().exponent) for amount in amounts)
    return 0 if needed <= 0 else min(max(needed, 2), 6)


def _flags(spot: Spot, deals: dict[str, Deal]) -> list[str]:
    flags = []
    for title, result in deals.items():
        for players, fault in (
            (result.above_first_prize, "could end up with more than first prize"),
            (result.below_next_prize, "would get less than the next prize due; round to a smaller unit"),
        ):
            if players:
                names = ", ".join(spot.names[player] for player in players[:4]) + " and others" * (len(players) > 4)
                flags.append(f"{title}: {names} {fault}.")
    return flags


def _chart(spot: Spot, deals: dict[str, Deal], money: Money, order: list[str]) -> None:
    data = charts.joined(
        *(
            charts.rows(series=title, name=spot.names, amount=result.amounts, text=list(map(money, result.amounts)))
            for title, result in deals.items()
        )
    )
    bars = charts.layer(
        data,
        "bar",
        x=charts.quantity("amount", money.heading("Paid now")),
        y=charts.category("name", order),
        yOffset={"field": "series", "sort": list(deals)},
        color=charts.colours(_COLOURS),
        tooltip=charts.tips(name="Player", series="Deal", text="Paid now"),
    )
    charts.show([bars], 42 * len(order) + 110, "What each deal pays each player")
