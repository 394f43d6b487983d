"""Reading files of many hands, and long lists of chip counts."""

from contextlib import suppress
from functools import partial

import numpy as np

from core import read_spots
from core.basics.errors import TooLargeError
from core.readers.detect import read_anything
from tests.history_writers import SITES, random_deal, write

from .timing import median_seconds, report


def many_hands(site: str, count: int) -> bytes:
    """Different nine-handed hands, each with a raise and a shove."""
    rng = np.random.default_rng(1)
    hands = [write(site, random_deal(rng, 9)) for _ in range(count)]
    return "".join(f"[{n}]\n{hand}" if site == "PHH" else hand for n, hand in enumerate(hands)).encode()


def refused(data: bytes) -> None:
    """Read what is past the limit."""
    with suppress(TooLargeError):
        raise AssertionError(type(read_anything(data)))


def main() -> None:
    """Print the timings."""
    for site, count in (
        *((site, 2000) for site in SITES if site not in ("iPoker", "PokerNow")),
        ("iPoker", 2000),
        ("PokerStars", 6000),
    ):
        data = many_hands(site, count)
        assert len(read_spots(data).spots) == count
        report(f"{site}, {count:,} hands, {len(data) / 1e6:.1f} MB", median_seconds(partial(read_spots, data), 5))
    for label, header, line in (("as CSV", "Name,Chips\n", "Player {},{}"), ("as typed lines", "", "Player {} {:,}")):
        lines = [line.format(n, 1000 + n) for n in range(100_001)]
        data = (header + "\n".join(lines[1:])).encode()
        report(f"100,000 chip counts {label}", median_seconds(partial(read_anything, data), 3))
        report(f"Refusing 100,001 {label}", median_seconds(partial(refused, (header + "\n".join(lines)).encode()), 3))


if __name__ == "__main__":
    main()
