import json
from pathlib import Path

import pytest
from examples import AWKWARD_NAMES, make_spot

from core import InputError, read_spots
from core.basics.limits import MAX_LESSON_STEPS
from core.readers.detect import read_anything
from core.spots.lessons import Lesson, Question, Step
from core.spots.saved import Saved

FIXTURE = Path(__file__).parents[2] / "fixtures" / "lesson-v1.json"
SAVED = Saved(make_spot([5, 3], [7, 3], names=AWKWARD_NAMES[:2]), "icm_calculator", {"view": "deal"})
ASKED = Question("Call?", ("Yes", "Нет"), 1, "Because\nof the ladder.")
LESSON = Lesson(
    "=Bubble", (Step(SAVED, "One", "A <b>note</b>", ASKED, SAVED), Step(SAVED, "Two"), Step(SAVED, "Three"))
)


def titles(lesson):
    return [step.title for step in lesson.steps]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lesson_loads_whole_however_it_was_saved(encoding):
    data = LESSON.to_file().decode().replace("\n", "\r\n").encode(encoding)
    assert read_anything(data).content == LESSON
    assert read_spots(data).spots == (SAVED.spot,) * 3


def test_version_1_still_opens():
    lesson = Lesson.from_file(FIXTURE.read_bytes())
    first, second = lesson.steps
    assert (lesson.title, first.title, first.note) == ("A bubble", "Who can call?", "Two lines,\nkept apart.")
    assert first.question == Question("Call or fold?", ("Call", "Fold"), 1, "The bubble.")
    assert (first.saved.page, first.saved.settings["hand"]) == ("all_in", "AQo")
    assert (second.pinned.spot.prizes.tolist(), second.saved.spot.prizes.tolist()) == ([65, 35], [100])
    assert Lesson.from_file(lesson.to_file()) == lesson


def test_editing():
    assert titles(LESSON.swapped(1)) == ["One", "Three", "Two"]
    assert titles(LESSON.spliced(0, 1)) == ["Two", "Three"]
    assert titles(LESSON.spliced(1, 1, Step(SAVED, "New"))) == ["One", "New", "Three"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"notes": ""}, "Step 2.*unknown key “notes”"),
        ({"spot": {"players": [{"stack": 1}]}}, "Step 2.*2 to 10 players"),
        ({"question": {"text": "?", "choices": ["a"]}}, "Step 2.*two choices"),
        ({"question": {"text": "?", "choices": ["a", "b"], "answer": 2}}, "Step 2.*answer"),
        ({"note": "x" * 2001}, "Step 2.*2,000"),
        ({"pinned": 3}, "Step 2.*pinned"),
    ],
)
def test_a_fault_names_its_step(change, message):
    data = json.loads(LESSON.to_file())
    data["steps"][1] |= change
    with pytest.raises(InputError, match=message):
        Lesson.from_dict(data)


def test_limits():
    data = json.loads(LESSON.to_file())
    with pytest.raises(InputError, match="format version 2"):
        Lesson.from_dict({**data, "version": 2})
    with pytest.raises(InputError, match=str(MAX_LESSON_STEPS)):
        Lesson.from_dict({**data, "steps": data["steps"] * 20})
    huge = Step(Saved(make_spot([5, 3], field={"players": 99_000, "chips": 1e6}), "all_in"))
    with pytest.raises(InputError, match="split the lesson"):
        Lesson(steps=(huge,) * 6)
