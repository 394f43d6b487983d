"""What should every seat shove and call with?"""

from pages.ui import shell, widgets, workspace
from pages.ui.editor.sidebar import edit_spot
from pages.ui.equilibrium import chart, compare, decision, locking, study, summary
from pages.ui.messages import explained
from pages.ui.settings import PushFoldSettings

VIEWS = {"range": "Range", "compare": "Chips against money", "lock": "Lock a range", "chart": "Stack chart"}

shell.guard()
spot = edit_spot()
settings = workspace.current().settings(PushFoldSettings)
current = study.choose(spot, settings)

summary.show(current, settings)
with widgets.views(settings, VIEWS), explained():
    match settings.view:
        case "range":
            decision.show(current, settings)
        case "compare":
            compare.show(current)
        case "lock":
            locking.show(current, settings)
        case "chart":
            chart.show(current, settings)
