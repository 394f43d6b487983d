"""How risk-averse does this tournament make me?"""

from pages.ui import shell, widgets, workspace
from pages.ui.editor.sidebar import edit_spot
from pages.ui.messages import explained
from pages.ui.settings import UtilitySettings
from pages.ui.utility import at_the_table, curve, study, sweeps

VIEWS = {"fit": "The fit", "table": "At the table", "sweeps": "What moves γ"}

shell.guard()
spot = edit_spot()
settings = workspace.current().settings(UtilitySettings)
current = study.choose(spot, settings)

study.summarise(current)
with widgets.views(settings, VIEWS), explained():
    match settings.view:
        case "fit":
            curve.show(current, settings)
        case "table":
            at_the_table.show(current, settings)
        case "sweeps":
            sweeps.show(spot)
