"""The error of the solver's model of showdowns among three or more, in points of equity."""

import numpy as np

from core import Range, showdown_equity
from core.cards.deck import HAND_INDEX, HAND_NAMES
from core.cards.multiway import DEALT
from core.cards.opponents import Opponents

CASES = (
    ("40%", "15%"),
    ("20%", "8%"),
    ("10%", "4%"),
    ("AQ+", "20%"),
    ("QQ+, AK", "QQ+, AK"),
    ("AK", "QQ"),
    ("30%", "12%", "6%"),
    ("40%", "25%", "15%", "10%"),
    ("any", "60%", "40%", "30%", "20%"),
    ("QQ+, AK", "QQ+, AK", "QQ+, AK"),
)
_SAMPLED_HANDS = ("AA", "KK", "AKo", "99", "76s", "K8o")


def main() -> None:
    """Against the three-way table for every hand, and for more players against sampled deals for six hands."""
    for texts in CASES:
        ranges = [Range.parse(text) for text in texts]
        hands = np.array([each.frequencies for each in (Range.top(1), *ranges)], np.float32)
        opponents = Opponents(hands / (hands @ DEALT)[:, None], len(hands))
        rows = np.arange(len(hands))[None]
        modelled = opponents.shown(rows, np.zeros((1, 13), np.float32)).beats[0, 0, -1]
        errors = 100 * np.array([
            modelled[HAND_INDEX[name]] - showdown_equity(Range.parse(name), *ranges).equity[0]
            for name in (HAND_NAMES if len(texts) == 2 else _SAMPLED_HANDS)
        ])  # fmt: skip
        print(f"{' and '.join(texts):<40} RMS {np.sqrt(np.mean(errors**2)):.2f}, worst {abs(errors).max():.2f}")


if __name__ == "__main__":
    main()
