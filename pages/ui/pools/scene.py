"""The bounty pools in brief."""

from core import Spot
from pages.ui.scenes import Facts, Scene, amount, estimate
from pages.ui.settings import BountyPoolsSettings

from .inputs import NAMES, read


def scene(_: Spot, settings: BountyPoolsSettings) -> Scene:
    """The event and the stage."""
    stage = read(settings)
    return Scene(
        f"{stage.entries:,} players enter for {settings.buy_in}, and {stage.left:,} are left. How much of the bounty "
        "money is still out there?"
    )


def facts(_: Spot, settings: BountyPoolsSettings) -> Facts:
    """Each format's pool and average head."""
    stage = read(settings)
    pools, collected = stage.pools(settings), stage.events["standard"].collected
    figures = {"Bounties collected": amount(collected, stage.money)}
    for kind, event in stage.events.items():
        figures[f"{NAMES[kind]} pool"] = amount(pools[kind], stage.money)
        figures[f"{NAMES[kind]} head"] = amount(event.average_head(pools[kind], stage.left), stage.money)
    asked = f"With {stage.left:,} of {stage.entries:,} left, what share of a progressive bounty pool is still unpaid?"
    return Facts(figures, quiz=estimate(asked, pools["progressive"] / collected) if collected else None)
