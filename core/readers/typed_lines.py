"""Lines of a name and an amount with only spaces between, such as `Big Ben 77 480k`."""

import re
from collections import Counter
from itertools import chain

from ..figures import quoted
from .doubts import Doubts
from .numbers import recognise
from .rows import Row

_MOST_WORDS = 8
_DEPTH = re.compile(r"\s\([0-9.,]{1,12} ?(bbs?|big blinds?)\)$", re.IGNORECASE)
_BRACKETED = re.compile(r"\(([^()]{1,60})\)$")
_NEXT_PLAYER = re.compile(r"(?:(?<=[0-9]{3})|(?<=[0-9][km])),? (?:and )?(?=[^\W\d])(?!chips|bbs?\b)", re.IGNORECASE)
_RANK = re.compile(r"(?:seat |#)?([0-9]{1,6})(?:st|nd|rd|th)?(?:[.):] ?| )(?=\S)", re.IGNORECASE)


def split_amount(line: str, *, shorter: bool = False) -> tuple[str, str]:
    """What comes before the amount that ends a line, and that amount; it is empty if there is none.

    `shorter` leaves the first group of `77 480` with the name.
    """
    words = re.split(r"[:=] ?", line)[-1].split(" ")[-_MOST_WORDS:]
    endings = [ending for start in range(len(words)) if recognise(ending := _join(words[start:]))]
    if not endings:
        return line, ""
    amount = endings[1] if shorter and len(endings) > 1 and endings[0].split(" ")[0].isdigit() else endings[0]
    return line.removesuffix(amount).rstrip(" :=–—-,"), amount


def names_and_amounts(rows: list[Row], doubts: Doubts) -> list[Row]:
    """Each line as a name and one or two amounts. A line with no amount keeps its single cell."""
    lines = _without_ranks([_tidy(row.text) for row in rows], doubts)
    if sum(_amount_last(line) != line for line in lines) > sum(bool(split_amount(line)[1]) for line in lines):
        lines = [_amount_last(line) for line in lines]
    rows, lines = _one_player_each(rows, lines, doubts)
    parts = _settle_spaces(lines, doubts)
    # Where every name ends in something like a stack, the line really has two amounts.
    inner = [split_amount(name) for name, amount in parts if amount]
    if inner and all(len(amount) > 2 for _, amount in inner) and len({name for name, _ in inner}) != 1:
        return [Row(row.line, (*split_amount(name), amount)) for row, (name, amount) in zip(rows, parts, strict=True)]
    return [Row(row.line, part) for row, part in zip(rows, parts, strict=True)]


def _join(words: list[str]) -> str:
    return " ".join(words)


def _tidy(line: str) -> str:
    line = _DEPTH.sub("", " ".join(filter(None, re.split(r"[ \t]", line))).rstrip(",;"))
    line = re.sub(r"(?<=[^\W\d])[-,](?=[0-9][0-9.,]{0,30}[km]?$)", ": ", line)
    bracketed = _BRACKETED.search(line[-62:])
    if bracketed and recognise(bracketed[1]):
        return f"{line[: -len(bracketed[0])].rstrip()}: {bracketed[1]}"
    return line


def _without_ranks(lines: list[str], doubts: Doubts) -> list[str]:
    """Drop leading ranks, where the lines count up from 1."""
    ranks = [_RANK.match(line) for line in lines]
    counted = [(rank, line) for rank, line in zip(ranks, lines, strict=True) if rank]
    in_order = [int(rank[1]) for rank, _ in counted] == list(range(1, len(counted) + 1))
    if not in_order or len(counted) < 2:
        return lines
    if whole := next((line for _, line in counted if recognise(line)), None):
        options = {"ranked": "the first figure on each line is a rank", "unranked": "each line is one amount"}
        if len(counted) < len(lines) or doubts.ask(f"{quoted(whole)} can be read two ways.", options) == "unranked":
            return lines
    return [line[rank.end() :] if rank else line for rank, line in zip(ranks, lines, strict=True)]


def _one_player_each(rows: list[Row], lines: list[str], doubts: Doubts) -> tuple[list[Row], list[str]]:
    """Split `Amber 5000 Coral 3000`, if the user says that the first figure is not part of a name."""
    pieces = [_NEXT_PLAYER.split(line) if split_amount(line)[1] else [line] for line in lines]
    crowded = [line for line, parts in zip(lines, pieces, strict=True) if len(parts) > 1 and split_amount(parts[-1])[0]]
    if not crowded:
        return rows, lines
    options = {"several_players": "it holds several players", "one_player": "it is one player’s name and stack"}
    if doubts.ask(f"{quoted(crowded[0])} has more than one amount.", options) == "one_player":
        return rows, lines
    return [row for row, parts in zip(rows, pieces, strict=True) for _ in parts], [*chain.from_iterable(pieces)]


def _amount_last(line: str) -> str:
    words = line.split(" ")
    for end in range(min(len(words), _MOST_WORDS), 0, -1):
        if recognise(amount := _join(words[:end])):
            return f"{_join(words[end:]).lstrip(' :–—-')}: {amount}"
    return line


def _settle_spaces(lines: list[str], doubts: Doubts) -> list[tuple[str, str]]:
    """Decide whether `Ben 77 480` is Ben with 77,480 or Ben 77 with 480."""
    longer = [split_amount(line) for line in lines]
    if not any(" " in amount for _, amount in longer):
        return longer
    shorter = [split_amount(line, shorter=True) for line in lines]
    split = [index for index, (name, _) in enumerate(longer) if name and longer[index] != shorter[index]]
    split = [index for index in split if ":" not in lines[index]]
    if not split or any(shorter[index][1].startswith("0") for index in split):
        return longer
    stems = Counter(name.rstrip("0123456789 ") for name, _ in longer)
    numbered = all(stems[longer[index][0]] > 1 for index in split)
    grouped_otherwise = any(re.search(r"[0-9]{4}|[0-9][.,][0-9]{3}", amount) for _, amount in longer)
    if not numbered and not grouped_otherwise:
        if len(split) > 1 or any(re.search(r"[0-9]\s[0-9]", a) for i, (_, a) in enumerate(longer) if i != split[0]):
            return longer
        index = split[0]
        options = {
            key: f"{quoted(name)} has {amount}"
            for key, (name, amount) in (("spaced_thousands", longer[index]), ("numbered_names", shorter[index]))
        }
        if doubts.ask(f"{quoted(lines[index])} can be read two ways.", options) == "spaced_thousands":
            return longer
    elif not numbered:
        doubts.warn(f"{quoted(lines[split[0]])} was read as a stack of {shorter[split[0]][1]}.")
    for index in split:
        longer[index] = shorter[index]
    return longer
