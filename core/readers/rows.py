"""Text to rows of cells, whatever separates them."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import InputError
from ..figures import quoted
from ..limits import MAX_PLAYERS
from .doubts import Doubts
from .numbers import recognise
from .text import visible

_MOST_LINES = 3 * MAX_PLAYERS
_MOST_COLUMNS = 200
_SAMPLE = 200
_TOTAL = re.compile(
    r"(grand |sub)?(totals?|chips in play|totale|totaal|sum|summe|gesamt|insgesamt|suma|somme|итого|всего|prize ?pool)"
    r"( (chips|in play|chips in play|prizes?|paid|payouts?|prize ?pool))?\W*",
    re.IGNORECASE,
)
# A comma that cannot be part of a number, or a run of them in a number that cannot be one.
_CELL_COMMA = re.compile(r'(?<![0-9]),|,(?![0-9])|,[0-9]{4}|[0-9]{4},[0-9]{3}|[.,][0-9]{1,2},|"')
_GROUPED_ENDING = re.compile(r"(\s|[^0-9\s],)[($€£]*[0-9]{1,3}(,[0-9]{3})+(\.[0-9]+)?\)?( [^,]{1,20})?,?\s*$")
_RULE = re.compile(r"[-=_+|:*\s]*")


@dataclass(frozen=True, slots=True)
class Row:
    """The cells of one line, stripped."""

    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that hold something."""
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        """The line, to quote or to read as free text."""
        return " ".join(self.filled)


def split_rows(text: str, *, separator: str | None = None) -> list[Row]:
    """The rows that hold something. With no separator given or found, each line is one cell."""
    text = visible(text)
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"This has over {_MOST_LINES:,} lines. The limit is {MAX_PLAYERS:,} players or places.")
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    lines = text.split("\n")
    separator = separator or _find_separator([line for line in lines if line.strip()][:_SAMPLE])
    if separator is None or separator in '"\n':
        rows = [Row(number, (line.strip().strip('"'),)) for number, line in enumerate(lines, start=1)]
    else:
        rows = _separated(text, separator)
    return [row for row in rows if not _RULE.fullmatch(row.text)]


def split_list(line: str, doubts: Doubts, *, fewest: int) -> list[str]:
    """The items of a list written on one line, such as `5000, 3000, 2000` or `Amber 12.5k; Coral 8k`."""
    line = line.strip().strip("[]").strip(" ,;")
    for pattern in (r"[;\t|]", r",\s(?:and\s)?|(?<=[0-9k])\sand\s(?![0-9]+[a-z]{2})", r"/", r"\s\s"):
        if len(items := [item.strip() for item in re.split(pattern, line) if item.strip()]) > 1:
            return items
    words, pieces, dashed = line.split(), [piece for piece in line.split(",") if piece.strip()], line.split("-")
    if len(dashed) > 2 and all(map(recognise, dashed)):
        return dashed
    items = words if len(words) > 1 and all(map(recognise, words)) else pieces
    if not all(map(recognise, items)):
        return [line] if re.search(r"[0-9],[0-9]{3}", line) else items
    whole = recognise(line)
    continues = [bool(re.match("0[0-9]", item)) for item in items]
    if any(continues) and (not whole or continues != sorted(continues)):
        raise InputError(
            f"In {quoted(line)}, the same mark divides amounts and thousands. "
            "Put one amount on each line, or a comma and a space between them."
        )
    if not whole:
        return items
    if len(items) == 1 or any(continues):
        return [line]
    if fewest > 1 or len(items) > 2:
        return items
    if whole.is_money or _leading(items[0]) < _leading(items[1]):
        return [line]
    options = {"one_number": "it is one amount", "list": f"it is a list of {len(items)}"}
    return [line] if doubts.ask(f"{quoted(line)} can be read two ways.", options) == "one_number" else items


def paired_lines(rows: list[Row], is_label: Callable[[int, str], bool]) -> list[Row]:
    """Join labels to amounts where they alternate line by line, as in a table copied from a web page."""
    labels, amounts = rows[::2], rows[1::2]
    if len(rows) < 4 or len(rows) % 2 or any(len(row.filled) != 1 for row in rows):
        return rows
    if all(is_label(n, row.text) for n, row in enumerate(labels)) and all(recognise(row.text) for row in amounts):
        return [Row(label.line, (label.text, amount.text)) for label, amount in zip(labels, amounts, strict=True)]
    return rows


def is_total(label: str) -> bool:
    """Whether a row with this label states a total."""
    return _TOTAL.fullmatch(" ".join(label.split())) is not None


def is_remark(row: Row) -> bool:
    """Whether a row that holds no data is plainly a comment, and not an entry with its amount missing."""
    return row.text.startswith(("#", "//", "*")) or (len(row.filled) == 1 and len(row.text.split()) >= 4)


def heading(cell: str) -> str:
    """A header cell in lower case, without punctuation or a unit in brackets."""
    words = re.sub(r"([a-z])([A-Z])", r"\1 \2", cell[:100]).casefold()
    return " ".join(re.findall(r"[^\W_]+|[%#]", re.sub(r"\(.*?\)|\[.*?\]", " ", words)))


def find_header(rows: list[Row], names_a_column: Callable[[Row], bool]) -> int | None:
    """The index of the last row near the top that holds no number and names the columns."""
    found = None
    for index, row in enumerate(rows[:_SAMPLE]):
        if any(map(recognise, row.filled)):
            if found is not None:
                break
        elif names_a_column(row):
            found = index
    return found


def _leading(item: str) -> float:
    number = recognise(item)
    return max(number.values.values()) if number else 0


def _find_separator(lines: list[str]) -> str | None:
    with_digits = [line for line in lines if re.search("[0-9]", line)]
    for separator in "\t;|":
        if sum(separator in line.strip(separator) for line in with_digits) * 2 >= max(len(with_digits), 1):
            return separator
    with_commas = [line for line in with_digits if "," in line]
    if len(with_commas) * 2 < len(with_digits) or not with_commas:
        return None
    # Commas in names do not make a table of lines that end in 12,500.
    tight = any(re.search(r"[^0-9\s],[$€£]?[0-9]", line) for line in with_commas)
    if not any('"' in line for line in lines) and any(
        (ending := _GROUPED_ENDING.search(line[-60:])) and (not tight if ending[1].isspace() else not _headed(lines))
        for line in with_commas
    ):
        return None
    certain = sum(_CELL_COMMA.search(line) is not None for line in with_commas)
    return "," if _headed(lines) or certain * 2 > len(with_commas) else None


def _headed(lines: list[str]) -> bool:
    return any("," in line and not re.search("[0-9]", line) for line in lines[:20])


def _separated(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells[_MOST_COLUMNS:]):
                raise InputError(f"Line {line} has over {_MOST_COLUMNS} columns. Put one entry on each line.")
            if sum(cell.count("\n") for cell in cells) > 1 or any(separator in c and "\n" in c for c in cells):
                raise InputError(f"Line {line} opens a quotation mark that it does not close. Remove or close it.")
            rows.append(Row(line, tuple(" ".join(cell.split("\n")).strip() for cell in cells[:_MOST_COLUMNS])))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Line {line} cannot be read as a table row: {error}. Check its quotation marks.") from None
    return rows
