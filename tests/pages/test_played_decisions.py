"""A page answers the decision that the action so far leads to, or none."""

import pytest
from examples import level, make_spot, words

NAMES = ["Jo", "Mo", "Vi", "Al"]  # the button, the blinds, and the first to act


def hand(*moves, hero=2, stacks=(1500, 1200, 900, 1000)):
    actions = [{"seat": NAMES.index(name), "type": kind, "to": to and to[0]} for name, kind, *to in moves]
    actions = [{key: value for key, value in action.items() if value != []} for action in actions]
    return make_spot(stacks, names=NAMES, blinds=level(50, 100), hero=hero, hero_cards="AhKd", actions=actions)


@pytest.mark.parametrize(
    ("spot", "reason"),
    [
        (hand(("Al", "fold"), ("Jo", "call"), ("Mo", "raise", 1200)), "“Jo” limps, then “Mo” raises to 1,200"),
        (hand(("Al", "call"), ("Jo", "fold"), ("Mo", "fold")), "“Al” limps"),
        (hand(("Al", "raise", 200), ("Jo", "raise", 500), ("Mo", "fold")), "then “Jo” raises to 500"),
        (hand(("Al", "raise", 1000), ("Jo", "call"), hero=1), "then “Jo” calls"),
        (hand(("Al", "fold"), ("Jo", "fold"), ("Mo", "fold")), "“Vi” is not asked to act"),
        (hand(("Al", "fold"), hero=3), "“Al” has folded"),
        (hand(("Al", "raise", 1000), stacks=(1500, 1200, 80, 1000)), "“Vi” is already all-in"),
    ],
)
@pytest.mark.parametrize("page", ["all_in", "push_fold"])
def test_no_verdict_on_a_decision_that_cannot_be_priced(open_page, page, spot, reason):
    app = open_page(page, spot)
    assert reason in app.error[0].value.replace("\\", "").replace("\u2060", "")
    assert "should" not in words(app)


@pytest.mark.parametrize(
    ("spot", "action", "said"),
    [
        (hand(("Al", "fold"), hero=0), "first_in", "With AKo, Jo should push"),
        (hand(("Al", "raise", 1000), ("Jo", "fold"), ("Mo", "fold")), "Facing a shove", "With AKo, Vi should call"),
        (hand(("Al", "raise", 1000), ("Jo", "raise", 1500)), "Facing a shove and a call", "With AKo, Vi should"),
        (hand(("Al", "raise", 220), hero=0), "Reshoving over a raise", "With AKo, Jo should push"),
        (hand(("Al", "raise", 220), hero=3), "Shoved on after raising", "With AKo, Al should call"),
    ],
)
def test_all_in_follows_the_action_so_far_with_no_settings(open_page, spot, action, said):
    app = open_page("all_in", spot)
    assert [box.value for box in app.main.selectbox if box.label == "Action"] == [action]
    assert said in words(app).replace("*", "")


def test_the_heros_cards_go_to_nobody_else(open_page):
    assert "With KJo, Mo" in words(open_page("all_in", hand(("Al", "raise", 1000)), hero=1)).replace("*", "")
    assert "has no decision" in open_page("all_in", hand()).error[0].value


def test_clearing_the_actions_or_choosing_a_seat_leads_on(open_page):
    limped = hand(("Al", "call"), hero=0)
    assert "Jo should push" in words(open_page("all_in", limped).button(key="clear_actions").click().run()).replace(
        "*", ""
    )
    assert "Jo should shove" in words(open_page("push_fold", limped, seat=0)).replace("*", "")
