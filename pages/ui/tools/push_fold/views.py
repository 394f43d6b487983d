"""The push/fold page's tabs."""

from itertools import pairwise
from typing import Any

import numpy as np

from core import Spot
from core.cards.deck import HAND_NAMES
from core.preflop.solution import CLOSE_BIG_BLINDS, Solution
from core.preflop.stack_chart import DEPTHS, stack_chart
from core.valuation.models import MODEL_NAMES, model_names
from pages.ui.reports import charts, printing
from pages.ui.reports.blocks import (
    Block,
    Chart,
    Column,
    Columns,
    Download,
    Folded,
    Notice,
    Sheet,
    Slot,
    Table,
    Text,
    shares,
)
from pages.ui.reports.formatting import brief, chips, percent
from pages.ui.reports.glossary import explain
from pages.ui.reports.hand_grids import HandGrid, tint
from pages.ui.reports.markup import plain
from pages.ui.reports.report import Section
from services.jobs import Job

from ..common.solving import decision, unit
from .report import Study, study
from .settings import PushFoldSettings

_CAUSES = {"icm": "The prizes", "bounties": "The bounties"}
_MOST_CHANGES = 12
_LIMITS = (
    "Each seat goes all-in or folds, and at most three reach the showdown. With three or more players there can be "
    "more than one equilibrium. ICM does not see the blinds that are coming."
)
_stack_chart = Job(stack_chart, f"Solving the table at {len(DEPTHS)} depths…", slow=True)


def solved_range(spot: Spot, settings: PushFoldSettings) -> Section:
    """The grid beside its text, then every seat's value and every range."""
    chosen = study(spot, settings)
    solution, turn, money = chosen.solve(), chosen.turn, unit(spot, chosen.model)
    hands, close, turns = solution.strategy[turn], solution.close_hands(turn).tolist(), solution.tree.turns
    caption = (
        f"Blue hands {chosen.verb}, and a part-filled one is mixed. The figure is the gain over folding, in "
        f"{money.currency or 'money'}. A corner marks the {len(close)} close hands, within {CLOSE_BIG_BLINDS} big "
        "blinds’ worth either way."
    )
    margins = {"Hand": HAND_NAMES, "Played (%)": 100 * hands.frequencies, "Gain over folding": solution.gains[turn]}
    words: list[Block] = [
        Text(f"**{decision(spot, turn)}**"),
        Text(str(hands) or "No hand", "code"),
        Text(caption, "caption", explain("Mixed hand")),
        Slot("next"),
        Download("hand-margins", margins),
    ]
    ranges = [solution.strategy[each] for each in turns]
    every = {
        "Decision": Column([decision(spot, each) for each in turns]),
        "Hands (%)": shares([each.share for each in ranges]),
        "Range": Column([*map(str, ranges)]),
    }
    tables = [_values(chosen, "seat-values", {"Value after the hand": solution.values}), Table("all-ranges", every)]
    top = Columns((5, 2), ([_grid(chosen, solution, chosen.model, marked=close)], words))
    return Section(blocks=[top, Folded("Every seat’s value, and every range", tables), Text(_LIMITS, "caption")])


def by_model(spot: Spot, settings: PushFoldSettings) -> Section:
    """Each grid is marked against the one before it. The whole table is solved again under each model."""
    chosen = study(spot, settings)
    if chosen.model == "chips":
        said = "This spot is played for chips alone. Enter prizes or bounties to see how they change the range."
        return Section(blocks=[Notice(said, "info")])
    solutions = {model: chosen.solve(model) for model in model_names(spot)}
    ranges = {model: solution.strategy[chosen.turn] for model, solution in solutions.items()}
    said = f"For chips alone the {chosen.verb} would be **{percent(ranges['chips'].share)}**."
    for (_, before), (model, after) in pairwise(ranges.items()):
        change = after.share - before.share
        verb = "leave it near" if abs(change) < 0.01 else "widen it to" if change > 0 else "tighten it to"
        said += f" {_CAUSES[model]} {verb} **{percent(after.share)}**."
    grids: list[list[Block]] = [
        [
            Text(f"**{MODEL_NAMES[model]}: {percent(hands.share)}**"),
            _grid(chosen, solutions[model], model, against=before),
            Text(plain(hands) or "No hand", "caption"),
        ]
        for (model, hands), before in zip(ranges.items(), (None, *ranges.values()), strict=False)
    ]
    stopped = dict.fromkeys(
        s.warnings[0] for model, s in solutions.items() if model != chosen.model and not s.converged
    )
    table = {f"{MODEL_NAMES[model]} (%)": 100 * hands.frequencies for model, hands in ranges.items()}
    key = Text("Against the grid before it, green hands are added, and orange ones struck out are dropped.", "caption")
    file = Download("ranges-by-model", {"Hand": HAND_NAMES, **table})
    return Section(said, [Columns([1] * len(grids), grids), key, *map(Notice, stopped), file])


def adaptation(spot: Spot, settings: PushFoldSettings) -> Section:
    """How everyone adapts to the locks."""
    chosen = study(spot, settings)
    if not (locks := dict(chosen.locks)):
        return Section()
    before, after = chosen.solve(locked=False), chosen.solve()
    turns, stages = (
        [*dict.fromkeys([*locks, *after.most_changed(before, _MOST_CHANGES)])],
        {"Equilibrium": before, "With the lock": after},
    )
    labels = [decision(spot, turn) + " (locked)" * (turn in locks) for turn in turns]
    widths = {stage: [solution.strategy[turn].share for turn in turns] for stage, solution in stages.items()}
    x = charts.quantity("x", "Hands played", ".0%")
    bars = charts.grouped_bars(labels, widths, (charts.GREY, charts.BLUE), x, percent)
    chart = Chart("The ranges that change most, before and after the lock", bars, 110 + 34 * len(turns))
    values = {**{stage: each.values for stage, each in stages.items()}, "Change": after.values - before.values}
    return Section(blocks=[Text("How everyone adapts", "heading"), chart, _values(chosen, "values-with-locks", values)])


def largest_stacks(spot: Spot, settings: PushFoldSettings) -> Section:
    """The largest stack at which each hand goes all-in, on the page and as a sheet."""
    chosen, everyone = study(spot, settings), settings.chart_stacks == "everyone"
    chart = _stack_chart(spot.before_the_deal(), chosen.turn, everyone=everyone, rake=chosen.rake)
    shades, position = chart.largest / DEPTHS[-1], spot.seating.positions
    figures = [
        (f"{DEPTHS[-1]}+" if largest >= DEPTHS[-1] else f"{largest:.1f}" if largest else "–") + "*" * bool(gap)
        for largest, gap in zip(chart.largest, chart.has_gap, strict=True)
    ]
    assert spot.blinds
    depths = spot.stacks[: spot.seats] / spot.blinds.big
    others = (
        f"{position[n]} {chips(round(depths[n], 1))} bb" for n in spot.seating.acting_order if n != chosen.turn.seat
    )
    table = f"All {len(position)} seats have the same stack." if everyone else f"The others have: {', '.join(others)}."
    title, intro = (
        f"{decision(spot, chosen.turn)}: the largest stack, in big blinds",
        f"Valued by {MODEL_NAMES[chosen.model]}. {table}",
    )
    notes = [
        f"Stacks are before posting, from {DEPTHS[0]} to {DEPTHS[-1]} big blinds. A dash is a fold at all of them, and "
        f"a star means that the hand also folds at some smaller stack.{' Locks do not apply.' * bool(chosen.locks)}",
        *["At some depth the solver stopped short of its target."] * (not chart.converged),
    ]
    words: list[Block] = [
        Text(f"**{title}**"),
        Text(f"{intro} {notes[0]}", "caption"),
        *map(Notice, notes[1:]),
        Sheet("stack-chart", printing.document(title, intro, printing.hand_table(figures, list(shades)), notes)),
        Download("stack-chart", {"Hand": HAND_NAMES, "Largest stack (bb)": chart.largest}),
    ]
    grid = HandGrid(title, [tint(charts.BLUE, shade) for shade in shades], notes=figures, mode="figures")
    return Section(blocks=[Columns((5, 2), ([grid], words))])


def _grid(chosen: Study, solution: Solution, model: str, **rest: Any) -> HandGrid:
    hands, gains, money = solution.strategy[chosen.turn], solution.gains[chosen.turn], unit(chosen.spot, model)
    tips = [
        f"{name}: {chosen.verb} {percent(frequency, 0)}, {money(gain, signed=True)} over folding"
        for name, frequency, gain in zip(HAND_NAMES, hands.frequencies, gains, strict=True)
    ]
    title = f"{decision(chosen.spot, chosen.turn)}, by {MODEL_NAMES[model]}"
    return HandGrid.of_range(title, hands, notes=[*map(brief, gains)], tips=tips, **rest)


def _values(chosen: Study, name: str, values: dict[str, Any]) -> Table:
    spot, money, order = chosen.spot, unit(chosen.spot, chosen.model), np.array(chosen.spot.seating.acting_order)
    seats = {
        "Seat": Column([spot.seating.positions[n] for n in order]),
        "Player": Column([spot.names[n] for n in order]),
    }
    amounts = {money.heading(t): Column(v[order], money.decimals, signed=t == "Change") for t, v in values.items()}
    return Table(name, seats | amounts)
