import pytest

from core import Spot, read_spots
from core.spots.lessons import Lesson, Step
from core.spots.parts import Player
from core.spots.saved import Saved


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_cyrillic(encoding):
    data = "Игрок;Фишки\nОлива;5000\nЯнтарь;3000".encode(encoding)
    assert read_spots(data).spots[0].names == ("Олива", "Янтарь")


@pytest.mark.parametrize(
    "name",
    [
        "é",
        "Ã©",
        "Ян",
        "€",
        "\x7f",
        "+ADw-",
        "<meta charset=utf-16>",
        "<meta charset=utf-16>x",
        "<?xml encoding='cp1251'?>é",
    ],
)
@pytest.mark.parametrize("padding", [0, 300_000])  # chardet looks at only 200 kB unless it is told otherwise
def test_a_saved_file_is_never_guessed_wrongly(name, padding):
    saved = Saved(Spot((Player(1), Player(2, name))), "icm_calculator")
    data = saved.to_file().replace(b"{", b"{" + b" " * padding, 1)
    assert Saved.from_file(data).spot == read_spots(data).spots[0] == saved.spot
    lesson = Lesson(name, (Step(saved),))
    assert Lesson.from_file(lesson.to_file()) == lesson
