"""Should I push, call or fold?"""

from pages.ui import shell, widgets, workspace
from pages.ui.all_in import every_hand, opponents, question, sensitivity, tree, verdict
from pages.ui.editor.sidebar import edit_spot
from pages.ui.messages import explained
from pages.ui.settings import AllInSettings

VIEWS = {"decision": "Decision", "ranges": "Ranges", "hands": "Every hand", "sensitivity": "Sensitivity"}

shell.guard()
spot = edit_spot()
settings = workspace.current().settings(AllInSettings)
asked = question.ask(spot, settings)

answer = None
with explained():
    answer = verdict.answer(asked, settings)
    verdict.show(answer, settings)
with widgets.views(settings, VIEWS), explained():
    if settings.view == "ranges":
        opponents.edit(asked, settings)
    elif answer and settings.view == "decision":
        tree.show(answer)
    elif answer and settings.view == "hands":
        every_hand.show(answer, settings)
    elif answer:
        sensitivity.show(answer, settings)
