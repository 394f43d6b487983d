import io

import pandas as pd
import pytest
from examples import level, make_spot, press, type_into, words

from core.teaching.random_spots import KINDS
from pages.ui.kit import downloads

THREE_LEFT = make_spot([12, 9, 6], [65, 35], blinds=level(0.5, 1))


def dealt(app):
    return [(q.cards, q.about.solved.state, q.about.table.spot) for q in app.session_state["questions"]]


def test_folding_everything_is_too_tight(open_page, valid_charts):
    app = open_page("trainer", THREE_LEFT, source="spot")
    lost = sum(max(question.about.gains()[question.hand], 0) for question in app.session_state["questions"])
    for number in range(1, 11):
        assert f"Question {number} of 10" in app.get("progress")[0].proto.text
        assert "Chip EV" not in words(app)
        press(app, "Fold")
        assert "Chip EV says" in words(app)
        press(app, "Next" if number < 10 else "See my leaks")
    assert f"{lost:.2f} bb lost" in words(app)
    assert "too tight" in words(app)
    assert len(app.get("download_button")) == 3


@pytest.mark.parametrize(
    ("drill", "asked"), [("open", "Nobody has entered"), ("reshove", "you are SB"), ("defend", "you are BB")]
)
def test_the_drills_with_raises(open_page, drill, asked):
    app = open_page("trainer", make_spot([20] * 3, blinds=level(0.5, 1)), source="spot", drill=drill, questions=1)
    assert asked in words(app)
    question = app.session_state["questions"][0]
    app.button(key=f"answer_0_{question.best()[0]}").click().run()
    assert app.success
    press(app, "See my leaks")
    assert "No mistakes" in words(app)


def test_a_link_gives_everyone_the_same_drill(open_page):
    first, second, other = (open_page("trainer", THREE_LEFT, source="spot", seed=seed) for seed in (7, 7, 8))
    assert dealt(first) == dealt(second) != dealt(other)


@pytest.mark.parametrize("source", [*KINDS, "lesson"])
def test_the_risk_premium_drill(open_page, source):
    app = open_page("trainer", source=source, drill="premiums", questions=1)
    app.slider[0].set_value(round(100 * app.session_state["questions"][0].price.risk_premium))
    press(app, "Check")
    press(app, "See my leaks")
    assert "No mistakes" in words(app)


def test_the_range_drill(open_page):
    app = open_page("trainer", THREE_LEFT, source="spot", drill="ranges", decisions=["call"])
    type_into(app, "drill_0", "AKx")
    press(app, "Check my range")
    assert not app.session_state["teaching"].attempt.answers
    type_into(app, "drill_0", "any")
    press(app, "Check my range")
    press(app, "Stop here")
    assert "too loose" in words(app)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"source": "spot"}, "blind"), ({"source": "lesson", "lesson": "pools"}, "no table"), ({"decisions": []}, "kind")],
    ids=["no blinds", "no table", "no decisions"],
)
def test_a_drill_that_cannot_be_dealt_says_why(open_page, settings, message):
    assert message in open_page("trainer", make_spot([5, 3], [1]), **settings).error[0].value


def test_the_files_hold_numbers_and_total_as_the_summary_does(open_page, monkeypatch):
    files = {}
    monkeypatch.setattr(downloads, "file_button", lambda _, data, name, *a, **k: files.update({name: data}))
    app = open_page("trainer", source="bubble", drill="premiums", questions=2)
    for question, error, onward in zip(app.session_state["questions"], (2, -9), ("Next", "See my leaks"), strict=True):
        app.slider[0].set_value(round(100 * question.price.risk_premium) + error)
        press(app, "Check")
        press(app, onward)
    answers, history = (pd.read_csv(io.BytesIO(files[f"{name}.csv"]())) for name in ("answers", "drill-history"))
    assert f"{answers['Cost (points off)'].sum():.2f} points off" in words(app)
    assert history["Cost"].tolist() == pytest.approx([answers["Cost (points off)"].sum()])
    assert (answers["Your answer"] - answers["Best answer"]).round().tolist() == [2, -9]
