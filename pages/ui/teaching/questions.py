"""A question's choices, its tally, and the boxes in which it is written."""

from collections import Counter
from collections.abc import Callable
from html import escape

import streamlit as st

from core import InputError
from core.basics.limits import MAX_CHOICES, MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from core.spots.lessons import Question
from pages.ui.reports import bold, counted, plain
from pages.ui.reports.markup import paragraphs

_RIGHT = "*"


def choices(question: Question, choose: Callable[[int], None], key: str) -> None:
    """A button for each choice. `key` names this asking, so that a late tap cannot answer the next question."""
    with st.grid(2, min_column_width=130, gap="xsmall"):
        for index, choice in enumerate(question.choices):
            st.button(plain(choice), key=f"choice_{key}_{index}", width="stretch", on_click=choose, args=(index,))


def outcome(question: Question, chosen: int | None) -> str:
    """Markdown for the right answer, beside the one that was given."""
    said = "" if chosen is None else f"You said {bold(question.choices[chosen])}. "
    if question.answer is None:
        said = said or "There is no single right answer."
    else:
        right = bold(question.choices[question.answer])
        said = f"✓ **Right:** {right}." if chosen == question.answer else f"{said}The answer is {right}."
    return f"{said}\n\n{paragraphs(question.explanation)}"


def tally(question: Question, counts: Counter[int], students: int, *, revealed: bool) -> str:
    """HTML with a bar for each choice. The right one is marked only once revealed."""
    total = counts.total()
    bars = "".join(
        f'<div class="{"right" * (revealed and index == question.answer)}" '
        f'style="--share:{counts[index] / (total or 1):.0%}">'
        f"<span>{escape(choice)}</span><b>{counts[index]}</b></div>"
        for index, choice in enumerate(question.choices)
    )
    return (
        f'<div class="tally">{bars}<small>{total} of {counted(max(students, total), "student")} answered</small></div>'
    )


def fields(question: Question | None) -> Callable[[], Question | None]:
    """Draw the boxes, and return what reads them."""
    asked = st.text_area("Question", question.text if question else "", max_chars=MAX_NOTE_LENGTH, height=68)
    lines = [f"{_RIGHT} " * (n == question.answer) + c for n, c in enumerate(question.choices)] if question else []
    typed = st.text_area(
        f"Choices, one to a line. Put {plain(_RIGHT)} before the right one",
        "\n".join(lines),
        placeholder="* Call\nFold",
        max_chars=MAX_CHOICES * (MAX_NAME_LENGTH + 5),
    )
    why = st.text_area("Explanation", question.explanation if question else "", max_chars=MAX_NOTE_LENGTH, height=68)
    return lambda: read(asked, typed, why)


def read(text: str, typed_choices: str, explanation: str) -> Question | None:
    """None if every box is empty."""
    if not (text + typed_choices + explanation).strip():
        return None
    lines = [line.strip() for line in typed_choices.splitlines() if line.strip()]
    right = [index for index, line in enumerate(lines) if line.startswith(_RIGHT)]
    if len(right) > 1:
        raise InputError(f"{len(right)} choices start with {_RIGHT}. Mark only the right one, or none.")
    listed = tuple(line.removeprefix(_RIGHT).strip() for line in lines)
    return Question(text.strip(), listed, right[0] if right else None, explanation.strip())
