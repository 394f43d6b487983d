"""How far the frequencies that a review records are from those of the whole table's solve.

A review solves no more than a verdict needs: the hand from the first player to enter, until the play is clearly sound.
Each row gives two errors in how often a seat enters the pot, in percentage points of all hands dealt.

    python -m benchmarks.review_frequencies
"""

from dataclasses import replace

import numpy as np

from core.cards.deck import HANDS
from core.cards.multiway import DEALT
from core.hands.actions import Action, Blinds
from core.preflop.game import Game
from core.preflop.menu import Line
from core.preflop.rounds import solve
from core.preflop.sizes import Sizes
from core.preflop.solution import Solution
from core.review.choices import Choice
from core.review.screening import Screening
from core.review.shortcuts import from_first_entrant
from core.spots.parts import Player, tiers_of
from core.spots.spot import Spot

SHAPE = (1.3, 0.8, 1.1, 0.7, 1.2, 0.9)  # of the stacks, from the first seat to act
BUTTON = 3
BIG_BLIND = 5


def lines(whole: Solution) -> dict[str, Line]:
    """The first seat, the button and the small blind first in; and two seats that face the cutoff's usual raise."""
    folds = tuple(Action(seat, "fold") for seat in range(BIG_BLIND))
    cutoff = whole.decision(folds[:2])
    raised = (*folds[:2], cutoff.options[1 + int(cutoff.shares[1:].argmax())])
    return {
        "First seat opens": (),
        "Button opens": folds[:3],
        "Small blind opens": folds[:4],
        "Button against a raise": raised,
        "Big blind against a raise": (*raised, *folds[3:]),
    }


def errors(game: Game, whole: Solution, line: Line) -> tuple[float, float]:
    """The error of the solve from the first entrant, and that of the frequencies that a review records.

    The second is for a player who makes the whole table's plays, since the play decides how soon a solve may stop.
    """
    part = from_first_entrant(game, line)
    truth = whole.decision(line)
    enters_in_part = 1 - Solution(solve(part)).decision(line).frequencies[0]
    recorded = np.zeros(HANDS)
    for move, played in zip(truth.options, truth.frequencies, strict=True):
        choice = Choice(replace(game.spot, actions=line), move)
        enters = enters_in_part
        for look in reversed(list(Screening(choice, part, move).looks())):
            enters = np.where(look.is_sound, 1 - look.frequencies[0], enters)
        recorded += played * enters
    enters_in_truth = 1 - truth.frequencies[0]
    return 100 * float((enters_in_part - enters_in_truth) @ DEALT), 100 * float((recorded - enters_in_truth) @ DEALT)


def main() -> None:
    """Six-handed tables at three depths, in chips and with three paid."""
    print(f"{'':44}    part  recorded")
    for depth in (10, 20, 40):
        for name, prizes in (("chips", []), ("ICM", [50, 30, 20])):
            players = tuple(Player(100 * depth * share) for share in SHAPE)
            spot = Spot(players, BUTTON, blinds=Blinds(50, 100, 12), payouts=tiers_of(prizes))
            game = Game.of(spot, Sizes())
            whole = Solution(solve(game))
            for title, line in lines(whole).items():
                row = "".join(f"{error:+8.1f}" for error in errors(game, whole, line))
                print(f"{f'{depth} bb, {name}: {title}':44}{row}", flush=True)


if __name__ == "__main__":
    main()
