"""How much bounty money is still out there?"""

from pages.ui import shell, widgets, workspace
from pages.ui.messages import explained
from pages.ui.pools import field_sizes, formats, inputs, mystery, progressive, readout
from pages.ui.settings import BountyPoolsSettings

VIEWS = {"formats": "All formats", "progressive": "Progressive", "field_sizes": "Field sizes", "mystery": "Mystery"}

shell.guard()
settings = workspace.current().settings(BountyPoolsSettings)
if widgets.on_show():
    inputs.show(settings)
stage = inputs.read(settings)

readout.show(stage, settings)
with widgets.views(settings, VIEWS), explained():
    match settings.view:
        case "formats":
            formats.show(stage, settings)
        case "progressive":
            progressive.show(stage, settings)
        case "field_sizes":
            field_sizes.show(settings)
        case "mystery":
            mystery.show(stage, settings)
