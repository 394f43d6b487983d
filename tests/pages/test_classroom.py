"""A coach and a student, who sees an answer only once the coach has revealed it."""

import pytest
from examples import press, words

VALUE = "$18,042.03"


@pytest.fixture
def pair(open_page):
    coach, student = open_page("classroom"), open_page("classroom")
    press(coach, "Open a room")
    student.text_input[0].set_value(coach.session_state["teaching"].seat.code)
    student.text_input[1].set_value("Teal")
    press(student, "Join")
    return coach, student


def sent(student):
    student.run()
    return words(student) + " ".join(element.proto.body for element in student.get("html"))


def can_step_out(student):
    return not next(button for button in student.run().button if button.label == "Step out").disabled


def test_opening_a_tool_or_loading_a_table_gives_nothing_away(pair):
    coach, student = pair
    coach.switch_page("pages/icm_calculator.py").run()
    assert VALUE in words(coach)
    assert "What is each stack worth?" in sent(student)
    assert VALUE not in sent(student)
    assert not can_step_out(student)
    press(coach, "Reveal")
    assert VALUE in sent(student)
    assert can_step_out(student)
    coach.menu_button(key="preset").click("Sit-and-go bubble").run()
    assert "302.39" in words(coach)
    assert "302.39" not in sent(student)


def test_stop_leaves_a_question_open_and_hidden(pair):
    coach, student = pair
    coach.switch_page("pages/icm_calculator.py").run()
    coach.menu_button(key="teach").click("Ask the class").run()
    coach.menu_button(key="teach").click("Ask the class")
    press(coach, "Ask this")
    press(coach, "Stop")
    assert "What share of the prizes is that?" in sent(student)
    assert VALUE not in sent(student)


def test_a_lessons_votes_survive_next_and_previous_and_reach_the_results(pair):
    coach, student = pair
    coach.switch_page("pages/lessons.py").run().button(key="start_bubble").click().run()
    next(button for button in student.run().button if (button.key or "").startswith("choice_")).click().run()
    press(coach, "Next")
    press(coach, "Previous")
    assert "1 of 1 student answered" in sent(student)
    press(coach, "Change this spot")
    assert "To gain" not in [metric.label for metric in student.run().metric]
    assert "risks" not in sent(student)
    press(student, "Leave")
    coach.switch_page("pages/classroom.py").run()
    assert "0 students joined" in words(coach)
    assert coach.dataframe[0].value.iloc[0].tolist()[:2] == ["Teal", 1]
