"""The review page."""

from collections.abc import Sequence

import streamlit as st

from core import InputError
from core.review.luck import course
from core.review.review import Decision
from pages.ui.kit import pictures, visitors, widgets, workspace
from pages.ui.kit.downloads import csv_button, file_button, show_table
from pages.ui.kit.drawing import Canvas
from pages.ui.kit.messages import explained, lead, warn
from pages.ui.reports import Sheet, counted, number, plain
from pages.ui.teaching import catalog
from pages.ui.teaching import state as teaching
from pages.ui.teaching.classroom import polling
from pages.ui.teaching.lessons import editor
from pages.ui.teaching.settings import LessonSettings, TrainerSettings
from services.jobs import Job

from . import inputs, report, state
from .state import Work

_VIEWS = {"decisions": "Mistakes", "every": "Every decision", "leaks": "Leaks", "skipped": "Left out"}
_MOST_SHOWN, _MOST_DRILLED, _POLL_SECONDS = 20, 5, 1.5
_course = Job(course, "Valuing each hand…", slow=True)


def show() -> None:
    """The sentence, the course of the tournament, and the decisions."""
    inputs.show()
    work = state.current()
    work.away = False
    work.keep_going(visitors.address())
    shown, seen = work.shown, (len(work.grades), work.running)
    if not shown.staged:
        raise InputError(shown.problem)
    spots, decisions = shown.staged.spots, work.decisions(shown)
    finished = all(each.choice in work.grades for each in decisions)
    lead(report.lead(spots[0], decisions, finished=finished))
    with st.container():
        example = " It is made up: open your own in the sidebar." * work.is_example
        st.caption(f"{plain(shown.tournament.name)}, {counted(len(spots), 'hand')}.{example}")
        _progress(work, seen)
        warn(shown.staged.warnings)
    points, canvas = _course(shown.tournament.hands, spots), Canvas()
    canvas.cards(report.figures(spots[0], decisions, points))
    charts = report.course(spots, decisions, points)
    for column, chart in zip(st.columns(len(charts), gap="medium"), charts, strict=True):
        with column:
            pictures.chart(chart)
    with widgets.views(work, _VIEWS), explained():  # type: ignore[arg-type]
        if work.view == "decisions":
            _mistakes(work, decisions)
        elif work.view == "every":
            _every(work, decisions)
        elif work.view == "leaks":
            _leaks(work)
        else:
            st.markdown(
                "\n".join(f"- {plain(line)}" for line in work.histories.skipped[:200]) or "Every hand was read."
            )
            if len(work.histories.skipped) > 200:
                csv_button(
                    {"Left out": work.histories.skipped}, "left-out", f"Download all {len(work.histories.skipped):,}"
                )
    with widgets.row():
        file_button("Save the review", lambda: work.saved().to_file(), "review.json", "application/json")
        canvas.draw(
            [
                Sheet(
                    "review",
                    report.sheet(
                        shown.tournament.name, spots[0], decisions, points, shown.staged.warnings, finished=finished
                    ),
                )
            ]
        )


def _progress(work: Work, seen: tuple[int, bool]) -> None:
    every = sum(len(event.ungraded) for event in work.events)
    if seen[1]:

        def poll() -> None:
            with widgets.row():
                st.progress(
                    len(work.grades) / max(every, len(work.grades), 1),
                    f"Graded {len(work.grades):,} of {every:,}, the likeliest mistakes first",
                    width=420,
                )
                if st.button("Stop", icon=":material/stop:"):
                    work.stop()
            if not work.running or _mistake_count(work) != mistakes:
                st.rerun()

        mistakes = _mistake_count(work)
        polling.every(_POLL_SECONDS, poll)
    elif left := sum(each.choice not in work.grades for event in work.events for each in event.ungraded):
        warn(dict.fromkeys(work.batch.problems if work.batch else ()))
        st.button(f"Grade the other {left:,}", icon=":material/play_arrow:", on_click=work.go_on)


def _mistake_count(work: Work) -> int:
    return sum(grade.mistake for grade in [*work.grades.values()])


def _mistakes(work: Work, decisions: Sequence[Decision]) -> None:
    if not (wrong := report.mistakes(decisions)):
        st.markdown("Mistakes are listed here as they are found." if work.running else "There is none to list.")
        return
    with widgets.row():
        if st.button(
            "Make a lesson", icon=":material/school:", help=f"A question for each of the {report.MOST_STEPS} costliest."
        ):
            editor.replace_with(
                report.lesson(work.shown.tournament.name, decisions), workspace.current().settings(LessonSettings)
            )
        if st.button(
            "Drill them", icon=":material/fitness_center:", help=f"The {_MOST_DRILLED} costliest, in the trainer."
        ):
            teaching.current().mistakes = tuple(each.choice for each in wrong[:_MOST_DRILLED])
            widgets.go_to(catalog.TRAINER.name, TrainerSettings, source="review", drill="hands")
    for decision in wrong[:_MOST_SHOWN]:
        told, money = report.Told.of(decision), report.money_of(decision.spot)
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"**{plain(money(decision.lost))}** ({number(decision.cost or 0)} bb), {decision.kind}"
                f"{', roughly' * decision.choice.is_rough}. "
                f"Hand {decision.hand + 1}: **{decision.spot.hero_cards}**, {decision.position}, "
                f"{number(decision.choice.depth, 1)} bb in play.  \n"
                f"{plain(told.before)}. Played: {told.played.lower()}. Best: **{told.best.lower()}**.",
                width="stretch",
            )
            _open_buttons(work, decision, f"{decision.hand}_{len(decision.spot.actions)}")
    if len(wrong) > _MOST_SHOWN:
        st.caption(f"Every decision has the other {len(wrong) - _MOST_SHOWN:,}.")


def _every(work: Work, decisions: Sequence[Decision]) -> None:
    show_table(report.listing(decisions, "decisions"))
    if decisions:
        with widgets.row():
            names = [
                f"{n + 1}. Hand {each.hand + 1}: {each.spot.hero_cards}, {each.played.type}"
                for n, each in enumerate(decisions)
            ]
            at = st.selectbox("Decision to open", range(len(names)), format_func=names.__getitem__, width=300)
            _open_buttons(work, decisions[at], "chosen")


def _leaks(work: Work) -> None:
    decisions = [each for event in work.events for each in work.decisions(event)]
    st.markdown(f"Over {counted(len(work.events), 'tournament')}. A few mistakes make a hint, and not yet a habit.")
    with st.grid(3, min_column_width=300):
        for title, table in report.leak_tables(decisions).items():
            with st.container():
                st.markdown(f"**{title}**")
                show_table(table)


def _open_buttons(work: Work, decision: Decision, key: str) -> None:
    for page in map(catalog.BY_NAME.__getitem__, ("all_in", "preflop")):
        if st.button(
            page.title, f"open_{page.name}_{key}", f"Open it in {page.title}, in place of your spot.", icon=page.icon
        ):
            workspace.current().open(*catalog.opened(report.study(decision, page.name)))
            work.away = True
            st.switch_page(page.path)
