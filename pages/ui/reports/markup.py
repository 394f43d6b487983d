"""Markdown in which users' text stays text."""

import re
from html import escape

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds addresses, emoji codes and arrows after it has removed escapes, so those are broken up invisibly.
_FOUND_AFTER_ESCAPES = re.compile(r"(?i)(?<=:)(?=\S)|(?<=www)(?=\.)|(?=@)|(?<=[-<>~])(?=[->=])")
_UP_TO_BOLD = re.compile(r"((?:\\.|(?!\*\*).)*)(?:\*\*|$)", re.DOTALL)
_WORD_JOINER = "\u2060"


def plain(text: object) -> str:
    """Markdown that shows `text` exactly. All text from users, and every amount with a currency, goes through this."""
    joined = _FOUND_AFTER_ESCAPES.sub(_WORD_JOINER, " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)


def bold(text: object) -> str:
    """`text` exactly, in bold."""
    return f"**{plain(text)}**"


def paragraphs(text: str) -> str:
    """Markdown that shows `text` exactly, with its line breaks."""
    return "\n\n".join(plain(line) for line in text.splitlines() if line.strip())


def as_text(markdown: str) -> str:
    """What Markdown written with these functions says."""
    return re.sub(r"\\(.)|\*\*", r"\1", markdown).replace(_WORD_JOINER, "")


def as_html(markdown: str) -> str:
    """The same, with its bold type and paragraphs."""
    html = ""
    for paragraph in filter(None, markdown.split("\n\n")):
        runs = [escape(as_text(run)) for run in _UP_TO_BOLD.findall(paragraph)]
        html += f"<p>{''.join(f'<b>{run}</b>' if n % 2 and run else run for n, run in enumerate(runs))}</p>"
    return html
