"""What a tournament's hands tell of its bounties. Few sites state the format, so each assumption gets a note."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ...basics.figures import figure
from ...spots.parts import Bounties
from .record import Knockout, Record, Seat
from .results import ROUNDING

_MYSTERY = re.compile(r"myst[eè]r|misteri", re.IGNORECASE)
_KNOCKOUT = re.compile(r"bount|\bp?s?ko\b|knock-?out", re.IGNORECASE)
_MYSTERY_NOTE = (
    "This looks like a mystery bounty, which pays nothing before its stage and whose envelopes are not in the file. "
    "Choose that format under Bounties, and enter the pool."
)


def with_heads(record: Record, knockouts: Sequence[Knockout]) -> tuple[list[Seat], Bounties | None]:
    """The seats with their whole heads, and the rules. `knockouts` are all that the file shows of this tournament."""
    seats, start = record.seats, record.starting_head
    progressive = next((knockout for knockout in knockouts if knockout.added), None)
    listed = any(seat.bounty for seat in seats)
    # A shared knockout pays a part of the bounty, and only an envelope pays some other amount.
    odd = start and any(min(abs(each.cash * n - start) / n for n in (1, 2, 3)) > ROUNDING for each in knockouts)
    if _MYSTERY.search(record.title) or (odd and not listed and not progressive):
        record.notes.append(_MYSTERY_NOTE)
        return seats, Bounties(kind="standard") if listed else None
    share = _cash_share(progressive) if progressive else 1.0 if knockouts or not listed else 0.5
    rules = Bounties(share, kind="standard" if share == 1 else "progressive")
    if listed:
        return seats, rules
    if not start:
        if _KNOCKOUT.search(record.title):
            shown = " GGPoker’s tables reportedly show the cash half." * (record.site == "GGPoker")
            record.notes.append(
                f"The file holds no bounties. Choose the format under Bounties, and enter the heads.{shown}"
            )
        return seats, None
    known = _shown_heads(record.knockouts) if progressive else {}
    if progressive:
        record.notes.append(
            f"This is a progressive knockout, but the file lists no heads. Any that this hand does not reveal is set "
            f"to the starting {figure(start)}, which is the least it can be. Enter the real ones."
        )
    elif not knockouts:
        record.notes.append(
            f"The buy-in holds a bounty of {figure(start)} and no heads are listed, so this was read as a standard "
            "knockout. If it is a progressive or a mystery bounty, change the format under Bounties."
        )
    return [seat._replace(bounty=known.get(seat.name, start)) for seat in seats], rules


def _cash_share(knockout: Knockout) -> float:
    """The simple fraction that the site rounded to cents, if there is one."""
    whole = knockout.cash + knockout.added
    simple = (Fraction(knockout.cash / whole).limit_denominator(most) for most in (2, 5, 10, 20))
    return float(next((s for s in simple if abs(s * whole - knockout.cash) <= ROUNDING), knockout.cash / whole))


def _shown_heads(knockouts: Sequence[Knockout]) -> dict[str, float]:
    """A victim's head is all that was paid for it, and a winner's is what it was before it first grew."""
    heads: dict[str, float] = {}
    for knockout in (each for each in knockouts if each.added):
        heads.setdefault(knockout.winner, round(knockout.head - knockout.added, 2))
        heads[knockout.victim] = round(heads.get(knockout.victim, 0) + knockout.cash + knockout.added, 2)
    return heads
