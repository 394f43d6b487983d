"""A review in words, figures, a chart and tables. Nothing here imports Streamlit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import Spot
from core.cards.deck import HAND_NAMES
from core.hands.actions import Action
from core.preflop.places import Place
from core.review.luck import Point
from core.review.review import Decision, Leak, leaks
from core.spots.lessons import Lesson, Question, Step
from core.spots.saved import Saved
from core.valuation.models import model_names
from pages.ui.reports import (
    COUNT,
    Chart,
    Column,
    Figure,
    LineChart,
    Money,
    Table,
    Unit,
    bold,
    charts,
    counted,
    number,
    printing,
)
from pages.ui.reports.markup import as_text
from pages.ui.tools.all_in.settings import AllInSettings
from pages.ui.tools.common import games, words
from pages.ui.tools.common.solving import unit

MOST_STEPS = 10
_LUCK = (
    "What the hero won in all-ins before the flop, less the average over every board. It needs the cards to be shown."
)
_NOISE = "Only differences beyond the solver’s own error count. From 30 to 50 big blinds, only clear ones do."


@dataclass(frozen=True)
class Told:
    """A decision in plain text."""

    before: str
    played: str
    best: str

    @classmethod
    def of(cls, decision: Decision) -> "Told":
        """Players are named by position."""
        game, state = decision.choice.game()[0], decision.choice.state
        played, best = (
            words.verb(game.menu, state, action).label if action else ""
            for action in (decision.played, decision.grade.best)
        )
        return cls(words.so_far(game.menu, state, decision.spot.seating.positions) or "First in", played, best)


def money_of(spot: Spot) -> Money:
    """Money, or chips."""
    return unit(spot, model_names(spot)[-1])


def mistakes(decisions: Sequence[Decision]) -> list[Decision]:
    """The costliest first."""
    return sorted((each for each in decisions if each.grade.mistake), key=lambda each: -each.lost)


def lead(spot: Spot, decisions: Sequence[Decision], *, finished: bool) -> str:
    """What the mistakes cost, and the biggest leak."""
    wrong, graded = mistakes(decisions), counted(sum(each.cost is not None for each in decisions), "graded decision")
    model = " Decisions are valued by the future game, and luck by ICM." * bool(spot.future_game)
    if not wrong:
        return f"**No mistakes**{' so far' * (not finished)} in {graded}.{model}"
    cost = f"**{number(sum(each.cost or 0 for each in wrong))} bb**"
    if model_names(spot) != ("chips",):
        cost = f"{bold(money_of(spot)(sum(each.lost for each in wrong)))}, or {cost}"
    worst = leaks(wrong, lambda each: f"{each.kind} with {each.stack[0].lower()}{each.stack[1:]}")[0]
    return (
        f"{'So far, ' * (not finished)}**{counted(len(wrong), 'mistake')}** in {graded} cost {cost}. The biggest "
        f"leak is **{worst.name}**: {counted(worst.mistakes, 'time')}, for {number(worst.cost)} bb.{model}"
    )


def figures(spot: Spot, decisions: Sequence[Decision], points: Sequence[Point]) -> list[Figure]:
    """Decisions and luck, apart."""
    wrong, luck = mistakes(decisions), [point.luck for point in points if point.luck is not None]
    return [
        Figure("Cost of mistakes", sum(each.lost for each in wrong), money_of(spot), _NOISE),
        Figure("In big blinds", sum(each.cost or 0 for each in wrong), Unit("bb")),
        Figure(f"Luck in {counted(len(luck), 'all-in')}", sum(luck), money_of(spot), _LUCK, signed=True),
        Figure(f"Graded, of {len(decisions):,}", sum(each.cost is not None for each in decisions), COUNT),
    ]


def course(spots: Sequence[Spot], decisions: Sequence[Decision], points: Sequence[Point]) -> list[Chart]:
    """The hero's stack, and where there are prizes its value, with the mistakes marked."""
    wrong, hands = sorted({each.hand for each in mistakes(decisions)}), np.arange(len(spots))
    shown, luck = charts.thinned(hands.astype(float), 600), np.cumsum([0, *(point.luck or 0 for point in points[:-1])])
    series = {"Stack": ("Chips", np.array([spot.stacks[spot.hero] for spot in spots]))}
    if model_names(spots[0]) != ("chips",):
        series["Value"] = (money_of(spots[0]).heading("Value"), np.array([point.value for point in points]))
    found = []
    for name, (axis, values) in series.items():
        x = charts.quantity("x", "Hand", ",d", nice=False, zero=False)
        lines = LineChart(x, charts.quantity("y", axis))
        lines.line(name, shown + 1, values[shown], charts.BLUE)
        if name == [*series][-1] and luck.any():
            lines.line("Without luck", shown + 1, (values - luck)[shown], charts.GREY, dashed=True)
        if wrong:
            lines.dots("Mistake", np.array(wrong) + 1, values[wrong], charts.RED)
        found.append(lines.chart(f"The hero’s {name.lower()} before each hand", 270))
    return found


def listing(decisions: Sequence[Decision], name: str) -> Table:
    """Graded ones by cost, and then the rest."""
    ranked = sorted(decisions, key=lambda each: (not each.grade.mistake, each.cost is None, -each.lost))
    told, money = [*map(Told.of, ranked)], money_of(ranked[0].spot) if ranked else Money()
    verdicts = [
        (each.kind.capitalize() or each.reason or "Fine")
        + " (rough)" * (each.cost is not None and each.choice.is_rough)
        for each in ranked
    ]
    columns = {
        "Hand": Column([each.hand + 1 for each in ranked], 0),
        "Cards": Column([each.spot.hero_cards for each in ranked]),
        "Position": Column([each.position for each in ranked]),
        "In play (bb)": Column([each.choice.depth for each in ranked], 1),
        "Before": Column([each.before for each in told]),
        "Played": Column([each.played for each in told]),
        "Best": Column([each.best for each in told]),
        "Cost (bb)": Column([np.nan if each.cost is None else each.cost for each in ranked], 2),
        money.heading("Cost"): Column([np.nan if each.cost is None else each.lost for each in ranked], money.decimals),
        "Verdict": Column(verdicts),
    }
    return Table(name, columns)


def leak_tables(decisions: Sequence[Decision]) -> dict[str, Table]:
    """In big blinds, which can be added up across tournaments."""

    def table(name: str, found: list[Leak], *, of_all: bool = True) -> Table:
        columns = {
            name: Column([leak.name[0].upper() + leak.name[1:] for leak in found]),
            **({"Graded": Column([leak.graded for leak in found], 0)} if of_all else {}),
            "Mistakes": Column([leak.mistakes for leak in found], 0),
            "Cost (bb)": Column([leak.cost for leak in found], 2),
        }
        return Table(f"leaks-by-{name.lower()}", columns)

    return {
        "By kind": table("Kind", leaks(decisions, lambda each: each.kind), of_all=False),
        "By position": table("Position", leaks(decisions, lambda each: each.position)),
        "By stack": table("Stack", leaks(decisions, lambda each: each.stack)),
    }


def sheet(
    name: str,
    spot: Spot,
    decisions: Sequence[Decision],
    points: Sequence[Point],
    warnings: Sequence[str],
    *,
    finished: bool,
) -> str:
    """A page to print: the figures, the mistakes and the leaks."""

    def printed(table: Table) -> str:
        cells = (
            [value if each.decimals is None else number(value, each.decimals) for value in each.values]
            for each in table.columns.values()
        )
        return printing.table([*table.columns], [*zip(*cells, strict=True)], "wide")

    html = printing.paragraphs(" · ".join(f"{each.label}: {each}" for each in figures(spot, decisions, points)))
    for title, table in {"Mistakes": listing(mistakes(decisions), ""), **leak_tables(decisions)}.items():
        html += f"<section><h2>{title}</h2>{printed(table)}</section>"
    return printing.document(name, as_text(lead(spot, decisions, finished=finished)), html, [*warnings, _NOISE])


def study(decision: Decision, page: str = "all_in") -> Saved:
    """The decision on All-in or Preflop, in the very game that it was graded in."""
    (game, _), state = decision.choice.game(), decision.choice.state
    choices = []
    if game.menu != games.unlocked_game(decision.spot, AllInSettings()).menu:
        seats, moves = games.written(Place.of(game.menu, state))
        typed = (_typed(option, game.menu.big_blind, state.legal_actions()[-1]) for option in game.menu.options(state))
        choices.append((seats, " ".join(typed), moves))
    return Saved(decision.spot, page, {"choices": choices})


def lesson(name: str, decisions: Sequence[Decision]) -> Lesson:
    """A question for each of the costliest hands, in the order played."""
    steps = []
    for decision in sorted(mistakes(decisions)[:MOST_STEPS], key=lambda each: each.hand):
        menu, state, told = decision.choice.game()[0].menu, decision.choice.state, Told.of(decision)
        labels = [verb.label for verb in words.verbs(menu, state)]
        why = f"In the tournament it was played as “{told.played}”, which cost {number(decision.cost or 0)} bb."
        question = Question(
            f"What is best with {HAND_NAMES[decision.choice.hand]}?", tuple(labels), labels.index(told.best), why
        )
        steps.append(Step(study(decision), f"Hand {decision.hand + 1}", question=question))
    return Lesson(f"Mistakes in {name}"[:100], tuple(steps))


def _typed(option: Action, big_blind: float, largest: Action) -> str:
    return option.type if not option.to else "shove" if option == largest else repr(option.to / big_blind)
