import re

import pytest
from examples import AWKWARD_NAMES, bound, level, make_spot, options, type_into, words
from oracles import enumerated_values

from core.spots.saved import Saved
from pages.ui.kit.presets import FINAL_TABLE, PRESETS
from pages.ui.tools.icm_calculator.settings import IcmSettings

VIEWS = [view for view in options(IcmSettings, "view") if view != "models"]  # which test_models_tab.py has
EDGES = {
    "heads-up": make_spot([1, 1], [1]),
    "awkward names and a zero stack": make_spot([5, 0, 3, 9, 1, 2, 7, 8, 4], [9, 5, 2], names=AWKWARD_NAMES),
    "locked satellite": make_spot([5, 3, 2], [1, 1, 1], blinds=level(1, 2)),
    "listed field": make_spot([5, 3], [9, 5, 2], others=[{"stack": n} for n in range(1, 40)]),
    "bounties": make_spot([5, 3, 2], [9, 5, 2], heads=[1, 2, 3]),
}


def test_it_opens_on_a_final_table_with_exact_values(open_page):
    app = open_page("icm_calculator")
    expected = enumerated_values(FINAL_TABLE.stacks, FINAL_TABLE.prizes)
    assert app.main.dataframe[0].value["ICM value ($)"].tolist() == pytest.approx(expected)
    assert f"Hazel, is worth ${expected[2]:,.2f}" in words(app)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", [*PRESETS, *EDGES])
def test_every_view_of_every_example(open_page, valid_charts, name, view):
    spot = {**PRESETS, **EDGES}[name]
    app = open_page("icm_calculator", spot, view=view)
    if view == "deal" and spot.field:
        assert "needs everyone’s real stack" in words(app)
    else:
        assert not app.error
        assert valid_charts or (view == "deal" and len(spot.stacks) > 12)
    assert not re.search(r"\b(nan|inf)\b", words(app))


def test_a_huge_field_is_thinned_before_charting(open_page, drawn):
    spot = make_spot([5e4, 2e4], [{"places": 15_000, "prize": 10}], field={"players": 99_998, "chips": 3e9})
    open_page("icm_calculator", spot)
    assert max(len(layer["data"]["values"]) for layer in drawn[0]) <= 600


def test_the_pair_sentence(open_page):
    app = open_page("icm_calculator", make_spot([3375] * 4, [50, 30, 20]), view="pressure", caller=3, shover=2)
    assert "Against Player 3’s all-in, Player 4 risks 25.00 to win 13.33, and so needs 65.2% equity" in words(app)
    assert "gains nothing" in words(open_page("icm_calculator", EDGES["locked satellite"], view="pressure"))


def test_bad_prizes_hide_the_results_and_keep_the_text(open_page):
    app = open_page("icm_calculator")
    type_into(app, "prizes", "1st 500\n2nd -300")
    assert "Prizes: Line 2: the prize is -300" in words(app)
    assert not app.metric
    app.switch_page("pages/home.py").run().switch_page("pages/icm_calculator.py").run()
    assert app.text_area[0].value == "1st 500\n2nd -300"


def test_an_ambiguous_ladder_offers_its_readings(open_page):
    app = open_page("icm_calculator")
    type_into(app, "prizes", "65,35")
    next(button for button in app.button if "list of 2" in button.label).click().run()
    assert app.text_area[0].value == "1st: 65\n2nd: 35"


def test_percent_prizes_a_rising_ladder_and_a_field_reach_the_link(open_page):
    app = open_page("icm_calculator")
    type_into(app, "prizes", "30%, 50%, 20%")
    type_into(app, "prize_pool", "2k")
    type_into(app, "field_chips", "1m")
    type_into(app, "players_left", "50")
    assert "2nd place pays 1,000, more than 1st place at 600" in words(app)
    linked = Saved.from_link(app.query_params["s"]).spot
    assert (linked.prizes.tolist(), linked.field.players, linked.field.chips) == ([600, 1000, 400], 41, 37_500_000)


def test_showing_big_blinds_changes_no_stack(open_page):
    app = open_page("icm_calculator", PRESETS["Money bubble of a big event"])
    before = app.query_params["s"]
    bound(app.segmented_control, "SpotForm_unit").set_value("bb").run()
    assert bound(app.text_input, "SpotForm_field_chips").value == "25"
    assert app.query_params["s"] == before


def test_deal_options(open_page):
    app = open_page("icm_calculator", view="deal", left_to_play="2k", deal_unit="100")
    amounts = app.main.dataframe[0].value["ICM ($)"]
    assert (amounts.sum(), set(amounts % 100)) == (98_000, {0})
    type_into(app, "left_to_play", "20k")
    assert "Leave 9,500 or less" in words(app)


def test_no_prizes(open_page):
    assert "no prizes yet" in words(open_page("icm_calculator", make_spot([5, 3])))


@pytest.mark.parametrize(
    ("settings", "message"), [({"veiw": "deal"}, "Did you mean “view”"), ({"trials": 10**9}, "1,000,000 or less")]
)
def test_a_link_with_bad_settings_is_refused_whole(open_page, settings, message):
    app = open_page("icm_calculator", make_spot([5, 3], [1]), **settings)
    assert message in words(app)
    assert app.session_state["workspace"].spot == FINAL_TABLE
