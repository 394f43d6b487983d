"""`design_payouts` on the published contests, as a Markdown table."""

from functools import partial

import numpy as np

from core import design_payouts
from core.analysis.payouts.curves import power_law
from tests.contests import CONTESTS

from .timing import median_seconds


def main() -> None:
    """Print each contest's distance from the ideal curve, and the time taken."""
    print("| Contest | Pool | Places | Their heuristic | Their optimum | Chipworth | Time |\n|---|" + "--:|" * 6)
    for source, pool, places, first, min_cash, max_tiers, heuristic, optimum in CONTESTS:
        work = partial(design_payouts, pool, places, first=first, min_cash=min_cash, max_tiers=max_tiers)
        distance = np.linalg.norm(work().prizes - power_law(pool, places, first, min_cash))
        ours = f"{distance:,.{2 if distance < 10 else 1 if distance < 1000 else 0}f}"
        published = f"{heuristic:,g} | {'–' if optimum is None else f'{optimum:,g}'}"
        print(f"| {source} | {pool:,} | {places:,} | {published} | {ours} | {1000 * median_seconds(work, 3):.0f} ms |")


if __name__ == "__main__":
    main()
