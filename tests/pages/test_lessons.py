import re
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from examples import AWKWARD_NAMES, make_spot, press, words

from core import InputError
from core.cards.deck import HAND_INDEX
from core.spots.lessons import Lesson, Question, Step
from core.spots.saved import Saved
from pages.ui.kit.presets import FINAL_TABLE
from pages.ui.teaching import trainer
from pages.ui.teaching.catalog import checked_lesson, opened, report_of
from pages.ui.teaching.lessons.handout import handout
from pages.ui.teaching.library import SHIPPED, shipped, writing
from pages.ui.teaching.settings import LessonName
from pages.ui.tools.common import pairs, solving
from pages.ui.tools.common.games import unlocked_game
from pages.ui.tools.postflop.comparison import Comparison
from pages.ui.tools.postflop.study import study


def figure(name, step, label):
    return writing.figure(shipped(name).steps[step].saved, label).value


@pytest.mark.parametrize("name", SHIPPED)
def test_every_step_renders(open_page, valid_charts, name):
    app = open_page("lessons", lesson=name)
    lesson = shipped(name)
    for number, step in enumerate(lesson.steps, start=1):
        assert f"step {number} of {len(lesson.steps)}" in words(app)
        assert step.note in words(app)
        if step.question:
            assert step.question.explanation not in words(app)
            app.button(key=next(b.key for b in app.button if b.key and b.key.startswith("choice_"))).click().run()
            assert step.question.explanation in words(app)
        assert not [*app.exception, *app.error, *app.warning]
        assert not re.search(r"\bnan\b", words(app), re.IGNORECASE)
        press(app, "Next" if number < len(lesson.steps) else "Finish")
    assert app.session_state["workspace"].spot == FINAL_TABLE
    assert Lesson.from_file(lesson.to_file()).to_file() == lesson.to_file()
    assert handout(lesson).count("<section>") == sum(1 + bool(s.question) for s in lesson.steps)


def test_the_list_matches_the_link_format():
    assert (*SHIPPED, "own") == get_args(LessonName)


def test_the_figures_bear_out_the_words():
    assert figure("chips", 1, "Amber’s value") < 2 * figure("chips", 0, "Amber’s value")
    assert figure("chips", 4, "Amber’s value") == pytest.approx(figure("chips", 0, "Amber’s value") * 2)
    assert figure("bubble", 0, "Equity needed") > figure("bubble", 1, "Equity needed")
    assert figure("bubble", 2, "BB calls SB") < figure("bubble", 4, "BB calls SB")
    assert (
        figure("satellite", 1, "Gain over folding")
        < 0
        < writing.figure(shipped("satellite").steps[3].pinned, "Gain over folding").value
    )
    assert figure("satellite", 2, "Equity needed") > 0.853  # aces against a random hand
    assert figure("push", 1, "Gain over folding") < 0 < figure("push", 0, "Gain over folding")
    assert figure("raise", 0, "Shove") > 5 * figure("raise", 0, "Raise")
    assert figure("raise", 1, "Raise") > 5 * figure("raise", 1, "Shove")
    answers = [step.question.choices[step.question.answer] for step in shipped("raise").steps[2:4]]
    assert answers == ["Raise to 2 bb", "Shove"]
    assert figure("bounties", 2, "Equity drop") < figure("bounties", 1, "Equity drop")
    assert figure("late", 3, "Bounties already gone") < 0 < figure("late", 3, "From coming late")
    assert figure("late", 1, "From coming late") > 0
    assert figure("short_stack", 1, "Short stack") > figure("short_stack", 2, "Short stack")
    assert figure("payouts", 2, "Highest bubble factor") > figure("payouts", 1, "Highest bubble factor")


def test_the_grid_of_drops_bears_out_the_lesson_on_bounties():
    spot = shipped("bounties").steps[3].saved.spot
    drops = pairs.risks(spot, future_bounties=True).equity_drop
    caller, shover = np.unravel_index(np.nanargmax(drops), drops.shape)
    coral = spot.names.index("Coral")
    assert spot.stacks[caller] >= spot.stacks[shover]
    assert spot.stacks.argmin() == coral
    assert np.nanmax(drops[coral]) < np.nanmin(np.delete(drops, coral, axis=0))


def test_the_solver_bears_out_the_lesson_on_raises():
    spot, settings = opened(shipped("raise").steps[4].saved)
    solution = solving.solve(unlocked_game(spot, settings))
    first_in, reply = solution.decision(()), solution.decision(spot.actions)
    shoved_on = solution.decision((*spot.actions, reply.options[-1]))
    aces, suited = (HAND_INDEX[hand] for hand in ("AA", "T9s"))
    assert 0 < shoved_on.gains[1, suited] < 1_000 < 10_000 < shoved_on.gains[1, aces]  # a big blind is 1,000
    assert 0.3 < shoved_on.shares[0] < 0.7  # the raises are of both kinds
    assert first_in.frequencies[1, aces] > 0.9 and first_in.frequencies[2, suited] > 0.9
    assert solution.decision((first_in.options[-1], spot.actions[1])).shares[0] > 0.7  # a shove is seldom called


def test_the_solver_bears_out_the_lesson_on_flops():
    steps = shipped("flops").steps
    first, checked_to, turn, shoved_on = (study(*opened(step.saved)) for step in steps[2:])
    amber, _, hazel, indigo = stacks = first.hand.spot.stacks
    assert amber < hazel < indigo == stacks.max()
    on_the_bubble = [figure("flops", 0, option) for option in ("Call", "Shove")]
    by_chip_ev = [writing.figure(steps[0].pinned, option).value for option in ("Call", "Shove")]
    assert on_the_bubble[0] < by_chip_ev[0] and on_the_bubble[1] < by_chip_ev[1]
    assert 2 * sum(on_the_bubble) < sum(by_chip_ev)

    assert figure("flops", 1, "Equity of the range") > 0.55
    strong = re.search(r"(\d+)%\W+of BB’s range, and \W*(\d+)%", report_of(steps[1].saved).section.sentence)
    assert int(strong[1]) > 1.5 * int(strong[2])

    def shares(chosen):
        """Of the check and each bet, the last of which is all-in: for chips, and by ICM."""
        return [version.decision.shares for version in Comparison.of(chosen).here.values()]

    for_chips, by_icm = shares(first)
    assert for_chips[0] < 0.25 and by_icm[0] > for_chips[0] + 0.25
    assert (for_chips - by_icm).argmax() == len(by_icm) - 1

    for_chips, by_icm = shares(checked_to)
    assert figure("flops", 3, "Equity of the range") < 0.45
    assert by_icm[0] < for_chips[0] - 0.1 and by_icm[1] > 0.9 * by_icm[1:].sum()

    for_chips, by_icm = shares(turn)
    betting = turn.hand.state.betting
    assert betting.behind(2) < betting.pot and [verb.word for verb in turn.verbs] == ["check", "shove"]
    assert for_chips[1] < 0.3 and by_icm[1] > 1.5 * for_chips[1]

    eights = shoved_on.decision.hands.index("8h8d")
    answers = [step.question.choices[step.question.answer] for step in steps if step.question]
    assert answers == ["Fewer", "More", "Fold"]
    assert "pot odds ask for 25%" in steps[5].question.text  # 1,650 to call, into 4,950
    assert shoved_on.decision.equity[eights] > 1_850 / 7_000 + 0.1
    assert shoved_on.decision.gains[1, eights] < -5


def test_the_lesson_on_flops_leads_to_its_drill(open_page, monkeypatch):
    shown = []
    monkeypatch.setattr(trainer, "show", lambda settings, _: shown.append(settings))
    press(open_page("lessons", lesson="flops"), "Drill these spots")
    assert (shown[-1].source, shown[-1].lesson, shown[-1].drill) == ("lesson", "flops", "flops")


def test_reorder_delete_and_undo(open_page):
    app = open_page("lessons", lesson="push")
    press(app, "Edit a copy")
    draft, steps = app.session_state["teaching"].draft, shipped("push").steps
    assert not draft.unsaved
    app.button(key="Down_0").click().run()
    app.button(key="Delete_3").click().run()
    assert (
        Lesson.from_file(draft.file).to_file() == Lesson(draft.lesson.title, (steps[1], steps[0], steps[2])).to_file()
    )
    press(app, "Undo")
    assert len(draft.lesson.steps) == 4
    press(app, "Undo")
    assert draft.lesson.steps == steps
    press(app, "Start again")
    assert "which is not saved" in words(app)
    assert len(draft.lesson.steps) == 4


def test_version_1_plays(open_page):
    lesson = checked_lesson(Lesson.from_file((Path(__file__).parents[1] / "fixtures/lesson-v1.json").read_bytes()))
    app = open_page("lessons", lesson="own")
    assert "not in this tab" in words(app)
    app.session_state["teaching"].draft.change(lesson)
    app.run()
    press(app, "Fold")
    assert "Right: Fold" in words(app).replace(":green[Right:]", "Right:")
    press(app, "Next")
    assert "What is each stack worth?" in words(app)


@pytest.mark.parametrize(("page", "settings"), [("lessons", {}), ("nowhere", {}), ("all_in", {"hnad": "AA"})])
def test_a_step_that_no_page_could_show_is_refused(page, settings):
    with pytest.raises(InputError, match="Step 1"):
        checked_lesson(Lesson(steps=(Step(Saved(FINAL_TABLE, page, settings)),)))


def test_a_handout_keeps_text_as_text_and_answers_last():
    tag = AWKWARD_NAMES[2]
    saved = Saved(make_spot([5, 3], [7, 3], names=[tag, "b"], currency="<img>"), "icm_calculator")
    question = Question(tag, (tag, "no"), 0, f"{tag} explains")
    html = handout(Lesson(tag, (Step(saved, tag, tag, question, saved),)))
    assert "<img" not in html
    assert html.index("Answers") < html.index("explains")
