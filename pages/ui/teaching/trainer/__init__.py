"""Where are my leaks?"""

from collections.abc import Callable

from core import Spot

from ..settings import TrainerSettings
from . import asking, dealing, report, setup


def show(settings: TrainerSettings, own_spot: Callable[[], Spot]) -> None:
    """The choice of drill, and its next question or its summary."""
    setup.show(settings)
    drill = dealing.drill(settings, own_spot)
    if drill.finished:
        report.show(drill, settings)
    else:
        asking.show(drill)
