"""Contests from table 1 of Musco, Sviridenko and Thaler, arXiv 1601.04203, with their distances from the ideal."""

from typing import NamedTuple


class Contest(NamedTuple):
    source: str
    pool: int
    places: int
    first: int
    min_cash: int
    max_tiers: int
    heuristic: float
    integer_program: float | None


CONTESTS = [
    Contest("Yahoo", 90, 30, 25, 2, 7, 2.35, 0.89),
    Contest("Yahoo", 180, 30, 55, 3, 10, 3.44, 2.82),
    Contest("Yahoo", 2_250, 7, 650, 150, 7, 187.4, 32.4),
    Contest("Yahoo", 3_000, 850, 300, 2, 25, 86.9, None),
    Contest("FanDuel", 4_000, 16, 800, 75, 7, 230.1, 46.6),
    Contest("DraftKings", 5_000, 11, 1_250, 150, 8, 123.5, 52.5),
    Contest("DraftKings", 10_000, 42, 1_500, 75, 12, 173.7, 61.3),
    Contest("FanDuel", 18_000, 38, 4_000, 150, 10, 347, 161.8),
    Contest("Bassmaster", 190_700, 40, 50_000, 2_000, 15, 3_500, None),
    Contest("Bassmaster", 190_000, 40, 50_000, 2_000, 15, 2_800, 2_500),
    Contest("FLW Fishing", 751_500, 60, 100_000, 9_000, 25, 6_000, None),
    Contest("FanDuel", 1_000_000, 16_000, 100_000, 15, 25, 5_300, None),
    Contest("Bassmaster", 1_031_500, 55, 30_000, 10_000, 25, 13_500, None),
    Contest("FanDuel", 5_000_000, 46_000, 1_000_000, 40, 30, 44_300, None),
    Contest("DraftKings", 10_000_000, 125_000, 2_000_000, 25, 40, 78_700, None),
    Contest("Poker Stars", 10_393_400, 160, 1_750_000, 15_000, 25, 133_000, None),
]
