"""A file of hands from any site. One damaged hand does not lose the rest."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, pairwise

from ...errors import InputError
from ...limits import MAX_HANDS
from ..doubts import Doubts
from ..text import visible
from . import ggpoker, ipoker, partypoker, phh, poker888, pokerstars, winamax, wpn
from .assemble import Hand, assemble
from .record import Record, line

_TEXT_SITES = {
    "PokerStars": pokerstars,
    "GGPoker": ggpoker,
    "Winamax": winamax,
    "partypoker": partypoker,
    "888poker": poker888,
    "WPN": wpn,
}
_START = line("|".join(f"({site.START.pattern})" for site in _TEXT_SITES.values()))
_LONGEST_LINE, _LONGEST_HAND = 400, 30_000

Readers = Iterator[tuple[str, Callable[[], Record]]]


def read_hands(text: str, doubts: Doubts) -> list[Hand] | None:
    """Every hand that can be read, with a warning for each that cannot. None if this is no hand history."""
    if (readers := _readers(visible(text), doubts)) is None:
        return None
    listed = list(islice(readers, MAX_HANDS + 1))
    if len(listed) > MAX_HANDS:
        raise InputError(f"This file has over {MAX_HANDS:,} hands, which is the limit. Split it.")
    hands, faults = [], []
    for position, (site, read) in enumerate(listed, start=1):
        try:
            hands.append(assemble(read(), site))
        except InputError as problem:
            faults.append((position, str(problem)))
    if not hands:
        commonest = Counter(fault for _, fault in faults).most_common(1)
        raise InputError(f"No hand in this history could be read. {commonest[0][0] if commonest else 'It is empty.'}")
    if len(faults) > 1:
        doubts.warn(f"{len(faults):,} of the {len(listed):,} hands were skipped.")
    for position, fault in faults[:5]:
        doubts.warn(f"Hand {position:,} in the file was skipped. {fault}")
    return hands


def _readers(text: str, doubts: Doubts) -> Readers | None:
    if ipoker.recognises(text):
        return (("iPoker", read) for read in ipoker.hands(text))
    if phh.recognises(text):
        return (("PHH", read) for read in phh.hands(text))
    # Forums quote with "> ", and web pages turn spaces into others.
    lines = (raw.lstrip("> \t").rstrip()[:_LONGEST_LINE] for raw in text.replace("\xa0", " ").split("\n"))
    text = "\n" + "\n".join(filter(None, lines))
    starts = list(islice(_START.finditer(text), MAX_HANDS + 1))
    tables = text.lower().count("is the button")
    if not starts:
        if (tables or re.search("(?i)the button is in seat", text)) and re.search(r"(?i)\b(folds|posts)\b", text):
            raise InputError(
                "This looks like a hand history, but not from a site that Chipworth reads, or its first line is "
                f"missing. The sites are {', '.join(_TEXT_SITES)}, iPoker and PHH."
            )
        return None
    if tables > len(starts):
        doubts.warn("At least one hand has a damaged first line, and was skipped.")
    sites = [list(_TEXT_SITES)[(start.lastindex or 1) - 1] for start in starts]
    spans = pairwise([*(start.start() + 1 for start in starts), len(text)])
    return (
        (site, partial(_TEXT_SITES[site].read, text[start : min(end, start + _LONGEST_HAND)]))
        for site, (start, end) in zip(sites, spans, strict=True)
    )
