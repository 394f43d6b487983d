"""Tournament summaries. Only PokerStars lists every place's prize, and only once the places are decided."""

import re

from ..basics.doubts import Doubts
from ..basics.errors import InputError
from ..basics.figures import ordinal
from ..basics.numbers import recognise, require, write_amount
from ..basics.text import visible
from .ladders import Payouts, ladder_in
from .rows import Row

_FLAGS = re.IGNORECASE | re.MULTILINE
_STARS = re.compile(r"^[ \t]*PokerStars Tournament #", _FLAGS)
_OWN_PRIZE_ONLY = re.compile(
    r"Winamax Poker - Tournament summary|\*{5} (888|Cassava)\S* Tournament Summary"
    r"|^\W*Tournament #\d+, .*\s+Buy-in:[\s\S]*^\W*You (finished|received|made)",  # GGPoker
    _FLAGS,
)
_PLACE = re.compile(r"^[ \t]*(\d{1,6}): (.{0,300})$", _FLAGS)
_PRIZE = re.compile(r"\), +([^()]*\d[^()]*?) *(?:\([\d.,]+%\))? *(?:\(qualified[^()]*\))?$", _FLAGS)
_POOL = re.compile(r"Total Prize Pool: (.{1,40}?) *$", _FLAGS)
_TARGET = re.compile(r"Target Tournament #\d+ Buy-In: (\S{1,60})", _FLAGS)


def read_summary(text: str, doubts: Doubts) -> Payouts | None:
    """The ladder, whatever the game. None if this is no summary."""
    if _OWN_PRIZE_ONLY.search(text[:2000]):
        raise InputError("This site’s summary holds only your own prize, not the ladder. Paste the lobby’s prizes.")
    summaries = _STARS.split(visible(text).replace("\xa0", " "))[1:]
    if not summaries:
        return None
    if len(summaries) > 1:
        doubts.warn(f"The file has {len(summaries):,} summaries. The first was read.")
    text = summaries[0]
    places = [(int(place), rest.strip()) for place, rest in _PLACE.findall(text)]
    if open_places := [place for place, rest in places if rest.lower().endswith("still playing")]:
        raise InputError(
            f"This summary was saved with {len(open_places):,} still playing, so it has no prize down to "
            f"{ordinal(max(open_places))} place. Use a later summary, or paste the lobby’s prizes."
        )
    ticket, currency = _ticket(text)
    rows = []
    for place, rest in places:
        cash = _PRIZE.search(rest)
        if re.search(r"(?i)\(qualified[^()]*\)$", rest):
            extra = require(cash[1], f"The {ordinal(place)} prize") if cash else None
            value = (ticket or 1) + (extra.values[extra.as_thousands] if extra else 0)
            rows.append(Row(place, (str(place), currency + write_amount(round(value, 6)))))
            doubts.warn(
                "A ticket counts as " + ("the target’s buy-in." if ticket else "1, since its value is not given.")
            )
        elif cash:
            rows.append(Row(place, (str(place), cash[1])))
    if not rows:
        raise InputError("This summary lists no prizes. Paste them from the lobby.")
    if (pool := _POOL.search(text)) and recognise(pool[1]) and (ticket or "qualified" not in text.lower()):
        rows.append(Row(len(places) + 1, ("Total", pool[1])))
    return ladder_in(rows, doubts)


def _ticket(text: str) -> tuple[float, str]:
    """A satellite's prize: the target's buy-in with its fee."""
    parts = [recognise(part) for part in re.split("[/+]", target[1])] if (target := _TARGET.search(text)) else []
    known = [part for part in parts if part]
    if not known or len(known) < len(parts):
        return 0, ""
    return sum(part.values[part.as_thousands] for part in known), known[0].unit
