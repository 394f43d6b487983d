"""A whole tournament, graded."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from ..basics import checks
from ..basics.arrays import Floats, Progress, frozen
from ..basics.errors import InputError
from ..basics.feedback import ReaderFeedback
from ..basics.figures import quoted
from ..basics.limits import MAX_PLACES
from ..readers.histories.bounties import MYSTERY, PROGRESSIVE
from ..spots.parts import Tier, prizes_of, tiers_of
from ..spots.spot import Spot
from ..valuation.models import choose_model
from .choices import Choice
from .decisions import HeroDecision, decisions_of
from .grading import Grade, confirm, grade
from .postflop_choices import PostflopChoice
from .postflop_grading import CachingSolvers, grade_postflop
from .setups import Setup
from .tournament_spots import TournamentSpots, spots_of
from .tournaments import Histories, Tournament, read_tournaments
from .unknowns import ASKABLE, Unknown, in_words


@dataclass(frozen=True)
class Review:
    """A graded tournament. `spots` has one for each hand, in time order. They fill in the `unknowns` as is usual."""

    spots: tuple[Spot, ...]
    decisions: tuple[HeroDecision, ...]
    warnings: tuple[str, ...]
    unknowns: frozenset[Unknown]

    @property
    def prizes(self) -> Floats:
        """One for each paid place. There are none where they are unknown, or the review is in chips."""
        return frozen(prizes_of(())) if Unknown.PRIZES in self.unknowns else self.spots[0].prizes


def review_tournament(
    data: bytes,
    *,
    prizes: Sequence[float] | None = None,
    entries: int | None = None,
    starting_stack: float | None = None,
    players_left: Mapping[int, int] | None = None,
    bounty_format: str | None = None,
    starting_bounty: float | None = None,
    cash_share: float | None = None,
    bounties_start_at: int | None = None,
    model: str | Mapping[str, Any] = "icm",
    reading: str | None = None,
    postflop: bool = False,
    progress: Progress = None,
) -> Review:
    """Price each of the hero's decisions before the flop, in a hand history or a zip of them.

    With `postflop`, the later streets' decisions are listed too, and graded where only two players saw the flop. That
    takes many seconds for each such hand.

    What the file reveals is used unless something else is given. While the prizes are unknown, a play is a mistake only
    if it is one both in chips and under the usual prizes and bounties; `model="chips"` grades in chips alone. Where
    other tables were playing, give the `entries`, and for a few hands, counted from 1, the `players_left`. A file of
    several tournaments raises `AmbiguousInputError`.
    """
    with_later_streets = checks.flag(postflop, "“postflop”")
    histories = read_tournaments({"history": data})
    tournament = _chosen_tournament(histories, reading)
    model_name, modelled = choose_model(tournament.hands[0].spot, model, ("icm", "future_game", "chips"))
    ladder = () if prizes is None else _ladder(prizes)
    has_no_prizes = prizes is not None and not any(tier.prize for tier in ladder)
    setup = Setup(
        ladder,
        tournament.currency or tournament.facts.currency,
        entries,
        starting_stack,
        _counts(players_left),
        starting_bounty=0 if starting_bounty is None else checks.positive(starting_bounty, "The starting bounty"),
        cash_share=cash_share,
        future_game=modelled.future_game,
        bounty_format=bounty_format,
        start_at=bounties_start_at,
        in_chips=model_name == "chips" or has_no_prizes,
    )
    spots = spots_of(tournament, setup)
    if ladder and not entries and spots.event and not spots.event.field.knows_chips:
        raise InputError(
            "A history shows only one table. Enter the number of entries, so that the rest can be counted."
        )
    decisions = [each for each in decisions_of(tournament, spots) if with_later_streets or each.street == "preflop"]
    graded = []
    for decision in _graded(decisions):
        graded.append(decision)
        if progress:
            progress(len(graded) / len(decisions))
    warnings = (*histories.skipped, *warnings_of(spots, graded), *_unused_options(setup, spots))
    return Review(spots.usual, tuple(graded), warnings, spots.unknowns)


def _chosen_tournament(histories: Histories, reading: str | None) -> Tournament:
    """The only one, or the one that `reading` names. Otherwise the caller is asked which."""
    if len(histories.tournaments) == 1:
        return histories.tournaments[0]
    by_reading = {f"tournament_{number}": each for number, each in enumerate(histories.tournaments)}
    names = {key: each.name for key, each in by_reading.items()}
    return by_reading[ReaderFeedback(reading).ask("The file has several tournaments.", names)]


def _graded(decisions: Iterable[HeroDecision]) -> Iterator[HeroDecision]:
    for _, of_one_hand in groupby(decisions, lambda each: each.hand):
        solvers = CachingSolvers()
        for decision in of_one_hand:
            graded = decision.graded({each: _grade(each, solvers) for each in decision.choices.values()})
            yield replace(graded, grade=confirm(graded.choice, graded.grade)) if graded.needs_confirming else graded


def _grade(choice: Choice, solvers: CachingSolvers) -> Grade:
    if not isinstance(choice, PostflopChoice):
        return grade(choice)
    try:
        return grade_postflop(choice, solvers)
    except InputError as problem:
        return Grade(reason=str(problem))


def warnings_of(spots: TournamentSpots, decisions: Iterable[HeroDecision]) -> list[str]:
    """All that a reader of the verdicts should know: what is unknown, what was assumed, and what the solver said."""
    warnings = [*spots.warnings, *solver_warnings(decisions)]
    if asked := spots.unknowns & ASKABLE:
        unknown = f"The history does not show {in_words(asked, 'or')}: enter what you know."
        warnings.insert(0, f"{unknown} {spots.rule_until_known}")
    return warnings


def solver_warnings(decisions: Iterable[HeroDecision]) -> list[str]:
    """Each warning of the solves behind these verdicts, with the number of decisions that it concerns."""
    counts = Counter(warning for decision in decisions if decision.cost is not None for warning in decision.warnings)
    return [
        f"{count:,} decision{' is' if count == 1 else 's are'} graded only roughly. {warning}"
        for warning, count in counts.items()
    ]


def _unused_options(setup: Setup, spots: TournamentSpots) -> list[str]:
    """A warning for each option that was given, but means nothing in this tournament."""
    rules = spots.event.bounties if spots.event else None
    bounty_format = rules.format if rules else None
    warnings = []
    if setup.starting_bounty and not rules:
        warnings.append("The starting bounty is not used, since no bounties are counted.")
    if setup.cash_share not in (None, 1) and bounty_format != PROGRESSIVE:
        warnings.append("The cash share is not used, since this is not graded as a progressive knockout.")
    if setup.start_at and bounty_format != MYSTERY:
        warnings.append("The start of the bounties is not used, since this is not graded as a mystery bounty.")
    return warnings


def _ladder(prizes: Sequence[float]) -> tuple[Tier, ...]:
    return tiers_of(checks.amounts(prizes, "The prizes", "Prize {}".format, most=MAX_PLACES).tolist())


def _counts(players_left: object) -> tuple[tuple[int, int], ...]:
    if players_left is None:
        return ()
    if not isinstance(players_left, Mapping):
        raise InputError(
            f"The players left are {quoted(players_left)}. Give a mapping from a hand’s number to the count then, "
            "such as {40: 120}."
        )
    return tuple(players_left.items())
