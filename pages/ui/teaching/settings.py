"""The settings of the lessons and the trainer."""

from typing import Literal

from pydantic import Field

from core.basics.limits import MAX_LESSON_STEPS
from pages.ui.reports.settings import Seed, Settings

OWN_LESSON: Literal["own"] = "own"
LessonName = Literal[
    "chips", "bubble", "satellite", "push", "raise", "models", "bounties", "pools", "short_stack", "payouts", "own"
]
MaybeLesson = Literal["", LessonName]


class LessonSettings(Settings):
    lesson: MaybeLesson = ""  # empty: the list of lessons
    step: int = Field(0, ge=0, lt=MAX_LESSON_STEPS)


class TrainerSettings(Settings):
    source: Literal["bubble", "final_table", "satellite", "knockout", "spot", "lesson", "review"] = "bubble"
    lesson: LessonName = "chips"
    drill: Literal["hands", "open", "reshove", "defend", "premiums", "ranges"] = "hands"
    decisions: tuple[Literal["push", "call", "overcall", "open", "reshove", "defend"], ...] = (
        "push",
        "call",
        "overcall",
    )
    questions: int = Field(10, ge=1, le=100)
    seed: Seed = 1
