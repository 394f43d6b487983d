import numpy as np
import pytest

from core import Range
from core.cards import tables
from core.cards.deck import COMBO_MASKS, HAND_INDEX, HAND_OF_COMBO
from core.cards.multiway import DEALT, beats_exactly, surplus_ranks, too_narrow_to_model, unblocked, widths
from core.cards.opponents import Opponents
from core.cards.orders import finishing_orders, pot_shares
from core.cards.showdowns import sample_deals

NOBODY = np.zeros((1, 13), np.float32)


def shapes(*texts):
    hands = np.array([Range.parse(text).frequencies for text in texts], np.float32)
    return hands / (hands @ DEALT)[:, None]


def beats(*texts, folded=NOBODY):
    opponents, ranges = Opponents(shapes("any", *texts), len(texts) + 1), np.arange(len(texts) + 1)[None]
    return opponents.shown(ranges, folded).beats[0, 0]


def from_the_table(*texts):
    dealt = tables.three_way(shapes(*texts).astype(np.float64))[0, 1]
    return dealt @ [pot_shares(order)[0] for order in finishing_orders(3)] / np.maximum(dealt.sum(axis=1), 1e-9)


def test_card_removal_is_a_count_of_combos():
    hands = np.random.default_rng(0).random(169).astype(np.float32)
    for combo in (0, 400, 1325):
        counted = hands[HAND_OF_COMBO][COMBO_MASKS & COMBO_MASKS[combo] == 0].mean()
        assert unblocked(hands[None])[0, HAND_OF_COMBO[combo]] == pytest.approx(counted, abs=1e-6)


@pytest.mark.parametrize("texts", [("any", "any"), ("40%", "15%"), ("20%", "8%"), ("10%", "4%")])
def test_three_way_is_close_to_the_table(texts):
    errors = beats(*texts)[-1] - from_the_table(*texts)
    assert np.sqrt(np.mean(errors**2)) < 0.0015
    assert np.abs(errors).max() < 0.006


@pytest.mark.parametrize("texts", [("AK", "QQ"), ("QQ", "40%"), ("40%", "QQ"), ("QQ+, AK", "QQ+, AK")])
def test_narrow_ranges_come_from_the_table(texts):
    assert too_narrow_to_model(widths(shapes(*texts)))
    [exact] = beats_exactly(shapes(*texts), np.array([[0, 1]]))
    assert exact[-1] == pytest.approx(from_the_table(*texts), abs=1e-5)
    assert exact.sum(axis=0) == pytest.approx(1, abs=1e-5)
    # Beating only the first is not beating only the second.
    assert exact.mean(axis=1) == pytest.approx(beats(*texts).mean(axis=1), abs=0.02)


@pytest.mark.parametrize("texts", [("AQ+", "20%"), ("99+, AQ+", "QQ+, AK"), ("66-22", "8%")])
def test_ranges_left_to_the_model_are_about_a_point_out_at_worst(texts):
    assert not too_narrow_to_model(widths(shapes(*texts)))
    assert np.abs(beats(*texts)[-1] - from_the_table(*texts)).max() < 0.013


@pytest.mark.parametrize(
    ("hand", "texts"), [("AKo", ("30%", "20%", "10%")), ("99", ("any", "any", "any", "60%", "40%"))]
)
def test_four_and_six_way_are_close_to_real_deals(hand, texts):
    dealt, _ = sample_deals([Range.parse(text).weights for text in (hand, *texts)], np.random.default_rng(0))
    assert beats(*texts)[-1, HAND_INDEX[hand]] == pytest.approx(dealt[0], abs=0.005)


def test_folded_low_cards_leave_the_deck_rich_in_high_ones():
    low = "K9-K2, Q9-Q2, J9-J2, T9-T2, 98-92, 87-82, 76-72, 65-62, 54-52, 43-42, 32"
    ranges = [Range.parse(text).weights for text in ("AQo", "JJ-99", low)]
    dealt, _ = sample_deals(ranges, np.random.default_rng(0), folded=2)
    alone, after = (beats("JJ-99", folded=dead)[1, HAND_INDEX["AQo"]] for dead in (NOBODY, surplus_ranks(shapes(low))))
    assert dealt[0] - alone > 0.005
    assert after == pytest.approx(dealt[0], abs=0.0015)
