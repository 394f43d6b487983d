import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import InputError, Range
from core.cards.deck import HAND_NAMES


def hands(text):
    return {name for name, frequency in zip(HAND_NAMES, Range.parse(text).frequencies, strict=True) if frequency}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("QQ+", "AA KK QQ"),
        ("ajO+", "AKo AQo AJo"),
        ("A2s-A4s;KQ", "A4s A3s A2s KQs KQo"),
        ("JJ - 99", "JJ TT 99"),
        ("87s-109s", "T9s 98s 87s"),
        ("J9-T8", "J9s J9o T8s T8o"),
        ("T9o+ 1010 KAs", "T9o TT AKs"),
        ("4x", "43s 42s 43o 42o"),
        ("ahKH", "AKs"),
        ("1%", "AA KK"),
        ("", ""),
    ],
)
def test_notation(text, expected):
    assert hands(text) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        ("any", 1326),
        ("Random:0.5", 663),
        ("Tx+", 16 * (8 + 9 + 10 + 11 + 12)),
        ("[50]QQ, JJ[/50], AA", 12),
        ("AK AKs:25%", 13),
        ("10h9h", 1),
    ],
)
def test_combos(text, combos):
    assert Range.parse(text).combos == combos


def test_the_grid_runs_by_rows():
    assert [HAND_NAMES[index] for index in (0, 1, 12, 13, 14, 168)] == ["AA", "AKs", "A2s", "AKo", "KK", "22"]


@pytest.mark.parametrize(
    "token",
    [
        "A1s",
        "AKs+z",
        "AKs:1.5",
        "QQs",
        "AhAh",
        "AKs-QTs",
        "AKs-A2o",
        "AA-AK",
        "22+-44",
        "[50]",
        "[/50]",
        "150%",
        "AKs:",
        "2x",
        "]",
    ],
)
def test_errors_name_the_token(token):
    with pytest.raises(InputError) as raised:
        Range.parse(f"AA, {token}")
    assert token in str(raised.value)


def test_printing_is_compact_and_avoids_a_lone_plus():
    assert str(Range.parse("AA KK QQ 99 88 AKs AQs A5s A4s T9o KhQh")) == "QQ+, 99-88, AQs+, A5s-A4s, T9o, KhQh"


@pytest.mark.parametrize("seed", range(10))
def test_any_range_prints_and_parses_back(seed):
    rng = np.random.default_rng(seed)
    weights = Range.of_hands(rng.choice([0, 0, 1, 1, 1 / 3, 1e-7], 169)).weights.copy()
    weights[rng.integers(1326, size=20)] = rng.random(20)
    assert_allclose(Range.parse(str(Range(weights))).weights, weights, atol=1e-9)
