"""Chip counts: one line of stacks, a name and an amount on each line, or a table."""

import math
import re
from dataclasses import dataclass

from ..errors import InputError, located
from ..figures import figure, quoted
from ..limits import MAX_PLAYERS
from ..spots.parts import Player
from .doubts import Doubts
from .numbers import Written, read_amounts, recognise, require, resolve
from .rows import Row, find_header, heading, is_remark, is_total, paired_lines, split_list, split_rows
from .typed_lines import names_and_amounts, split_amount

_STACK = re.compile(r"(current |total )?(chips?|stacks?|count|chipcounts?|jetons|fichas|fiches|tapis|фишки|стек)( .*)?")
_DEPTH = re.compile(r"(stack |chips )?(in )?(bbs?|big blinds?|blinds)")
_NAME = re.compile(r"(full |player |screen |user )?(name|player|nick|nickname|spieler|joueur|jugador|nom|nombre)s?")
_NAME_PART = re.compile(r"(first|last|given|family) ?name|surname|vorname|nachname")
_BOUNTY = re.compile(r"(bounty|bounties|head|ko|pko)( value| amount)?")
_TITLE = re.compile(r"\b(day|level|event|flight|table|round|tag|jour|counts?|standings|stacks|chips)\b", re.IGNORECASE)
_LOBBY_LABEL = re.compile(
    r"(players|players left|players remaining|remaining|left|entries|entrants|antes?|(small |big )?blinds?|level|table|"
    r"(average|avg|mean|median)( stack| chips)?)\W*",
    re.IGNORECASE,
)
_WIDEST_USUAL_RATIO = 500
_AVERAGE = re.compile(r"(average|avg|mean|median)( stack| chips)?\W*", re.IGNORECASE)


@dataclass(frozen=True)
class ChipCounts:
    """Players in the order listed. `in_big_blinds` is set where the input says so."""

    players: tuple[Player, ...]
    in_big_blinds: bool


@dataclass(frozen=True)
class _Columns:
    stack: int
    names: tuple[int, ...] = ()
    bounty: int | None = None
    in_big_blinds: bool = False

    def name(self, row: Row) -> str:
        name = " ".join(word for column in self.names for word in row[column].split())
        return re.sub("^'(?=[-=+@])", "", name)  # the guard that keeps a name from being a spreadsheet formula


def read_chip_counts(text: str, doubts: Doubts, *, in_big_blinds: bool = False) -> ChipCounts:
    """Read at least two stacks."""
    text = text.rstrip()
    if text.strip() and "\n" not in text.strip():
        rows = [Row(1, (item,)) for item in split_list(text, doubts, fewest=2)]
    else:
        rows = split_rows(text)
    return chip_counts_in(rows, doubts, in_big_blinds=in_big_blinds)


def chip_counts_in(rows: list[Row], doubts: Doubts, *, in_big_blinds: bool = False) -> ChipCounts:
    """Read rows of cells, with or without a header."""
    if len(rows) > 2 * MAX_PLAYERS:
        raise InputError(f"This lists {len(rows):,} rows. The limit is {MAX_PLAYERS:,} players.")
    rows = _as_table(paired_lines(rows, lambda _, text: not split_amount(text)[1]), doubts)
    rows = [row for row in rows if row.filled]
    header = find_header(rows, lambda row: _headed_columns(row) is not None)
    columns = None if header is None else _headed_columns(rows[header])
    if header is None or columns is None:
        rows = _without_labels(_without_title(rows, doubts), doubts)
        columns = _guess_columns(rows, doubts)
    else:
        rows = _under_header(rows[header], rows[header + 1 :])
    rows, total = _entries(rows, columns, doubts)

    def label(index: int, what: str = "stack") -> str:
        name = columns.name(rows[index])
        return f"Line {rows[index].line}: the {what}{f' of {quoted(name)}' if name else ''}"

    written = [recognise(row[columns.stack]) or require(row[columns.stack], label(n)) for n, row in enumerate(rows)]
    in_big_blinds = all_big_blinds(written) or columns.in_big_blinds or in_big_blinds
    written = [stack.as_big_blinds() for stack in written] if in_big_blinds else written
    stacks = read_amounts(written, label, doubts)
    smallest, largest = min(filter(None, stacks), default=0), max(stacks)
    if largest > _WIDEST_USUAL_RATIO * smallest:
        low, high = (f"{quoted(written[stacks.index(stack)].text)} as {figure(stack)}" for stack in (smallest, largest))
        doubts.warn(f"The stacks are far apart: we read {low}, and {high}. Check that they are in the same unit.")
    if total:
        _check_total(stacks, resolve([*written, total], doubts)[-1], doubts)
    bounties: list[float | None] = [None] * len(rows)
    if columns.bounty is not None:
        given = [index for index, row in enumerate(rows) if row[columns.bounty].strip("-–")]
        heads = [require(rows[index][columns.bounty], label(index, "bounty")) for index in given]
        for index, head in zip(given, read_amounts(heads, lambda n: label(given[n], "bounty"), doubts), strict=True):
            bounties[index] = head
    players = []
    for row, stack, bounty in zip(rows, stacks, bounties, strict=True):
        with located(f"Line {row.line}"):
            players.append(Player(stack, columns.name(row), bounty))
    return ChipCounts(tuple(players), in_big_blinds)


def all_big_blinds(stacks: list[Written]) -> bool:
    """Whether the stacks are marked as big blinds. Mixed units and percentages are refused."""
    marked = [stack for stack in stacks if stack.unit in ("bb", "%")]
    if percent := next((stack for stack in marked if stack.unit == "%"), None):
        raise InputError(f"{quoted(percent.text)} is a percentage, not a stack. Enter chips or big blinds.")
    if marked and (other := next((stack for stack in stacks if stack.unit != "bb"), None)):
        raise InputError(
            f"{quoted(marked[0].text)} is in big blinds and {quoted(other.text)} is not. Use one unit for every stack."
        )
    return bool(marked)


def _as_table(rows: list[Row], doubts: Doubts) -> list[Row]:
    """Give cells to lines that only spaces divide."""
    if any(len(row.cells) > 1 for row in rows):
        return rows
    aligned = [Row(row.line, tuple(re.split(r"\s\s+", row.text))) for row in rows]
    header = find_header(aligned, lambda row: len(row.cells) > 1 and _headed_columns(row) is not None)
    if header is not None and all(len(row.cells) == len(aligned[header].cells) for row in aligned[header:-1]):
        return aligned
    for index, row in enumerate(rows[:20]):
        words = heading(row.text).split()
        if not any(map(str.isdigit, words)) and words and (_STACK.fullmatch(words[-1]) or _DEPTH.fullmatch(words[-1])):
            typed = names_and_amounts(rows[index + 1 :], doubts)
            if all(len(row.cells) == 2 for row in typed):
                return [Row(row.line, ("name", words[-1])), *typed]
    return names_and_amounts(rows, doubts)


def _headed_columns(row: Row) -> _Columns | None:
    headings = [heading(cell) for cell in row.cells]

    def matching(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, words in enumerate(headings) if pattern.fullmatch(words)]

    depths = [n for n, cell in enumerate(row.cells) if n in matching(_DEPTH) or re.search(r"(?i)\(bbs?\)", cell)]
    unwanted = re.compile(r".*\b(change|rank|leader|share|start|starting|previous|won)\b.*|.*%")
    stacks = [column for column in matching(_STACK) if column not in depths + matching(unwanted)]
    if not stacks and not depths:
        return None
    stack = (stacks or depths)[-1 if stacks else 0]
    names = matching(_NAME_PART) or matching(_NAME)[:1]
    if not names and len(row.filled) == 2 and not matching(_BOUNTY):
        names = [n for n, cell in enumerate(row.cells) if cell and n != stack and headings[n] not in ("seat", "rank")]
    return _Columns(stack, tuple(names), next(iter(matching(_BOUNTY)), None), in_big_blinds=not stacks)


def _under_header(header: Row, rows: list[Row]) -> list[Row]:
    width = max(column for column, cell in enumerate(header.cells) if cell) + 1
    for row in rows:
        if len(row.cells) > len(header.cells) and any(map(recognise, row.cells[width:])):
            raise InputError(
                f"Line {row.line} has {len(row.cells)} cells under a header of {width}. "
                "Put quotation marks round any number or name that holds a comma."
            )
    return [row for row in rows if row.cells != header.cells]


def _without_title(rows: list[Row], doubts: Doubts) -> list[Row]:
    for index, row in enumerate(rows):
        words = " ".join(cell for cell in row.filled if not recognise(cell))
        numbered_alike = index + 1 < len(rows) and _TITLE.search(rows[index + 1].text)
        if any(map(recognise, row.filled)) and (numbered_alike or not _TITLE.search(words)):
            return rows[index:]
        if re.search("[0-9]", row.text) and not _TITLE.search(words) and len(row.text.split()) < 3:
            return rows[index:]  # a player whose stack cannot be read
        doubts.warn(f"Line {row.line}, {quoted(row.text)}, was skipped as a title.")
    return []


def _without_labels(rows: list[Row], doubts: Doubts) -> list[Row]:
    labels = [row for row in rows if _LOBBY_LABEL.fullmatch(row.filled[0])]
    for row in labels:
        doubts.warn(f"Line {row.line}, {quoted(row.text)}, was skipped: it looks like a label, not a player.")
    skipped = set(labels)
    return [row for row in rows if row not in skipped]


def _guess_columns(rows: list[Row], doubts: Doubts) -> _Columns:
    """Without a header, the stacks are the one column of numbers that is not ranks, seats or money."""
    sample = [row for row in rows[:200] if any(map(recognise, row.filled)) and not is_total(row.filled[0])]
    if not sample:
        raise InputError("No stacks were found. Write one player on each line, like “Amber 12,500”.")
    cells = {column: [row[column] for row in sample] for column in range(max(len(row.cells) for row in sample))}
    numeric = [n for n, column in cells.items() if 2 * sum(map(bool, map(recognise, column))) > len(column)]
    words = [n for n, column in cells.items() if n not in numeric and any(column)]
    if not numeric:
        raise InputError(f"No column of stacks was found from line {sample[0].line} on. Add a header, like “Chips”.")
    ranks = [str(rank) for rank in range(1, len(sample) + 1)]
    numeric = [n for n in numeric if [cell.rstrip(".") for cell in cells[n]] != ranks] or numeric
    money = [n for n in numeric if all((found := recognise(cell)) and found.is_money for cell in cells[n] if cell)]
    candidates = [n for n in numeric if n not in money] or numeric
    stack = candidates[0]
    if len(candidates) > 1:
        options = {f"column_{n + 1}": f"the stacks are {', '.join(cells[n][:3])}" for n in candidates[:6]}
        stack = int(doubts.ask("More than one column could be the stacks.", options).removeprefix("column_")) - 1
    return _Columns(stack, tuple(words[:1]))


def _entries(rows: list[Row], columns: _Columns, doubts: Doubts) -> tuple[list[Row], Written | None]:
    """The rows that are players, and any stated total."""
    players: list[Row] = []
    total = None
    for index, row in enumerate(rows):
        stack = recognise(row[columns.stack])
        near_the_end = index >= len(rows) - 4
        if near_the_end and any(map(is_total, row.filled[:2])):
            total = stack
        elif near_the_end and _AVERAGE.fullmatch(row.filled[0]):
            continue
        elif not stack and (is_remark(row) or total):
            doubts.warn(f"Line {row.line}, {quoted(row.text)}, was skipped as a note.")
        else:
            players.append(row)
    if len(players) > 2 and not columns.name(players[-1]) and all(map(columns.name, players[:-1])) and not total:
        numbers = [number for row in players if (number := recognise(row[columns.stack]))]
        *stacks, last = resolve(numbers, doubts) or [-1.0]
        if len(numbers) == len(players) and math.isclose(math.fsum(stacks), last):
            doubts.warn(f"Line {players.pop().line} has no name and equals the sum, so it was taken as the total.")
    if not 2 <= len(players) <= MAX_PLAYERS:
        found = f"{len(players):,} stack{' was' if len(players) == 1 else 's were'} found"
        raise InputError(f"{found}. Enter 2 to {MAX_PLAYERS:,}, one player on each line.")
    return players, total


def _check_total(stacks: list[float], total: float, doubts: Doubts) -> None:
    if not math.isclose(math.fsum(stacks), total, rel_tol=1e-9):
        mismatch = f"The stacks add up to {figure(math.fsum(stacks))}, but the total row says {figure(total)}."
        doubts.ask(f"{mismatch} A player may be missing or mistyped.", {"ignore_total": "ignore the total row"})
        doubts.warn(mismatch)
