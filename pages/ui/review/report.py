"""A review in words, figures, a chart and tables. Nothing here imports Streamlit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import Spot
from core.basics.arrays import Floats, Ints
from core.cards.deck import HAND_NAMES
from core.review.counts import Counts
from core.review.decisions import HeroDecision, MistakeGroup, group_mistakes
from core.review.luck import HandValue
from core.review.review import warnings_of
from core.review.tournament_spots import TournamentSpots
from core.review.unknowns import in_words
from core.spots.lessons import Lesson, Question, Step
from core.spots.parts import FutureGame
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
    cards,
    charts,
    counted,
    number,
    printing,
)
from pages.ui.reports.formatting import future_game
from pages.ui.reports.markup import as_text
from pages.ui.tools.common import opponents, words
from pages.ui.tools.common.solving import unit

from .action_words import DecisionWords
from .decision_cards import card_of, reason_of, verdict_of
from .in_tools import guesses, study

MOST_STEPS = 10  # in a lesson
_MOST_POINTS = 600  # on a line
_LUCK = (
    "What the hero won in all-ins before the river, less the average over every board. It needs the cards to be shown."
)
_NOISE = (
    "Only differences beyond the solver’s own error count. Past 125 big blinds, or where a solve warns, only "
    "clear ones do."
)


def money_of(spot: Spot) -> Money:
    """The unit of a spot's amounts: money, or chips."""
    return unit(spot, model_names(spot)[-1])


def mistakes(decisions: Sequence[HeroDecision]) -> list[HeroDecision]:
    """The decisions that were mistakes, the costliest first."""
    return sorted((each for each in decisions if each.mistake), key=lambda each: -each.lost)


def teachable(decisions: Sequence[HeroDecision]) -> list[HeroDecision]:
    """The mistakes before the flop with one right answer however the unknowns turn out, the costliest first."""
    return [each for each in mistakes(decisions) if each.best and each.street == "preflop"]


def lead(spots: TournamentSpots, decisions: Sequence[HeroDecision]) -> str:
    """What the mistakes cost, the costliest kind, and what the other verdicts wait for."""
    sentences = [_cost(spots.reported[0], decisions)]
    if undecided := [each.turns_on for each in decisions if each.turns_on]:
        turn = "turns" if len(undecided) == 1 else "turn"
        unknowns = in_words(frozenset().union(*undecided), "or")
        plays = counted(len(undecided), "more play" if Counts.of(decisions).graded else "play")
        sentences.append(f"**{plays}** {turn} on {unknowns}.")
    if kind := next((each.opponents for each in decisions if each.opponents), None):
        sentences.append(f"This assumes that **every opponent {opponents.habit(kind)}**.")
    if spots.usual[0].future_game:
        sentences.append(f"Decisions are valued by {_model(spots.usual[0])}, and luck by ICM.")
    return " ".join(sentences)


def tally(counts: Counts) -> str:
    """Where every decision stands, in numbers that add up."""
    parts = {
        "graded": counts.graded,
        "with no verdict yet": counts.undecided,
        "still to grade": counts.waiting,
        "that cannot be graded": counts.ungradable,
    }
    if counts.graded == counts.total:
        return f"{counted(counts.total, 'decision')}{', all graded' if counts.total > 1 else ''}."
    listed = words.listed([f"{count:,} {name}" for name, count in parts.items() if count])
    return f"{counted(counts.total, 'decision')}: {listed}."


def _model(spot: Spot) -> str:
    """The future game's name, without what differs from hand to hand."""
    assert spot.future_game
    if spot.future_game.hands:
        return future_game(replace(spot, future_game=FutureGame(spot.future_game.hands)))
    return f"the future game with a {spot.button_rule} button"


def _cost(spot: Spot, decisions: Sequence[HeroDecision]) -> str:
    counts = Counts.of(decisions)
    if not counts.graded:
        return _nothing_graded(counts)
    wrong = mistakes(decisions)
    graded = counted(counts.graded, "graded decision")
    if not wrong:
        return f"**No mistakes** so far in {graded}." if counts.waiting else f"**No mistakes** in {graded}."

    cost = f"**{number(sum(each.cost or 0 for each in wrong))} bb**"
    if model_names(spot) != ("chips",):
        in_money = money_of(spot)(sum(each.lost for each in wrong))
        cost = f"{bold(in_money)}, or {cost}"
    if any(each.other_cases for each in wrong):
        cost = f"about {cost}"
    so_far = "So far, " if counts.waiting else ""
    worst = group_mistakes(wrong, lambda each: f"{each.kind} with {each.stack.lower()}")[0]
    found = f"{so_far}**{counted(len(wrong), 'mistake')}** in {graded} cost {cost}."
    if len(wrong) == 1:
        return f"{found} Its kind is **{worst.name}**."
    times = "once" if worst.mistakes == 1 else f"{worst.mistakes:,} times"
    return f"{found} The costliest kind is **{worst.name}**: {times}, for {number(worst.cost)} bb."


def _nothing_graded(counts: Counts) -> str:
    if counts.waiting:
        return f"**No verdict yet**, with {counted(counts.waiting, 'decision')} still to grade."
    if counts.undecided:
        return "**No verdict yet.**"
    if counts.ungradable:
        return "**Nothing here can be graded.** The reasons are under “Every decision”."
    return "**Nothing to grade:** the hero has no decision in these hands."


def figures(spot: Spot, decisions: Sequence[HeroDecision], values: Sequence[HandValue]) -> list[Figure]:
    """What the mistakes cost, beside what luck gave."""
    wrong = mistakes(decisions)
    luck = [hand.luck for hand in values if hand.luck is not None]
    return [
        Figure("Cost of mistakes", sum(each.lost for each in wrong), money_of(spot), _NOISE),
        Figure("In big blinds", sum(each.cost or 0 for each in wrong), Unit("bb")),
        Figure("Mistakes found", len(wrong), COUNT),
        Figure(f"Luck in {counted(len(luck), 'all-in')}", sum(luck), money_of(spot), _LUCK, signed=True),
    ]


def stack_charts(spots: Sequence[Spot], decisions: Sequence[HeroDecision], values: Sequence[HandValue]) -> list[Chart]:
    """The hero's stack before each hand, and where there are prizes its value too, with the mistakes marked."""
    with_mistakes = np.array(sorted({each.hand for each in mistakes(decisions)}), np.int64)
    luck_so_far = np.cumsum([0, *(hand.luck or 0 for hand in values[:-1])])
    stacks = np.array([spot.stacks[spot.hero] for spot in spots])
    if model_names(spots[0]) == ("chips",):
        return [_by_hand_chart("Stack", "Chips", stacks, with_mistakes, luck_so_far)]
    in_money = np.array([hand.value for hand in values])
    return [
        _by_hand_chart("Stack", "Chips", stacks, with_mistakes, None),
        _by_hand_chart("Value", money_of(spots[0]).heading("Value"), in_money, with_mistakes, luck_so_far),
    ]


def _by_hand_chart(name: str, axis: str, amounts: Floats, with_mistakes: Ints, luck_so_far: Floats | None) -> Chart:
    """A line through an amount for each hand. The only dots on it are at the hands `with_mistakes`."""
    drawn = charts.thinned(np.arange(len(amounts), dtype=float), _MOST_POINTS)
    lines = LineChart(charts.quantity("x", "Hand", ",d", nice=False, zero=False), charts.quantity("y", axis))
    lines.line(name, drawn + 1, amounts[drawn], charts.BLUE)
    if luck_so_far is not None and luck_so_far.any():
        lines.line("Without luck", drawn + 1, (amounts - luck_so_far)[drawn], charts.GREY, dashed=True)
    if len(with_mistakes):
        lines.dots("Mistake", with_mistakes + 1, amounts[with_mistakes], charts.RED)
    return lines.chart(f"The hero’s {name.lower()} before each hand", 270)


def listing(spot: Spot, decisions: Sequence[HeroDecision], name: str) -> Table:
    """A table of mistakes by cost, then plays that turn on an unknown, then the rest. `spot` gives the unit."""
    ranked = sorted(decisions, key=lambda each: (not each.mistake, not each.turns_on, each.cost is None, -each.lost))
    worded = [*map(DecisionWords.of, ranked)]
    money = money_of(spot)
    columns = {
        "Hand": Column([each.hand + 1 for each in ranked], 0),
        "Cards": Column([cards.text(each.spot.hero_cards) for each in ranked]),
        "Position": Column([each.position for each in ranked]),
        "Street": Column([f"{each.street.capitalize()} {cards.text(each.board)}".strip() for each in ranked]),
        "Verdict": Column([*map(verdict_of, ranked)]),
        "Played": Column([each.played for each in worded]),
        "Best": Column([each.best for each in worded]),
        "Cost (bb)": Column([np.nan if each.cost is None else each.cost for each in ranked], 2),
        money.heading("Cost"): Column([np.nan if each.cost is None else each.lost for each in ranked], money.decimals),
        "Effective (bb)": Column([each.choice.depth for each in ranked], 1),
        "Before": Column([each.before for each in worded]),
        "Why": Column([*map(reason_of, ranked)]),
    }
    return Table(name, columns)


def breakdown_tables(decisions: Sequence[HeroDecision]) -> dict[str, Table]:
    """The mistakes by kind, position and stack. Costs are in big blinds, which add up across tournaments."""
    by_kind = _group_table("Kind", group_mistakes(decisions, lambda each: each.kind), with_graded=False)
    by_position = _group_table("Position", group_mistakes(decisions, lambda each: each.position))
    by_stack = _group_table("Stack", group_mistakes(decisions, lambda each: each.stack))
    return {"By kind": by_kind, "By position": by_position, "By stack": by_stack}


def _group_table(heading: str, groups: Sequence[MistakeGroup], *, with_graded: bool = True) -> Table:
    columns = {heading: Column([group.name[0].upper() + group.name[1:] for group in groups])}
    if with_graded:
        columns["Graded"] = Column([group.graded for group in groups], 0)
    columns["Mistakes"] = Column([group.mistakes for group in groups], 0)
    columns["Cost (bb)"] = Column([group.cost for group in groups], 2)
    return Table(f"leaks-by-{heading.lower()}", columns)


def printed_table(table: Table) -> str:
    """A table as HTML for paper."""
    columns = []
    for column in table.columns.values():
        if column.decimals is None:
            columns.append(list(column.values))
        else:
            columns.append([number(value, column.decimals, signed=column.signed) for value in column.values])
    return printing.table([*table.columns], [*zip(*columns, strict=True)], "wide")


def sheet(name: str, spots: TournamentSpots, decisions: Sequence[HeroDecision], values: Sequence[HandValue]) -> str:
    """A page to print: the figures, the mistakes and their breakdown."""
    spot = spots.reported[0]
    html = printing.paragraphs(tally(Counts.of(decisions)))
    html += printing.paragraphs(" · ".join(f"{each.label}: {each}" for each in figures(spot, decisions, values)))
    if mistakes(decisions):
        html += "<h2>Mistakes</h2>"
    for mistake in mistakes(decisions):
        card = card_of(mistake, money_of(spot))
        heading = printing.paragraphs(f"{card.verdict}: it cost {card.cost}. {card.title}.", "strong")
        details = printing.paragraphs(f"{card.situation} {card.stakes}\n{card.plays} {card.reason}")
        html += f"<section>{heading}{details}</section>"
    for title, table in breakdown_tables(decisions).items():
        html += f"<section><h2>{title}</h2>{printed_table(table)}</section>"
    return printing.document(name, as_text(lead(spots, decisions)), html, [*warnings_of(spots, decisions), _NOISE])


def lesson(name: str, decisions: Sequence[HeroDecision]) -> Lesson:
    """A question for each of the costliest hands, in the order played."""
    in_order = sorted(teachable(decisions)[:MOST_STEPS], key=lambda each: each.hand)
    steps = [Step(study(each), f"Hand {each.hand + 1}", question=_question(each)) for each in in_order]
    return Lesson(f"Mistakes in {name}"[:100], tuple(steps))


def _question(mistake: HeroDecision) -> Question:
    choice = mistake.choice
    game, _ = choice.game()
    labels = [verb.label for verb in words.verbs(game.menu, choice.state)]
    worded = DecisionWords.of(mistake)

    asked = f"What is best with {HAND_NAMES[choice.hand]}?"
    if choice.opponents:
        asked = f"Every opponent {opponents.habit(choice.opponents)}. {asked}"
    about = "about " if mistake.other_cases else ""
    played = f"In the tournament it was played as “{worded.played}”, which cost {about}{number(mistake.cost or 0)} bb."
    why = " ".join(filter(None, (played, mistake.grade.why, guesses(mistake))))
    return Question(asked, tuple(labels), labels.index(worded.best), why)
