"""Where are my leaks?"""

from pages.ui import shell, workspace
from pages.ui.settings import TrainerSettings
from pages.ui.trainer import asking, dealing, report, setup

shell.guard()
settings = workspace.current().settings(TrainerSettings)
setup.show(settings)
drill = dealing.drill(settings)

if drill.finished:
    report.show(drill, settings)
else:
    asking.show(drill)
