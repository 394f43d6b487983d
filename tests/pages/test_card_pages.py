import re

import pytest
from core.analysis.all_in.situation import ACTIONS
from examples import AWKWARD_NAMES, level, make_spot, options, type_into, words

from core import Range
from pages.ui.kit.presets import PRESETS
from pages.ui.tools.all_in.settings import AllInSettings
from pages.ui.tools.short_stack.settings import ShortStackSettings

HEADS_UP = PRESETS["Heads-up for a prize of 1"]
SPOTS = {
    **{name: PRESETS[name] for name in ("Final table", "Progressive knockout final table")},
    "chips only": make_spot([20, 9, 0, 14, 30], names=AWKWARD_NAMES, blinds=level(0.5, 1)),
}


@pytest.mark.parametrize("view", options(AllInSettings, "view"))
@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("name", SPOTS)
def test_every_view_of_every_action(open_page, valid_charts, name, action, view):
    app = open_page("all_in", SPOTS[name], action=action, view=view, model="utility")
    assert not app.error
    assert re.search(r"should (push|call|fold)", words(app))
    assert not re.search(r"\b(nan|inf)\b", words(app))


@pytest.mark.parametrize(
    ("action", "values"), [("first_in", ["$0.5460", "$0.4900"]), ("shove", ["$0.6500", "$0.4800"])]
)
def test_a_typed_equity(open_page, action, values):
    app = open_page("all_in", HEADS_UP, typed_odds=True, action=action)
    assert [metric.value.replace("\\", "") for metric in app.metric[:2]] == values


def test_the_tree_names_openholdems_symbols(open_page):
    tree = next(html.value for html in open_page("all_in", HEADS_UP).html if 'class="decision-tree"' in html.value)
    assert re.findall(r"OpenHoldem: (\w+)", tree) == ["icm_fold", "icm_alliwin0", "icm_alliwin1", "icm_allilose1"]


def test_the_slider_and_the_text_stay_in_step_and_bad_text_is_kept(open_page):
    app = open_page("all_in", HEADS_UP, view="ranges", action="shove")
    app.main.slider[0].set_value(5).run()
    assert app.main.text_area[0].value == str(Range.top(0.05))
    type_into(app, "shove_0", "50%")
    assert (app.main.slider[0].value, app.main.text_area[0].value) == (50, str(Range.top(0.5)))
    for text, message in (("AA, AKx", "“AKx” in the range is not a hand"), ("", "is empty, yet they have acted")):
        type_into(app, "shove_0", text)
        assert (message in words(app), app.main.text_area[0].value) == (True, text)


def test_a_hand_that_cannot_be_dealt(open_page):
    app = open_page(
        "all_in",
        action="shove_and_call",
        hero=4,
        villain=2,
        caller=3,
        hand="AKs",
        ranges=[["shove_2", "AA"], ["call_3", "AA"]],
    )
    assert "AKs cannot be dealt against these ranges" in words(app)


def test_the_fitters_gamma_carries_over(open_page):
    app = open_page("utility_fitter")
    next(button for button in app.button if button.label.startswith("Try this γ")).click().run()
    assert (app.title[0].value, app.session_state["workspace"].settings(AllInSettings).gamma) == ("All-in", 0.57)


@pytest.mark.parametrize(
    ("view", "expected"),
    list(
        zip(
            options(ShortStackSettings, "view"),
            [
                "with 41.0% equity",
                "This is a true prisoner’s dilemma",
                "edge disappears at a rake of",
                "at a table of 3",
                "from 28.5% to 31.8%",
            ],
            strict=True,
        )
    ),
)
def test_every_view_of_the_short_stack(open_page, valid_charts, view, expected):
    app = open_page("short_stack", view=view, rake="2", rake_cap="1", seats=3)
    assert not app.error
    assert expected in words(app)


def test_the_lab_refuses_what_cannot_be_dealt(open_page):
    assert "one deck" in words(open_page("short_stack", view="lab", bettor="AA", folder="AA", all_in="AKs"))
