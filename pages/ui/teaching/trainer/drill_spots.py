"""The tables and hands that a drill is dealt from.

A visitor's own lesson and review are in their session and nowhere else. So a drill on either carries a copy in its
settings, and whoever gets the settings gets the same drill: after a reload, by a link, or as a student in a room.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import InputError, Spot
from core.basics.text import parse_json_file
from core.review.choices import Choice
from core.spots.lessons import Lesson, Step
from services.jobs import Job

from .. import library
from ..catalog import BY_NAME, TRAINER
from ..settings import TrainerSettings
from ..state import Teaching

_MOST_TABLES = 5


def bring_up_to_date(settings: TrainerSettings, teaching: Teaching) -> None:
    """Copy in what this visitor's drill needs, and nothing else of theirs.

    A visitor with no lesson or review of their own keeps the copy that came with the settings.
    """
    if settings.hands and not teaching.mistakes:
        teaching.mistakes = mistakes(settings)
    settings.hands = written_mistakes(teaching.mistakes) if settings.source == "review" else ()
    if teaching.draft.begun:
        settings.tables = _copy(_tables_of(teaching.draft.lesson), settings.seed) if settings.on_own_lesson else ()


def written_mistakes(choices: Sequence[Choice]) -> tuple[str, ...]:
    """A review's decisions as the settings hold them: each a spot that ends with what the hero did."""
    return _written(tuple(replace(each.spot, actions=(*each.spot.actions, each.played)) for each in choices))


def with_own_tables(step: Step, lesson: Lesson) -> Step:
    """A step as it is played. One that drills the lesson that it is in gets that lesson's tables as they are now."""
    if step.saved.page != TRAINER.name:
        return step
    settings = TrainerSettings.from_dict(step.saved.settings)
    own = _tables_of(lesson)
    if not settings.on_own_lesson or not own:
        return step
    settings.tables = _copy(own, settings.seed)
    return replace(step, saved=replace(step.saved, settings=settings.to_dict()))


def is_anothers(settings: TrainerSettings, teaching: Teaching) -> bool:
    """Whether the settings came with tables that are not from this visitor's own lesson."""
    return not set(_read(settings.tables)) <= set(_tables_of(teaching.draft.lesson))


def lesson_tables(settings: TrainerSettings) -> tuple[Spot, ...]:
    """The tables of the chosen lesson."""
    spots = _read(settings.tables) if settings.on_own_lesson else _tables_of(library.shipped(settings.lesson))
    if not spots:
        raise InputError("This lesson has no table to deal from. Choose another, or open one with Import.")
    return spots


def mistakes(settings: TrainerSettings) -> tuple[Choice, ...]:
    """The decisions that a review found costliest."""
    spots = _read(settings.hands)
    if not spots:
        raise InputError("Review a tournament first, and choose “Drill them” there.")
    if not all(spot.blinds and spot.hero_cards and spot.actions for spot in spots):
        raise InputError("A hand in this drill lacks its blinds, cards or actions.")
    return tuple(Choice(replace(spot, actions=spot.actions[:-1]), spot.actions[-1]) for spot in spots)


def chosen_tables(spots: Sequence[Spot], rng: np.random.Generator) -> list[Spot]:
    """A few spots at which a hand can be played. If there is none, the first, whose solve will say what it lacks."""
    playable = [spot for spot in spots if spot.blinds and spot.blinds.big and len(spot.seating.acting_order) > 1]
    candidates = playable or spots[:1]
    return [candidates[n] for n in sorted(rng.permutation(len(candidates))[:_MOST_TABLES])]


def _tables_of(lesson: Lesson) -> tuple[Spot, ...]:
    spots = (step.saved.spot for step in lesson.steps if BY_NAME[step.saved.page].uses_spot)
    return tuple(dict.fromkeys(replace(spot, actions=(), board="") for spot in spots))


def _copy(spots: Sequence[Spot], seed: int) -> tuple[str, ...]:
    """Spots as the settings hold them: only as many as a drill uses, since they have to fit in a link."""
    return _written(tuple(chosen_tables(spots, np.random.default_rng(seed))))


@Job
def _written(spots: tuple[Spot, ...]) -> tuple[str, ...]:
    return tuple(json.dumps(spot.to_dict(), ensure_ascii=False, separators=(",", ":")) for spot in spots)


@Job
def _read(texts: tuple[str, ...]) -> tuple[Spot, ...]:
    return tuple(Spot.from_dict(parse_json_file(text.encode())) for text in texts)
