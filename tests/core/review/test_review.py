import io
import zipfile
from dataclasses import replace

import pytest
from examples import level, make_spot, moves
from history_writers import Deal, write

from core import AmbiguousInputError, InputError, Range, icm_equity, review_tournament, showdown_equity, solve_preflop
from core.cards.deck import HAND_INDEX
from core.hands.actions import Action
from core.preflop import rounds, solution
from core.review.choices import Choice
from core.review.decisions import HeroDecision, group_mistakes
from core.review.grading import Grade, grade
from core.review.luck import luck
from core.review.review import solver_warnings
from core.review.setups import STRUCTURES
from core.review.tournaments import HeroHand, read_tournaments
from core.spots.parts import prizes_of

BLINDS = level(0.5, 1)


def history(number, stack, minute, tournament=7):
    """The hero opens from the button with ATo, and folds to the big blind's shove."""
    return f"""PokerStars Hand #{number}: Tournament #{tournament}, $5+$1 USD Hold'em No Limit - Level I (50/100) - 2026/01/05 10:{minute:02}:00 ET
Table '{tournament} 1' 9-max Seat #1 is the button
Seat 1: Amber ({stack} in chips)
Seat 2: Coral (1500 in chips)
Seat 3: Jade (1200 in chips)
Coral: posts small blind 50
Jade: posts big blind 100
*** HOLE CARDS ***
Dealt to Amber [Ah Td]
Amber: raises 130 to 230
Coral: folds
Jade: raises 970 to 1200 and is all-in
Amber: folds
Uncalled bet (970) returned to Jade
Jade collected 510 from pot
*** SUMMARY ***

"""  # noqa: E501


def choice(stacks, cards, *line, prizes=()):
    *before, played = moves(*line)
    spot = make_spot(stacks, prizes, blinds=BLINDS, hero=played["seat"], hero_cards=cards, actions=before)
    return Choice(spot, Action(**played))


def test_hands_are_grouped_put_in_time_order_and_all_faults_listed():
    damaged = [history(n, 1500, 9).replace("(1500 in chips)", "(lots)") for n in range(20, 27)]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("new.txt", history(3, 1300, 30) + history(10, 1400, 5) + "".join(damaged))
    found = read_tournaments(
        {"a.zip": archive.getvalue(), "b.txt": (history(9, 1500, 5) + history(4, 900, 1, 8)).encode()}
    )
    assert [[hand.number for hand in each.hands] for each in found.tournaments] == [["9", "10", "3"], ["4"]]
    assert sum("cannot be found" in line for line in found.skipped) == 7


def test_a_review_prices_each_decision_at_its_real_size():
    review = review_tournament(history(1, 2000, 1).encode(), model="chips")
    opened, folded = review.decisions
    assert (opened.played.to, len(opened.spot.actions), folded.played.type, len(folded.spot.actions)) == (
        230,
        0,
        "fold",
        3,
    )
    gains = solve_preflop(folded.spot).decision(folded.spot.actions).gains[:, HAND_INDEX["ATo"]] / 100
    assert (folded.cost, folded.kind) == (pytest.approx(gains.max()), "too tight")
    assert (len(review.prizes), "graded in chip EV" in review.warnings[0]) == (0, True)
    assert not review.unknowns


def test_several_tournaments_are_asked_about_and_other_files_refused():
    data = (history(1, 2000, 1) + history(2, 600, 2, 8)).encode()
    with pytest.raises(AmbiguousInputError) as asked:
        review_tournament(data)
    assert review_tournament(data, reading=[*asked.value.readings][1], prizes=[]).spots[0].stacks[0] == 600
    with pytest.raises(InputError, match="no hand history"):
        review_tournament(b"Amber 100\nCoral 200")
    with pytest.raises(InputError, match="over 20,000 hands"):
        review_tournament(b"PokerStars Hand #1: Hold'em\nposts folds\n" * 20_001)


def test_folding_aces_costs_their_equity_and_folding_trash_nothing():
    shoves = solve_preflop(make_spot([5, 5], blinds=BLINDS)).decision([]).range(1)
    aces = grade(choice([5, 5], "AsAh", "0 5", "1 fold"))
    assert aces.cost == pytest.approx(10 * showdown_equity(Range.parse("AA"), shoves).equity[0] - 4, abs=1e-3)
    assert (aces.mistake, aces.best.type) == (True, "call")
    assert aces.mix == (0, 1, 0)
    trash = grade(choice([20] * 4, "7d2c", "3 fold"))
    assert trash == Grade(0, worth=1, best=Action(3, "fold"), why=trash.why, mix=(1, 0, 0))


def test_a_near_tie_is_no_mistake_and_kinds_are_told_apart():
    first = solve_preflop(make_spot([20] * 3, blinds=BLINDS)).decision([])
    offsuit = [name for name in HAND_INDEX if name[-1] == "o"]
    mixed = min(offsuit, key=lambda name: abs(first.gains[1, HAND_INDEX[name]]))
    assert not any(grade(choice([20] * 3, f"{mixed[0]}s{mixed[1]}h", move)).mistake for move in ("0 fold", "0 2"))
    played = [choice([20] * 3, cards, move) for cards, move in (("AsAh", "0 fold"), ("7d2c", "0 20"), ("AsAh", "0 20"))]
    decisions = [HeroDecision(0, each, grade(each)) for each in played]
    assert [each.kind for each in decisions] == ["too tight", "too loose", "wrong size"]
    [leak] = group_mistakes(decisions, lambda each: each.position)
    assert (leak.name, leak.graded, leak.mistakes, leak.cost) == ("BTN", 3, 3, sum(each.cost for each in decisions))


def test_deep_decisions_are_left_out_unless_they_face_an_all_in():
    assert "Over 125 big blinds" in grade(choice([130, 170], "AsAh", "0 fold")).reason
    assert grade(choice([125, 170], "AsAh", "0 fold")).mistake
    assert not choice([125, 170], "AsAh", "0 fold").is_rough
    assert grade(choice([160, 170], "AsAh", "0 160", "1 fold")).cost > 20


def test_a_solve_that_does_not_converge_gives_no_verdict(monkeypatch):
    folded = choice([10] * 3, "AsAh", "0 fold")
    assert grade(folded).mistake
    monkeypatch.setattr(rounds, "_ROUNDS", (1, 1, 1))
    assert (grade(folded).cost, grade(folded).mistake) == (None, False)
    assert "did not converge" in grade(folded).reason


@pytest.mark.parametrize(("times_the_target", "passes"), [(3, True), (5, False)])
def test_a_solve_that_stops_a_little_short_can_pass_a_play_but_not_fault_one(monkeypatch, times_the_target, passes):
    finish = rounds.Solver.finish

    def stopping_short(solver):
        solved = finish(solver)
        return replace(solved, shortfall=times_the_target * solved.target)

    monkeypatch.setattr(rounds.Solver, "finish", stopping_short)
    assert grade(choice([10, 10], "AsAh", "0 10", "1 call")).cost == (0 if passes else None)
    assert grade(choice([10, 10], "7s2h", "0 10", "1 call")).cost is None


def test_a_solve_that_warns_is_graded_roughly_and_its_warning_passed_on(monkeypatch):
    monkeypatch.setattr(solution, "_OFTEN_PASSED", -1)  # so that any solve warns
    folded = choice([10, 45, 45], "Qs9s", "0 fold")
    decision = HeroDecision(0, folded, grade(folded))
    assert decision.warnings == solve_preflop(folded.spot).warnings != ()
    assert 0.15 < decision.cost < 0.5
    assert (decision.mistake, decision.is_rough) == (False, True)
    assert solver_warnings([decision] * 2) == [f"2 decisions are graded only roughly. {decision.warnings[0]}"]


@pytest.mark.parametrize("name", STRUCTURES)
def test_every_common_set_up_pays_out_its_pool(name):
    assert prizes_of(STRUCTURES[name].prizes(STRUCTURES[name].entries or 240, 900)).sum() == pytest.approx(
        900, abs=0.01
    )


def test_a_large_field_in_percent_still_pays_every_place():
    prizes = prizes_of(STRUCTURES["Large field, usual prizes"].prizes(100_000))
    assert (prizes.sum(), len(prizes), prizes.min() > 0) == (pytest.approx(100), 15_000, True)


def test_luck_is_the_result_less_its_mean_over_every_board():
    spot = make_spot([10, 10, 30], [70, 30], blinds=BLINDS, hero=0, hero_cards="AsAh")
    actions = tuple(Action(**move) for move in moves("0 10", "1 call", "2 fold"))
    lost = HeroHand("1", spot, actions, (0, 21, 29), ("", "KdKc", ""))
    # Aces win 81.06% of boards against kings of other suits, and tie 0.38%.
    mean = 0.8106 * icm_equity([21, 0, 29], [70, 30])[0] + 0.0038 * icm_equity([10.5, 10.5, 29], [70, 30])[0]
    assert luck(lost, spot) == pytest.approx(-mean, abs=0.01)
    assert luck(replace(lost, shown=("", "", "")), spot) is None
    assert luck(replace(lost, result=(5, 16, 29)), spot) is None


def test_shown_cards_are_read():
    text = write("PokerStars", Deal(["Amber", "Coral"], [1, 2], [900, 800], [5, 6], 0, 0, 10, 0))
    [event] = read_tournaments({"a": (text + "\nCoral: shows [10h Kd] (a pair)\n").encode()}).tournaments
    assert event.hands[0].shown == ("", "ThKd")
