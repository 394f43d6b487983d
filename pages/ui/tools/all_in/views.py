"""The all-in page's tabs: the decision as a tree, every hand, and how far a read can be off."""

from html import escape

import numpy as np

from core import Spot
from core.analysis.all_in import decision as decisions
from core.analysis.all_in.decision import MODELS
from core.analysis.all_in.tree import Branch, branches, merged
from core.cards.deck import HAND_NAMES
from pages.ui.reports import charts
from pages.ui.reports.blocks import Block, Column, Columns, Download, Html, Notice, Table, Text, shares
from pages.ui.reports.formatting import Money, brief, percent
from pages.ui.reports.hand_grids import HandGrid
from pages.ui.reports.line_chart import LineChart
from pages.ui.reports.markup import bold
from pages.ui.reports.report import Section
from services.jobs import Job

from ..common.solving import unit
from .question import Asked
from .report import Verdict, chosen_model, gamma, verdict
from .settings import AllInSettings

_NEEDS_RANGES = Section(
    blocks=[Notice("A typed equity is the same for every hand. On the Ranges tab, give the opponents ranges.", "info")]
)
_RESULTS = {"win": "Win", "tie": "Tie for the best hand", "side_pot": "Beaten, but not last alone", "lose": "Lose"}
_MOST_SEPARATE = 3
_sensitivity = Job(decisions.sensitivity, "Trying each range…", slow=True)


def tree(spot: Spot, settings: AllInSettings) -> Section:
    """Fold against entering. Where many pairs could call, they share a branch; the download has each."""
    found = verdict(spot, settings)
    model, hand, verb, pushes = found.decision.game.full_model, found.asked.hand, found.verb, found.asked.now.is_push
    money, (enter, fold), every = unit(spot, model), found.decision.values(model), branches(found.decision, hand, model)
    against = [" and ".join(spot.names[seat] for seat in branch.opponents) for branch in every]
    groups = [(f"{'Called by' if pushes else 'Against'} {who}", each) for who, each in zip(against, every, strict=True)]
    if len(three_way := [branch for branch in every if len(branch.opponents) == 2]) > _MOST_SEPARATE:
        together = Branch(three_way[0].opponents, merged([leaf for branch in three_way for leaf in branch.leaves]))
        groups = [*groups[: -len(three_way)], ("Against two opponents", together)]
    opened = sum(bool(branch.opponents) for _, branch in groups) <= 2
    html = (
        '<div class="decision-tree"><div class="line head"><span></span><span>Chance</span><span>Value</span></div>'
        f'<div class="choice">{_line("Fold", None, fold, money, "icm_fold")}</div>'
        f'<div class="choice">{_line(verb.capitalize(), None, enter[hand], money)}</div>'
        f'<div class="below">{"".join(_branch(*group, found, money, opened) for group in groups)}</div></div>'
    )
    caption = (
        f"The value of {verb}ing is each chance times its value, added up. Open a branch for its results, and hover "
        "for OpenHoldem’s name for each. Whoever enters is all-in, up to three players. "
        + ("After a fold, the rest fold to the last player." if pushes else "After a fold, others may still call.")
    )
    leaves = [(who, leaf) for who, branch in zip(against, every, strict=True) for leaf in branch.leaves]
    rows = [
        ("Fold", "", "", 100.0, fold),
        *((verb.capitalize(), w, e.result, 100 * e.chance, e.value) for w, e in leaves),
    ]
    table = dict(zip(("Choice", "Against", "Result", "Chance (%)", "Value"), zip(*rows, strict=True), strict=True))
    return Section(blocks=[Html(html), Text(caption, "caption"), Download("decision-tree", table)])


def every_hand(spot: Spot, settings: AllInSettings) -> Section:
    """The grid under one model, with the hands marked on which it disagrees with another."""
    found, model = verdict(spot, settings), chosen_model(spot, settings)
    if found.reads is None:
        return _NEEDS_RANGES
    decision, money, curve = found.decision, unit(spot, model), gamma(spot, settings)
    gains = {name: decision.gains(name, curve) for name in decision.game.models}
    ranges = {name: decision.profitable(name, curve) for name in gains}
    rival = "chips" if model != "chips" else decision.game.full_model
    changed = np.flatnonzero((gains[model] > 0) != (gains[rival] > 0)).tolist()
    grid = HandGrid.of_values(
        f"Each hand’s gain from {found.verb}ing",
        gains[model],
        notes=[*map(brief, gains[model])],
        tips=[f"{name}: {money(gain, signed=True)}" for name, gain in zip(HAND_NAMES, gains[model], strict=True)],
        marked=changed,
        chosen=found.asked.hand,
        hook="hand",
    )
    caption = (
        f"Blue gains over folding and orange loses, in {money.currency or 'money'}. Click a hand to study it."
        + f" A corner marks the {len(changed)} hands where {MODELS[rival]} gives the other answer." * (rival != model)
    )
    words: list[Block] = [
        Text(f"**{found.verb.capitalize()} {percent(ranges[model].share)} of hands**"),
        Text(str(ranges[model]) or "No hand", "code"),
        Text(caption, "caption"),
        Download("hand-gains", {"Hand": HAND_NAMES, **{f"Gain: {MODELS[name]}": gains[name] for name in gains}}),
    ]
    columns = {
        "Valued by": Column([MODELS[name] for name in ranges]),
        "Hands (%)": shares([hands.share for hands in ranges.values()]),
        "Profitable range": Column([*map(str, ranges.values())]),
    }
    return Section(blocks=[Columns((5, 2), ([grid], words)), Table("profitable-ranges", columns)])


def varied(question: Asked, settings: AllInSettings) -> list[int]:
    """The opponents whose range can vary, the chosen one first."""
    now = question.now
    choosing = [*now.shovers, *(seat for seat in now.to_act if now.betting.behind(seat) and len(now.shovers) < 2)]
    return sorted(choosing, key=lambda seat: (seat != settings.varied, seat != question.villain))


def sensitivity(spot: Spot, settings: AllInSettings) -> Section:
    """One opponent's range varies, and the others hold still."""
    found, model = verdict(spot, settings), chosen_model(spot, settings)
    if found.reads is None:
        return _NEEDS_RANGES
    if not (choosing := varied(found.asked, settings)):
        return Section(blocks=[Notice("No opponent has a choice here, so there is no range to vary.", "info")])
    seat, shoves = choosing[0], choosing[0] in found.asked.now.shovers
    curve = _sensitivity(found.decision.game, found.reads, found.asked.hand, seat, gamma(spot, settings))
    gains, crossings = curve.gains[model], curve.break_evens(model)
    name, does = bold(spot.names[seat]), "goes all-in" if shoves else "calls"
    action = f"{found.verb.capitalize()}ing {HAND_NAMES[found.asked.hand]}"
    said = f"{action} {'gains' if np.nanmax(gains) > 0 else 'gains nothing'} whatever {name} {does} with."
    x = charts.quantity("x", "Opponent’s range, as the top share of hands", ".0%", domain=[0, 1])
    y = charts.quantity("y", unit(spot, model).heading("Gain over folding"))
    lines = LineChart(x, y, x_format=".1%", y_format=",.4~f")
    lines.line("Folding", curve.widths, 0.0, charts.GREY, dashed=True)
    lines.line(action, curve.widths, gains, charts.BLUE)
    if crossings:
        widths = " or ".join(f"**{percent(width, 0)}**" for width in crossings)
        tighter = "gains" if gains[~np.isnan(gains)][0] > 0 else "loses"
        said = f"{action} breaks even when {name} {does} with the top {widths}. Against a tighter range it {tighter}."
        lines.dots("Break-even", crossings, [0.0] * len(crossings), charts.ORANGE, size=130)
    lines.mark((found.reads.holds if shoves else found.reads.calls)[seat].share, "Width now")
    table = {"Range (%)": 100 * curve.widths, **{f"Gain: {MODELS[each]}": curve.gains[each] for each in curve.gains}}
    chart = lines.chart("The gain over folding against the width of the opponent’s range")
    return Section(said, [chart, Download("sensitivity", table)])


def _branch(label: str, branch: Branch, found: Verdict, money: Money, opened: bool) -> str:
    if not branch.opponents:
        return (
            f'<div class="closed">{_line("Everyone folds", branch.chance, branch.value, money, "icm_alliwin0")}</div>'
        )
    symbol = f"icm_alli{{}}{len(branch.opponents)}" if found.asked.now.is_push else "icm_call{}"
    leaves = (
        _line(_RESULTS[e.result], e.chance, e.value, money, symbol.format(e.result) * (e.result in ("win", "lose")))
        for e in branch.leaves
    )
    return (
        f"<details{' open' * opened}><summary>{_line(label, branch.chance, branch.value, money)}</summary>"
        f'<div class="below">{"".join(leaves)}</div></details>'
    )


def _line(label: str, chance: float | None, value: float, money: Money, symbol: str = "") -> str:
    title = f' title="OpenHoldem: {symbol}"' if symbol else ""
    shown = "" if chance is None else percent(chance, 1 if chance >= 0.01 else 2)
    return (
        f'<div class="line"{title}><span>{escape(label)}</span>'
        f'<span class="chance" style="--chance:{100 * (chance or 0):.1f}%">{shown}</span>'
        f"<span>{escape(money(value))}</span></div>"
    )
