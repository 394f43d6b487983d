import numpy as np
import pytest
from examples import make_spot, press, type_into, words

from core import InputError
from core.spots.saved import Saved
from pages.ui.reports import estimate
from pages.ui.teaching import questions

PRESENT = {"present": "1"}
HEADS_UP = make_spot([75, 25], [700, 300], names=["Amber", "Coral"], currency="$")


def html(app):
    return " ".join(element.proto.body for element in app.get("html"))


def test_nothing_is_given_away_before_the_reveal(open_page):
    app = open_page("icm_calculator", HEADS_UP, address=PRESENT)
    assert "What is each stack worth?" in words(app)
    assert "600.00" not in words(app) + html(app)
    assert not app.sidebar.children
    press(app, "Inputs")
    assert app.sidebar.children
    press(app, "Reveal")
    assert "$600.00" in words(app)
    press(app, "Stop")
    assert "present" not in app.query_params


def test_a_against_b(open_page):
    app = open_page("icm_calculator", HEADS_UP, address={"a": Saved(HEADS_UP, "icm_calculator").to_link()})
    type_into(app, "prizes", "900, 100")
    assert "<td>$600.00</td><td>$700.00</td><td>+$100.00</td>" in html(app)
    press(app, "Unpin A")
    assert "a" not in app.query_params


def test_a_mistake_in_the_spot_hides_the_slide(open_page):
    app = open_page("icm_calculator", HEADS_UP, address=PRESENT)
    press(app, "Inputs")
    type_into(app, "prizes", "nine")
    assert app.error
    assert "poker-table" not in html(app).split("</style>")[-1]


def test_the_right_bracket_holds_the_figure_and_moves_about():
    answers = []
    for fraction in np.linspace(0, 1, 1001):
        question = estimate("?", fraction, 5)
        choice, shown = question.choices[question.answer], round(100 * fraction, 1)
        edges = [float(word.rstrip("%")) for word in choice.split() if word.endswith("%")]
        low, high = [0, *edges] if choice.startswith("Under") else [*edges, 101][:2]
        assert low <= shown < high
        answers.append(question.answer)
    assert np.bincount(answers).min() > 150
    assert estimate("?", float("nan")) is None


def test_reading_a_typed_question():
    assert questions.read(" ", "", "") is None
    question = questions.read("Call?", "Yes\n\n *No ", "")
    assert (question.choices, question.answer) == (("Yes", "No"), 1)
    with pytest.raises(InputError, match="only the right one"):
        questions.read("Call?", "*Yes\n*No", "")
