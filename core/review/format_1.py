"""Opening reviews of format 1, which held a file's facts only as notes, and a single grade for each decision."""

import math
from dataclasses import replace

from ..preflop.game import Game
from ..preflop.sizes import Sizes
from ..readers.histories.bounties import MYSTERY, PROGRESSIVE, STANDARD, USUAL_CASH_SHARE, BountyFacts
from ..readers.histories.facts import Facts
from .cases import CHIPS
from .choices import Choice
from .decisions import HeroDecision
from .grading import Grade
from .tournaments import Tournament, chips_shown

# How each of format 1's notes on bounties began, and the formats that it left possible.
_NOTES = {
    "This looks like a mystery bounty": (MYSTERY,),
    "The file holds no bounties": (PROGRESSIVE, STANDARD),
    "This is a progressive knockout": (PROGRESSIVE,),
    "The buy-in holds a bounty": (STANDARD, PROGRESSIVE, MYSTERY),
}


def with_facts(tournament: Tournament) -> Tournament:
    """The tournament as it is read now. Format 1 took the table of any first place for the whole field."""
    facts = Facts(
        currency=next((hand.spot.currency for hand in tournament.hands if hand.spot.currency), ""),
        bounties=_bounty_facts(tournament),
        is_cash_game=tournament.name.endswith("hands outside a tournament"),
    )
    return replace(
        tournament,
        chips=tournament.chips if tournament.prizes else chips_shown(tournament.hands),
        notes=tuple(note for note in tournament.notes if not note.startswith(tuple(_NOTES))),
        facts=facts,
    )


def choice_graded(decision: HeroDecision, grade: Grade) -> Choice | None:
    """Which of a decision's cases a grade of format 1 is for. None if it is for none, and must be solved again.

    What a big blind was worth tells, since that depends on the prizes, the bounties and the chips in play.
    """
    fitting = {
        name: choice
        for name, choice in decision.choices.items()
        if math.isclose(Game.of(choice.spot, Sizes()).big_blind_value, grade.worth)
        and not (choice.spot.bounties and choice.spot.bounties.kind == MYSTERY)
    }
    if len(fitting) == 1:
        return fitting.popitem()[1]
    return fitting.get(CHIPS)


def _bounty_facts(tournament: Tournament) -> BountyFacts:
    spots = [hand.spot for hand in tournament.hands]
    noted = _noted_formats(tournament)
    rules = next((spot.bounties for spot in spots if spot.bounties), None)
    if rules is None or noted == (MYSTERY,):
        return BountyFacts(noted)
    share = None if rules.cash_share in (1, USUAL_CASH_SHARE) else rules.cash_share
    if not noted and rules.cash_share < 1:
        return BountyFacts((PROGRESSIVE,), share, lists_heads=True)
    smallest = min((player.bounty for spot in spots for player in spot.listed if player.bounty), default=0)
    return BountyFacts(noted or (STANDARD,), share, smallest)


def _noted_formats(tournament: Tournament) -> tuple[str, ...]:
    for start, formats in _NOTES.items():
        if any(note.startswith(start) for note in tournament.notes):
            return formats
    return ()
