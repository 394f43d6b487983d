"""Prize ladders: a list of amounts, lobby text with places and ranges, or a table."""

import math
import re
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, frozen
from ..errors import InputError
from ..figures import exact, figure, ordinal, place_range, quoted
from ..limits import MAX_PLACES
from ..spots.parts import Tier, prizes_of
from .doubts import Doubts
from .ladder_lines import Entry, one_prize_each, places_in, typed_entry
from .numbers import CURRENCY, Written, read_amounts, recognise, require, resolve, write_amount
from .rows import Row, find_header, heading, is_remark, is_total, paired_lines, split_list, split_rows

_PLACE = re.compile(r"(finish(ing)? )?(place|pos|position|rank|finish|platz|rang|puesto|место|#)s?")
_PRIZE = re.compile(r"(prize|payout|pay|amount|win|money|award|preis|gewinn|prix|gain|premio|приз)\w*( .*)?")
_PERCENT = re.compile(r".*(%|percent|share|prozent).*")
_NOT_PER_PLACE = re.compile(r".*\b(total|sum|cumulative|jump|bounty)\b.*")
_FIRST, _LAST = (
    re.compile(r"(place )?(from|first|start|von)( place)?"),
    re.compile(r"(place )?(to|last|end|bis)( place)?"),
)


@dataclass(frozen=True)
class Payouts:
    """A ladder as it was read. Where `is_percent` is set, 25 means 25% of the prize pool."""

    tiers: tuple[Tier, ...]
    is_percent: bool
    currency: str
    warnings: tuple[str, ...]

    @property
    def prizes(self) -> Floats:
        """One amount per place."""
        return frozen(prizes_of(self.tiers))

    def in_money(self, pool: float) -> tuple[Tier, ...]:
        """The tiers, taken as percentages of a pool."""
        return tuple(Tier(tier.places, float(exact(pool) * exact(tier.prize) / 100)) for tier in self.tiers)


def read_ladder(text: str, doubts: Doubts) -> Payouts:
    """Read pasted or typed prizes."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if len(lines) == 1:
        marked = re.match(
            r"#?[0-9,]+(st|nd|rd|th|[.):] | ?[-–—] ?[0-9,]+[ :]| ?[x×] ?| [a-z]{5})|[a-z]", lines[0], re.I
        )
        whole = marked and not re.search(r"[;|\t]|[0-9%k], ", lines[0])
        items = lines if whole else split_list(lines[0], doubts, fewest=1)
        return ladder_in([Row(1, (item,)) for item in items], doubts)
    # “1,500”, “2,300”, “3,200” are places and prizes, not a rising ladder.
    counted = len(lines) > 1 and all(line.startswith(f"{place},") for place, line in enumerate(lines[:3], start=1))
    return ladder_in(split_rows(text, separator="," if counted else None), doubts)


def ladder_in(rows: list[Row], doubts: Doubts) -> Payouts:
    """Read rows of cells, with or without a header."""
    header = find_header(rows, lambda row: len(row.filled) > 1 and bool(_columns(row, _PRIZE, _PERCENT)))
    in_percent = False
    if header is not None:
        entries, in_percent = _headed_entries(rows[header], rows[header + 1 :])
    else:
        rows = paired_lines(rows, lambda index, text: _is_place(text, index + 1))
        rows = [piece for row in rows for piece in (one_prize_each(row) if len(row.filled) == 1 else [row])]
        entries = [typed_entry(row) if len(row.filled) == 1 else _bare_entry(row) for row in rows]
        entries = _with_spaced_thousands(entries, rows)
    entries, total = _without_extras(entries, doubts)

    written = [require(entry.prize, f"Line {entry.row.line}: the prize") for entry in entries]
    prizes = read_amounts(written, lambda index: f"Line {entries[index].row.line}: the prize", doubts)
    tiers = _in_order(entries, prizes)
    percent = _all_percent(written) or in_percent
    _check_total(tiers, resolve([*written, total], doubts)[-1] if total else None, percent, doubts)
    currency = next((number.unit for number in written if number.is_money), "")
    if header is not None and not currency and (named := re.search(rf"\(({CURRENCY})\)", rows[header].text)):
        currency = named[1]
    return Payouts(tiers, percent, currency, tuple(doubts.warnings))


def write_ladder(tiers: tuple[Tier, ...]) -> str:
    """Text that `read_ladder` reads back as these tiers."""
    ends = np.cumsum([tier.places for tier in tiers]).tolist()
    places = (place_range(end - tier.places + 1, end) for tier, end in zip(tiers, ends, strict=True))
    return "\n".join(f"{where}: {write_amount(tier.prize)}" for where, tier in zip(places, tiers, strict=True))


def _is_place(text: str, expected: int) -> bool:
    """Whether a line is a place and cannot be a prize: written as one, or counting up from 1."""
    places = places_in(text)
    return places is not None and (not recognise(text) or places[0] == expected)


def _columns(header: Row, *patterns: re.Pattern[str]) -> list[int]:
    headings = [heading(cell) for cell in header.cells]
    found = (n for pattern in patterns for n, words in enumerate(headings) if pattern.fullmatch(words))
    return list(found)


def _headed_entries(header: Row, rows: list[Row]) -> tuple[list[Entry], bool]:
    shares = [n for n, cell in enumerate(header.cells) if "%" in cell or n in _columns(header, _PERCENT)]
    candidates = _columns(header, _PRIZE, _PERCENT)
    per_place = [n for n in candidates if n not in _columns(header, _NOT_PER_PLACE)] or candidates
    prize = min(per_place, key=lambda column: column in shares)
    others = [n for n, cell in enumerate(header.cells) if cell and n != prize]
    place = _columns(header, _PLACE)[:1] or _columns(header, _FIRST)[:1] + _columns(header, _LAST)[:1]
    if not place and len(others) == 1 and any(places_in(row[others[0]]) for row in rows[:3]):
        place = others
    for row in rows:
        if any(map(recognise, row.cells[len(header.cells) :])):
            raise InputError(
                f"Line {row.line} has {len(row.cells)} cells under a header of {len(header.cells)}. "
                "Put quotation marks round any amount that holds a comma."
            )
    body = [row for row in rows if row.cells != header.cells]
    entries = [Entry(row, "-".join(filter(None, (row[n] for n in place))), row[prize]) for row in body]
    return entries, prize in shares


def _bare_entry(row: Row) -> Entry:
    """A table row with no header: the place comes first, and money is preferred to a percentage."""
    first, *rest = row.filled
    numbers = [number for cell in rest if (number := recognise(cell))]
    amounts = [number for number in numbers if number.is_money] or [n for n in numbers if n.unit != "%"] or numbers
    if len(amounts) > 1:
        raise InputError(f"Line {row.line} has more than one amount. Add a header row, like “Place” and “Prize”.")
    return Entry(row, first, amounts[0].text if amounts else rest[-1])


def _with_spaced_thousands(entries: list[Entry], rows: list[Row]) -> list[Entry]:
    """Read `1 500`, `1 000`, `600` as amounts: each line is one number, and their first digits do not count up."""
    whole = [len(row.filled) == 1 and recognise(row.text) is not None for row in rows]
    placed = [
        (place, is_whole) for entry, is_whole in zip(entries, whole, strict=True) if (place := places_in(entry.places))
    ]
    if not all(is_whole for _, is_whole in placed) or (len(placed) > 1 and placed[0] < placed[1]):
        return entries
    return [Entry(row, "", row.text) if one else entry for row, entry, one in zip(rows, entries, whole, strict=True)]


def _without_extras(entries: list[Entry], doubts: Doubts) -> tuple[list[Entry], Written | None]:
    """Drop titles and notes, and pick out a stated total."""
    placed = [places[0] for entry in entries if (places := places_in(entry.places))]
    kept: list[Entry] = []
    total = None
    for entry in entries:
        row = entry.row
        if is_total(entry.places) or is_total(row.filled[0]):
            total = recognise(entry.prize)
        elif places_in(entry.places) or (
            not entry.places
            and recognise(entry.prize)
            and (entry.count > 1 or not placed or len(kept) < min(placed) - 1)
        ):
            kept.append(entry)
        elif kept and not is_remark(row) and not total:
            raise InputError(f"Line {entry.row.line}, {quoted(row.text)}, is not a prize. Write it like “10-12: 250”.")
        elif kept or re.search("[0-9]", row.text):
            doubts.warn(f"Line {entry.row.line}, {quoted(row.text)}, was skipped as a {'note' if kept else 'title'}.")
    if not kept:
        raise InputError("No prizes were found. Write one on each line from first place down, like “1st: 500”.")
    return kept, total


def _in_order(entries: list[Entry], prizes: list[float]) -> tuple[Tier, ...]:
    spans: list[tuple[int, int]] = []
    for entry in entries:
        above = spans[-1][1] if spans else 0
        spans.append(places_in(entry.places) or (above + 1, above + entry.count))
    tiers, expected = [], 1
    for (first, last), prize, entry in sorted(zip(spans, prizes, entries, strict=True), key=lambda item: item[0]):
        if last < first or first == 0:
            raise InputError(
                f"Line {entry.row.line}: {quoted(entry.places)} is not a run of places. Write it like 10-12."
            )
        if last > MAX_PLACES:
            raise InputError(
                f"Line {entry.row.line}: {ordinal(last)} place is past the limit of {MAX_PLACES:,} places."
            )
        if first > expected:
            raise InputError(
                f"There is no prize for {place_range(expected, first - 1)}. Add it, or correct line {entry.row.line}."
            )
        if first < expected:
            raise InputError(f"Line {entry.row.line}: {ordinal(first)} place already has a prize. Give each place one.")
        tiers.append(Tier(last - first + 1, prize))
        expected = last + 1
    return tuple(tiers)


def _all_percent(prizes: list[Written]) -> bool:
    shares = [prize for prize in prizes if prize.unit == "%"]
    money = [prize for prize in prizes if prize.is_money or (shares and max(prize.values.values()) > 100)]
    if shares and money:
        raise InputError(f"{quoted(shares[0].text)} is a percentage and {quoted(money[0].text)} is not. Use one kind.")
    return bool(shares)


def _check_total(tiers: tuple[Tier, ...], stated: float | None, percent: bool, doubts: Doubts) -> None:
    total = math.fsum(tier.places * tier.prize for tier in tiers)
    places = sum(tier.places for tier in tiers)
    # Published prizes are rounded, so a total may be out by half a unit a place.
    unit = 1 if all(tier.prize.is_integer() for tier in tiers) and not percent else 0.01
    if stated is not None and not (percent and stated > 101) and abs(total - stated) > unit * places / 2:
        mismatch = f"The prizes add up to {figure(round(total, 6))}, but the stated total is {figure(stated)}."
        doubts.ask(f"{mismatch} A place may be missing or mistyped.", {"ignore_total": "ignore the stated total"})
        doubts.warn(mismatch)
