"""Reading files of many hands, and long lists of chip counts."""

from functools import partial

import numpy as np

from core import read_spots
from tests.history_writers import SITES, random_deal, write

from .timing import median_seconds, report


def many_hands(site: str, count: int) -> bytes:
    """Different nine-handed hands, each with a raise and a shove."""
    rng = np.random.default_rng(1)
    hands = [write(site, random_deal(rng, 9)) for _ in range(count)]
    return "".join(f"[{n}]\n{hand}" if site == "PHH" else hand for n, hand in enumerate(hands)).encode()


def main() -> None:
    """Print the timings."""
    for site, count in (*((site, 2000) for site in SITES), ("PokerStars", 6000)):
        data = many_hands(site, count)
        assert len(read_spots(data).spots) == count
        report(f"{site}, {count:,} hands, {len(data) / 1e6:.1f} MB", median_seconds(partial(read_spots, data), 5))
    counts = "Name,Chips\n" + "\n".join(f"Player {n},{1000 + n}" for n in range(100_000))
    report("100,000 chip counts as CSV", median_seconds(partial(read_spots, counts.encode()), 1))


if __name__ == "__main__":
    main()
