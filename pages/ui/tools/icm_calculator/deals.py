"""The three usual deals, side by side and on a sheet to sign."""

from dataclasses import dataclass

import numpy as np

from core import InputError, Spot, deal
from core.analysis.deals import Deal
from core.basics.figures import exact, ordinal
from core.basics.numbers import read_amount
from pages.ui.reports import Block, Chart, Column, Money, Section, Sheet, Table, charts, chips, explain, printing
from services.jobs import Job

from .settings import IcmSettings

_TITLES = {"icm": "ICM", "chip_chop": "Chip chop", "even": "Even chop"}
_MOST_CHARTED, _MOST_PRINTED = 12, 500


@dataclass(frozen=True)
class Terms:
    """Each deal by its title. `money` has enough decimals for the figures shown to add up."""

    deals: dict[str, Deal]
    money: Money
    unit: float
    flags: list[str]


def _terms(spot: Spot, settings: IcmSettings) -> Terms:
    if spot.field:
        raise InputError(
            f"A deal needs everyone’s real stack, and {spot.field.players:,} here are only assumed. "
            "List every player, and clear “Players left” under Other tables."
        )
    left = read_amount(settings.left_to_play, "The money left to play for", blank=0)
    unit = read_amount(settings.deal_unit, "The rounding unit", blank=0.01)
    deals = {t: deal(spot.stacks, spot.prizes, method=m, left_to_play=left, unit=unit) for m, t in _TITLES.items()}
    amounts = np.unique(np.concatenate([each.amounts for each in deals.values()]))
    needed = max(-int(exact(amount).normalize().as_tuple().exponent) for amount in amounts)
    flags = [
        f"{title}: {', '.join(spot.names[n] for n in players[:4])}{' and others' * (len(players) > 4)} {fault}."
        for title, each in deals.items()
        for players, fault in (
            (each.above_first_prize, "could end up with more than first prize"),
            (each.below_next_prize, "would get less than the next prize due; round to a smaller unit"),
        )
        if players
    ]
    return Terms(deals, Money(spot.currency.strip(), 0 if needed <= 0 else min(max(needed, 2), 6)), unit, flags)


terms = Job(_terms)


def section(spot: Spot, settings: IcmSettings) -> Section:
    """Amounts that add up exactly."""
    agreed, order = terms(spot, settings), np.argsort(-spot.stacks, kind="stable")
    money, names = agreed.money, [spot.names[player] for player in order]
    paid = {title: each.amounts[order] for title, each in agreed.deals.items()}
    columns = {"Player": Column(names), "Stack": Column(spot.stacks[order], 2 if np.any(spot.stacks % 1) else 0)}
    columns |= {
        money.heading(title): Column(amounts, money.decimals, explain(title)) for title, amounts in paid.items()
    }
    blocks: list[Block] = [Table("deals", columns)]
    if len(order) <= _MOST_PRINTED:
        blocks.append(Sheet("deal", _sheet(spot, agreed)))
    if len(order) <= _MOST_CHARTED:
        x, palette = charts.quantity("x", money.heading("Paid now")), (charts.BLUE, charts.ORANGE, charts.GREY)
        bars = charts.grouped_bars(names, paid, palette, x, money)
        blocks.append(Chart("What each deal pays each player", bars, 42 * len(order) + 110))
    return Section(blocks=blocks)


def _sheet(spot: Spot, agreed: Terms) -> str:
    deals, money = agreed.deals, agreed.money
    total, left = deals["ICM"].total, deals["ICM"].left_to_play
    rows = [
        [spot.names[n], chips(spot.stacks[n]), *(money(each.amounts[n]) for each in deals.values()), ""]
        for n in np.argsort(-spot.stacks, kind="stable")
    ]
    rows.append(["Total", chips(spot.stacks.sum()), *[money(total)] * len(deals), ""])
    prizes = enumerate(spot.prizes[: len(spot.stacks)], start=1)
    notes = [
        "Agreed method:   " + "     ".join(f"☐ {title}" for title in deals),
        f"Prizes before the deal: {', '.join(f'{ordinal(place)} {money.round(prize)}' for place, prize in prizes)}.",
        f"Amounts are rounded to {money.round(agreed.unit)} and add up exactly, so equal shares can differ by that "
        "much. Any odd remainder goes to the player whom rounding cost the most.",
        *agreed.flags,
        *(f"{title}: {explain(title)}" for title in deals),
        "Bounties are not part of this deal.",
    ]
    intro = f"{money.round(total)} is shared now." + f" {money.round(left)} is left for the winner." * (left > 0)
    return printing.sheet("Deal sheet", intro, ["Player", "Stack", *deals, "Signature"], rows, notes)
