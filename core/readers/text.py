"""Bytes to text, and text to JSON."""

import codecs
import json
import re
from collections import Counter
from typing import Any

from ..errors import InputError
from ..figures import quoted
from ..limits import MAX_FILE_BYTES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\x1a]")
_WRAPPING = re.compile(r"\x1b\[[0-9;]*m|^```\w*$", re.MULTILINE)
_WIDE = re.compile("[０-９．，：％]")
_NARROW = str.maketrans("０１２３４５６７８９．，：％", "0123456789.,:%")


def check_size(data: bytes) -> None:
    """Refuse an oversized file before looking inside it."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"This is {len(data) / 2**20:.1f} MB, over the limit of {MAX_FILE_BYTES // 2**20} MB. Split it."
        )


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends made `\\n`."""
    check_size(data)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data[:200].count(0) * 4 > len(data[:200]):
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", "replace")
    text = text.replace("\0", "")  # fixed-width exports pad with these
    if _BINARY.search(text):
        raise InputError("This is not a text file. Save it as text or CSV, or paste its contents.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def visible(text: str) -> str:
    """Without the marks and wide digits that come along when text is copied from a page, a chat or a terminal."""
    if "\x1b" in text or "```" in text:
        text = _WRAPPING.sub("", text)
    if text.isascii():
        return text.replace("\x1a", "")
    text = _INVISIBLE.sub("", text)
    return text.translate(_NARROW) if _WIDE.search(text) else text


def parse_json(text: str) -> Any:
    """JSON in which no key is repeated, since the second value would silently win."""
    if not text.strip():
        raise InputError("The file is empty. Choose another.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"This is not valid JSON: {error.msg.lower()} at line {error.lineno}, column {error.colno}. "
            "Mend it there, or save the file again."
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("This JSON is nested too deeply or holds a huge number. Save the file again.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"The key {quoted(key)} appears twice in one object. Remove one.")
    return entries
