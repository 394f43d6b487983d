"""Registration has closed: what does each place pay?"""

from pages.ui import shell, widgets, workspace
from pages.ui.designer import compare, inputs, ladder, pressure, request, shape, summary
from pages.ui.messages import explained
from pages.ui.settings import PayoutSettings

VIEWS = {"ladder": "Ladder", "shape": "Shape", "pressure": "ICM pressure", "compare": "Compare"}

shell.guard()
settings = workspace.current().settings(PayoutSettings)
if widgets.on_show():
    inputs.show(settings)
result = request.result(settings)

if result:
    summary.show(result, settings)
    with widgets.views(settings, VIEWS), explained():
        match settings.view:
            case "ladder":
                ladder.show(result)
            case "shape":
                shape.show(result)
            case "pressure":
                pressure.show(result, settings)
            case "compare":
                compare.show(result, settings)
