"""A lesson on paper. The answers to its questions come last, so that they can be held back."""

from collections.abc import Callable
from html import escape

import streamlit as st

from core import InputError
from core.spots.lessons import Lesson, Step
from core.valuation.heads import Heads
from pages.ui import printing
from pages.ui.catalog import BY_NAME
from pages.ui.downloads import file_button
from pages.ui.formatting import Money, chips
from pages.ui.progress import Progress
from pages.ui.scenes import Scene
from pages.ui.teaching import briefs, comparison


@st.dialog("Handout")
def dialog(lesson: Lesson) -> None:
    """Print it, or keep it as a file."""
    st.markdown("Each step’s note, table and figures. The answers to questions are on a page of their own, at the end.")
    with Progress("Working out every step…") as progress:
        html = handout(lesson, progress)
    with st.container(horizontal=True):
        printing.print_button(html)
        file_button("Download", html, "handout.html", "text/html")


def handout(lesson: Lesson, progress: Callable[[float], None]) -> str:
    """One HTML page."""
    steps, answers = [], []
    for number, step in enumerate(lesson.steps, start=1):
        heading = f"<h2>{number}. {escape(step.title or BY_NAME[step.saved.page].title)}</h2>"
        tables, figures = _worked_out(step)
        asked = ""
        if question := step.question:
            asked = _text(question.text, "b") + _text("     ".join(f"☐ {choice}" for choice in question.choices))
            right = "" if question.answer is None else question.choices[question.answer]
            answers.append(f"<section>{heading}{_text(right, 'b')}{_text(question.explanation)}{figures}</section>")
        steps.append(f"<section>{heading}{_text(step.note)}{tables}{asked or figures}</section>")
        progress(number / len(lesson.steps))
    key = f'<h1 class="new-page">Answers</h1>{"".join(answers)}' if answers else ""
    return printing.document(lesson.title or "Lesson", "", "".join(steps) + key)


def _worked_out(step: Step) -> tuple[str, str]:
    """What is given, and what follows from it."""
    if step.saved.page not in briefs.PAGES:
        return _text("A drill in the trainer."), ""
    try:
        scene, facts = briefs.scene(step.saved), briefs.facts(step.saved)
        given = ("" if step.question and scene.spot else _text(scene.question)) + _seats(scene)
        if pinned := briefs.compared(step.pinned, step.saved):
            first = briefs.scene(pinned)
            given = f"{_text(f'A. {first.question}')}{_seats(first)}{_text(f'B. {scene.question}')}{_seats(scene)}"
            figures = comparison.table(briefs.facts(pinned), facts)
        else:
            figures = _text(" · ".join(f"{label}: {figure}" for label, figure in facts.figures.items()))
    except InputError as problem:
        return _text(f"This step cannot be worked out. {problem}"), ""
    return given, figures + ("" if facts.hands is None else _text(f"Range: {str(facts.hands) or 'no hand'}"))


def _seats(scene: Scene) -> str:
    if not (spot := scene.spot):
        return ""
    money, seats = Money.of(spot).round, range(spot.seats)
    heads = [f", bounty {money(round(head, 2))}" * bool(head) for head in Heads.of(spot).whole]
    rows = [
        [spot.names[n], spot.seating.positions.get(n, "out"), chips(spot.stacks[n]) + heads[n], scene.seat_notes[n]]
        for n in seats
    ]
    facts = [f"{spot.players_left:,} players are left."]
    if blinds := spot.blinds:
        facts.append(
            f"Blinds {chips(blinds.small)}/{chips(blinds.big)}{f', ante {chips(blinds.ante)}' * (blinds.ante > 0)}."
        )
    if len(spot.prizes):
        more = f", and so on to {len(spot.prizes):,} places" * (len(spot.prizes) > 10)
        facts.append(f"Prizes: {', '.join(map(money, spot.prizes[:10]))}{more}.")
    return printing.table(["Player", "Seat", "Stack", ""], rows, "compact") + _text(" ".join(facts), "small")


def _text(text: str, tag: str = "span") -> str:
    return "".join(f"<p><{tag}>{escape(line)}</{tag}></p>" for line in text.splitlines() if line.strip())
