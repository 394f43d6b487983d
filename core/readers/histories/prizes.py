"""A sit-and-go's prizes, from the lines in which its players finish."""

import math
from collections import defaultdict

from ...basics.doubts import Doubts
from ...basics.errors import InputError
from ...basics.figures import ordinal
from ..ladders import Payouts, ladder_in
from ..rows import Row
from .hand import Hand

_ELSEWHERE = "Paste them from the lobby, or use the tournament’s summary."
_MOST_OFFERED = 20


def ladder_of(hands: list[Hand], doubts: Doubts) -> Payouts:
    """Only a whole ladder: every place from the winner down to one that won nothing."""
    events = list(dict.fromkeys(hand.tournament for hand in hands if hand.finishes))
    if not events:
        raise InputError(f"This holds stacks, but no prizes. {_ELSEWHERE}")
    options = {f"tournament_{event}": f"tournament {event}" for event in events[:_MOST_OFFERED]}
    chosen = doubts.ask("The file has several tournaments.", options).partition("_")[2] if events[1:] else events[0]
    by_place = defaultdict(list)
    for finish in (finish for hand in hands if hand.tournament == chosen for finish in hand.finishes):
        by_place[finish.place].append(finish.prize)
    prizes: list[str] = []
    while (won := by_place[len(prizes) + 1]) != [""] * len(won) or not won:
        # Players who tie lower down share two prizes, which hides both. Several winners each get the same.
        if not won or not all(won) or (prizes and len(won) > 1):
            raise InputError(
                f"This history does not show what {ordinal(len(prizes) + 1)} place won, so it has no prizes to rely "
                f"on. {_ELSEWHERE}"
            )
        prizes += map(str, won)
    return ladder_in([Row(place, (str(place), prize)) for place, prize in enumerate(prizes, start=1)], doubts)


def prizes_at(hand: Hand, hands: list[Hand]) -> Payouts | None:
    """The hand's prizes, if the file reveals them and everyone left is at this table."""
    same = [other for other in hands if other.tournament == hand.tournament]
    last = next((other for other in same if any(finish.place == 1 for finish in other.finishes)), None)
    if last is None or not math.isclose(last.spot.stacks.sum(), hand.spot.stacks.sum()):
        return None
    try:
        return ladder_of(same, Doubts())
    except InputError:
        return None
