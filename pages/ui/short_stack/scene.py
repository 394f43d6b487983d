"""The short-stack page in brief."""

from core import Spot
from core.analysis.cash.side_pot import SHORT, orbit
from pages.ui import results
from pages.ui.scenes import Facts, Scene, pick_one, quantity, share
from pages.ui.settings import ShortStackSettings

from . import hand_lab
from .inputs import PLAYERS, read

_RESULTS = ("It wins", "It breaks even", "It loses")


def scene(_: Spot, settings: ShortStackSettings) -> Scene:
    """The game."""
    if settings.view == "lab":
        return Scene(
            f"{settings.all_in} is all-in against {settings.bettor} and {settings.folder}. Who gains when "
            f"{settings.bettor} bets and {settings.folder} folds?"
        )
    depth, rate = settings.buy_in if settings.view == "buy_ins" else 1, read(settings).rake.rate
    rake = f" The rake is {share(rate)}." * (rate > 0)
    return Scene(f"Deep stacks bet each other out of pots.{rake} How does a stack of {depth} bb do at their table?")


def facts(spot: Spot, settings: ShortStackSettings) -> Facts:
    """Win rates, or in the hand lab equities."""
    if settings.view == "lab":
        before, after = hand_lab.showdowns(settings)
        stages = {"before the fold": before.equity, "after it": after.equity}
        seats = {"All-in": hand_lab.ALL_IN, "Bettor": hand_lab.BETTOR}
        return Facts({f"{who}, {when}": share(stages[when][seats[who]]) for who in seats for when in stages})
    game = read(settings)
    if settings.view == "buy_ins":
        agreed, wins = results.buy_in(settings.buy_in, settings.seats, game.a, game.b, game.rake).per_100
        rates = {PLAYERS[SHORT]: wins, "If everyone checked down": agreed}
    else:
        rates = dict(zip(PLAYERS, orbit(game.a, game.b, game.rake).per_100.tolist(), strict=True))
    shown = round(rates[PLAYERS[SHORT]], 2)
    return Facts(
        {name: quantity(rate, 2, "bb/100") for name, rate in rates.items()},
        quiz=pick_one(scene(spot, settings).question, _RESULTS, (shown <= 0) + (shown < 0)),
    )
