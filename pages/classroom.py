"""A coach's room, and the screen of a student who follows it."""

from pages.ui import shell
from pages.ui.classroom import joining, lobby, student
from pages.ui.teaching import state

shell.guard()
teaching = state.current()
invited = joining.invitation(teaching)

if teaching.seat is None or invited:
    joining.show(teaching, invited)
elif teaching.coaching:
    lobby.show(teaching, teaching.coaching)
else:
    student.follow(teaching, teaching.seat)
