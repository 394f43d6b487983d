"""The lessons that ship, the visitor's own, and the one being played."""

from pages.ui import shell, workspace
from pages.ui.lessons import editor, library, player
from pages.ui.messages import inform, lead
from pages.ui.settings import LessonSettings
from pages.ui.teaching import state

shell.guard()
settings, teaching = workspace.current().settings(LessonSettings), state.current()
teaching.exploring = None
lesson = library.named(settings.lesson, teaching) if settings.lesson else None

if lesson and lesson.steps:
    player.show(lesson, settings, teaching)
else:
    if teaching.finished:
        player.ending(teaching)
    if lesson:
        inform("That lesson is not in this tab. Ask its author for the file, and open it with Import.")
    lead(
        "Each lesson takes about five minutes. Every number in it is worked out as you go, and any step can be changed."
    )
    library.show(settings)
    editor.show(teaching.draft, settings)
