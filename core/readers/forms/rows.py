"""The lines of the table of players, and which player went where when they change."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...basics.limits import MAX_SEATS

Moves = dict[int, int]  # a player's seat before, and after. One who has gone is not listed


class FormRow(NamedTuple):
    """One line of the table of players."""

    name: str
    stack: str
    bounty: str = ""


def moves_by_name(before: Sequence[FormRow], after: Sequence[FormRow]) -> Moves:
    """Between two lists, a player is known only by a name that nobody shares."""
    old, new = _seats_by_name(before), _seats_by_name(after)
    return {seat: new[name] for name, seat in old.items() if name in new}


def moves_by_edit(before: Sequence[FormRow], after: Sequence[FormRow]) -> Moves:
    """In an edited table, a player is also known by an unchanged line, or by their place if no line has gone."""
    moves, earliest = moves_by_name(before, after), 0
    for seat, row in enumerate(before[:MAX_SEATS]):
        free = [n for n in range(earliest, min(len(after), MAX_SEATS)) if n not in moves.values()]
        same = [n for n in free if (after[n] == row if len(after) < len(before) else n == seat)]
        if seat not in moves and same:
            moves[seat], earliest = same[0], same[0] + 1
    return moves


def _seats_by_name(rows: Sequence[FormRow]) -> dict[str, int]:
    names = [row.name.strip() for row in rows[:MAX_SEATS]]
    counts = Counter(names)
    return {name: seat for seat, name in enumerate(names) if name and counts[name] == 1}
