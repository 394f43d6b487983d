import numpy as np
import pytest
from examples import level, make_spot, moves

from core import solve_preflop
from core.cards.multiway import DEALT
from core.hands.actions import Action
from core.preflop.solution import Solution
from core.review import shortcuts
from core.review.grading import Choice, grade

BLINDS = level(0.5, 1, 0.125)


@pytest.mark.parametrize("prizes", [(), (50, 30, 20)])
def test_the_smaller_solves_agree_with_the_whole_tables(prizes):
    spot = make_spot([14, 9, 16, 12], prizes, blinds=BLINDS, button=1, actions=moves("0 fold", "1 9"))
    whole = solve_preflop(spot)
    truth = whole.decision(spot.actions)
    lost = (truth.values.max(axis=0) - truth.values) / whole.big_blind_value
    line = truth.state.history

    cleared = []
    part = shortcuts.from_first_entrant(whole.whole.game, line)
    solved = shortcuts.solve_watching_folds(part, line, lambda _, is_clear: cleared.append(is_clear))
    assert cleared[0] @ DEALT > 0.5
    assert lost[0, np.any(cleared, axis=0)].max() < 0.05
    assert (Solution(solved).decision(line).frequencies * lost).sum(axis=0) @ DEALT < 0.005
    assert len(solved.lines) < len(whole.whole.lines)


def test_a_sketch_clears_the_poor_hands_behind_a_limp_and_no_hand_that_should_play():
    spot = make_spot([40, 30, 50, 35, 45], blinds=BLINDS, button=2, actions=moves("0 call"))
    whole = solve_preflop(spot)
    truth = whole.decision(spot.actions)
    lost_by_folding = (truth.values.max(axis=0) - truth.values[0]) / whole.big_blind_value
    line = truth.state.history

    cleared = []
    part = shortcuts.from_first_entrant(whole.whole.game, line)
    shortcuts.solve_watching_folds(part, line, lambda _, is_clear: cleared.append(is_clear))
    assert cleared[0] @ DEALT > 0.3
    assert lost_by_folding[np.any(cleared, axis=0)].max() < 0.05


def test_a_loose_call_is_a_mistake_and_no_rough_solve_is_asked_to_pass_it(monkeypatch):
    monkeypatch.setattr(shortcuts, "sketch", lambda *_: pytest.fail("A rough solve makes entering look too good."))
    three_bet = moves("0 fold", "1 2", "2 fold", "3 fold", "4 fold", "5 11")
    spot = make_spot([136, 105, 341, 68, 85, 67], blinds=BLINDS, button=3, hero=1, hero_cards="Ks9h", actions=three_bet)
    found = grade(Choice(spot, Action(1, "call")), confirms=False)
    assert (found.mistake, found.is_unconfirmed, found.best.type) == (True, True, "fold")
