import re

import pytest
from examples import AWKWARD_NAMES, level, make_spot, options, type_into, words
from pages.ui.tools.push_fold.settings import PushFoldSettings

from core import solve_push_fold
from pages.ui.kit.presets import PRESETS

BUBBLE = PRESETS["Sit-and-go bubble"]
SPOTS = {
    "bounties": make_spot([9, 6, 14], [60, 40], heads=[10, 30, 20], blinds=level(0.5, 1)),
    "chips and a short blind": make_spot([20, 9, 0, 0.6, 30], names=AWKWARD_NAMES, blinds=level(0.5, 1)),
}


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


@pytest.mark.parametrize("view", options(PushFoldSettings, "view"))
@pytest.mark.parametrize("name", SPOTS)
def test_every_view(open_page, valid_charts, name, view):
    app = open_page("push_fold", SPOTS[name], view=view, seat=1, facing=[0], locks=[["0", "30%"]])
    assert not app.error
    assert re.search(r"should call \d+\.\d% of hands", words(app))
    assert not re.search(r"\b(nan|inf)\b", words(app))


def test_clicking_through_the_action(open_page):
    app = open_page("push_fold", BUBBLE, seat=1)
    for step in ("CO folds", "BTN shoves", "SB calls"):
        press(app, step)
    share = solve_push_fold(BUBBLE).strategy[0, (2, 3)].share
    assert f"Against Hazel and Indigo, Amber should overcall {share:.1%} of hands" in words(app)


def test_a_bad_range_cannot_be_locked_and_a_good_one_moves_the_others(open_page, valid_charts):
    app = open_page("push_fold", BUBBLE, view="lock", seat=2)
    type_into(app, "text_lock", "AKx")
    assert "“AKx” in the range" in words(app)
    assert next(button for button in app.button if button.label == "Lock this range").disabled
    type_into(app, "text_lock", "any")
    press(app, "Lock this range")
    assert "Hazel is locked to shove 100.0%" in words(app)
    calls = [row["x"] for row in valid_charts[-1][0]["data"]["values"] if row["name"] == "BB calls BTN"]
    assert calls[1] > calls[0]
    press(app, "Unlock all")
    assert "Hazel should shove" in words(app)


@pytest.mark.parametrize(
    ("spot", "message"),
    [(make_spot([5, 5]), "needs blinds"), (make_spot([0.2, 5], blinds=level(0.5, 1)), "Nobody has a decision")],
)
def test_a_table_with_nothing_to_solve(open_page, spot, message):
    assert message in words(open_page("push_fold", spot))


def test_the_all_in_page_starts_from_the_equilibrium(open_page):
    app = open_page("all_in", BUBBLE, view="ranges", action="shove", hero=0, villain=2)
    assert app.main.text_area[0].value == str(solve_push_fold(BUBBLE).strategy[2, ()])
    assert "Against the equilibrium ranges" in words(app)


def test_real_buy_ins(open_page, valid_charts):
    app = open_page("short_stack", view="buy_ins", seats=3, buy_in=20, rake="5")
    assert re.search(r"Buying in for 20 bb at a table of 3, the short stack loses [\d.]+ bb/100", words(app))
    assert "no limps" in words(app)
