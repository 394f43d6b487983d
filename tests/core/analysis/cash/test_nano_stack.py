import numpy as np
import pytest
from dealing import deals
from numpy.testing import assert_allclose

from core import Range, nano_stack_game
from core.analysis.cash.side_pot import DeepStack, break_even_rake, by_aggression, dilemma, orbit
from core.hands.rake import Rake

A = DeepStack(Range.top(0.45), Range.top(0.3), 3)
B = DeepStack(Range.top(0.2), Range.top(0.5), 1.5)


def test_koelmans_figures():
    game = nano_stack_game()
    assert 0.43 <= game.entry_range.share <= 0.445
    assert (round(game.entry_equity, 2), round(game.button_ev, 2), round(game.blind_ev, 2)) == (0.41, 0.1, -0.05)


def test_under_the_agreement_every_player_has_the_nano_games_seats():
    game, soft = nano_stack_game(), orbit(A.soft, B.soft, Rake())
    assert_allclose(soft.by_button, np.where(np.eye(3), game.button_ev, game.blind_ev), atol=1e-5)
    assert_allclose(soft.per_orbit, 0, atol=1e-5)


def play(hands, ranks, button, rake):
    """One hand, by the rules as the page states them."""
    players = [seat for seat in range(3) if seat != button or nano_stack_game().entry_range.frequencies[hands[seat]]]
    won, live, side = np.where(np.isin(range(3), players), -1.0, 0), list(players), 0
    if len(players) == 3:
        first, second = (seat for seat in ((button + 1) % 3, (button + 2) % 3, button) if seat)
        for bettor, caller in ((first, second), (second, first)):
            if (None, A, B)[bettor].bets.frequencies[hands[bettor]]:
                if (None, A, B)[caller].continues.frequencies[hands[caller]]:
                    side = (None, A, B)[bettor].size
                else:
                    live.remove(caller)
                break
    won[1:] -= side
    main_rake = min(rake.rate * len(players), rake.cap)
    side_rake = min(rake.rate * (len(players) + 2 * side), rake.cap) - main_rake
    for pot, among in ((len(players) - main_rake, live), (2 * side - side_rake, [1, 2])):
        winners = [seat for seat in among if ranks[seat] == min(ranks[among])]
        won[winners] += pot / len(winners)
    return won


def test_betting_and_rake_match_playing_out_whole_deals():
    rake, (hands, ranks) = Rake(0.05, 0.3), deals(3, 25_000, seed=1)
    for button, expected in enumerate(orbit(A, B, rake).by_button):
        results = np.array([play(*deal, button, rake) for deal in zip(hands, ranks, strict=True)])
        assert (np.abs(results.mean(axis=0) - expected) < 4 * results.std(axis=0) / len(results) ** 0.5).all()


def test_the_short_stack_never_loses_by_their_betting_and_the_game_sums_to_zero():
    _, rates = by_aggression(A, B, Rake())
    assert_allclose(rates.sum(axis=1), 0, atol=1e-4)
    assert (rates[1:, 0] > 0).all()


def test_the_dilemma_is_checked_rather_than_assumed():
    even = DeepStack(Range.top(0.3), Range.top(0.4), 2)
    assert dilemma(even, even, Rake()).holds
    never_folds = DeepStack(Range.top(0.3), Range.top(1), 2)
    assert not dilemma(never_folds, never_folds, Rake()).both_lose
    bluffs = DeepStack(Range.parse("72o, 32o"), Range.top(0.8), 9)
    assert dilemma(bluffs, bluffs, Rake()).betting_pays == (False, False)


def test_the_rake_that_ends_the_edge():
    assert orbit(A, B, Rake(break_even_rake(A, B, np.inf))).per_orbit[0] == pytest.approx(0, abs=1e-6)
    assert (break_even_rake(A, B, 0.01), break_even_rake(A.soft, B.soft, np.inf)) == (None, 0)
