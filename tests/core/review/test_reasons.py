import re
from dataclasses import replace

import pytest
from examples import level, make_spot, moves

from core import Range, showdown_equity, solve_postflop
from core.analysis.calls import price_call
from core.hands.actions import Action
from core.preflop.rounds import solve
from core.preflop.solution import Solution
from core.review import reasons
from core.review.choices import Choice
from core.review.grading import grade
from core.spots.parts import tiers_of


def choice(cards, *line, stacks=(1000, 1000, 300), prizes=(65, 35)):
    *before, move = (Action(**each) for each in moves(*line))
    spot = make_spot(stacks, blinds=level(50, 100), hero=move.seat, hero_cards=cards)
    return Choice(replace(spot, actions=tuple(before), payouts=tiers_of(prizes)), move)


def solved(faced):
    return Solution(solve(faced.game()[0]))


def percents(sentence):
    return [int(figure) for figure in re.findall(r"(\d+)%", sentence)]


@pytest.mark.parametrize("prizes", [(65, 35), ()])
def test_a_bad_call_is_explained_by_its_equity_and_the_price_that_the_other_pages_give(prizes):
    faced = choice("7d2c", "0 fold", "1 1000", "2 call", stacks=(700, 1000, 900), prizes=prizes)
    why = grade(faced).why
    shoved = solved(faced).decision(faced.state.history).held_by(1)
    equity = showdown_equity(Range.parse("72o"), Range.of_hands(shoved)).equity[0]
    price = price_call(faced.spot, 2, 1)
    assert percents(why)[0] == pytest.approx(100 * equity, abs=1)
    assert percents(why)[1] == round(100 * price.required_equity)
    assert why.endswith("so folding is worth more than calling.")
    if prizes:
        assert percents(why)[2] == round(100 * 800 / 1800)
        assert f"risk premium of {percents(why)[1] - percents(why)[2]} points" in why
    else:
        assert "(the pot odds)" in why


def test_a_missed_shove_is_explained_by_how_often_the_other_folds():
    faced = choice("Kd9c", "0 fold", stacks=(700, 700), prizes=())
    why = grade(faced).why
    reply = solved(faced).decision([Action(0, "raise", 700)])
    takes_pot, equity, needed = percents(why)
    assert takes_pot == pytest.approx(100 * reply.shares[0], abs=4)  # holding a king moves it a little
    assert equity == pytest.approx(100 * showdown_equity(Range.parse("K9o"), reply.range(1)).equity[0], abs=1)
    # Folding loses 50. A shove wins 100 if folded to, and otherwise wins or loses 700.
    called = 1 - takes_pot / 100
    assert needed == pytest.approx(100 * ((-50 - takes_pot) / called + 700) / 1400, abs=1)
    assert why.endswith("so shoving is worth more than folding.")


def test_a_folded_blind_is_explained_by_its_equity_and_the_pot_odds():
    why = grade(choice("KhTh", "0 200", "1 fold", stacks=(2500, 2500), prizes=())).why
    assert "KTs has" in why
    assert "pot odds ask for 25%" in why


def test_a_right_play_says_what_it_beats():
    assert re.search(
        r"With 72o, .*folding .* bb (ahead of|more than) calling", grade(choice("7d2c", "0 1000", "1 fold")).why
    )


def test_pot_odds_leave_out_the_chips_that_a_short_stack_cannot_win():
    assert reasons.pot_odds(choice("7d2c", "0 1000", "1 fold", "2 call").state) == pytest.approx(200 / 650)
    assert reasons.pot_odds(choice("7d2c", "0 call", stacks=(1000, 70)).state) == pytest.approx(20 / 140)


def test_a_river_is_explained_by_equity_the_price_and_the_folds():
    spot = make_spot((300, 300), blinds=level(50, 100))
    spot = replace(spot, actions=tuple(Action(**each) for each in moves("0 call", "1 call")))
    ranges = {1: Range.parse("AA, 65s"), 0: Range.parse("KK")}
    solution = solve_postflop(spot, "Qs8h3d2cJh", ranges, sizes={"river": [1], "raises": [], "all_in": False})
    first, shove = solution.decision([]), Action(1, "raise", 200)
    why = reasons.after_the_flop(first, first.hands.index("AhAd"), 0, lambda bet: solution.decision([bet]))
    # Against a bet of the pot, half of the bluff-catchers call.
    assert percents(why) == pytest.approx([100, 50], abs=3)
    assert why.endswith("shoving is worth more than checking.")
    # A third of the bets are bluffs, which is just the price.
    assert percents(reasons.after_the_flop(solution.decision([shove]), 0, 0, None)) == pytest.approx([33, 33], abs=2)
