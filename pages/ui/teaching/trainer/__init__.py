"""Where are my leaks?"""

from collections.abc import Callable

import streamlit as st

from core import Spot

from .. import state
from ..settings import TrainerSettings
from . import asking, dealing, history, report, setup


def show(settings: TrainerSettings, own_spot: Callable[[], Spot]) -> None:
    """The choice of drill, and its next question or its summary."""
    with st.container(key="drill_setup"):
        setup.show(settings)
    questions, attempt = dealing.drill(settings, own_spot)
    if attempt.finished:
        report.show(questions, attempt, settings)
    else:
        asking.show(questions[attempt.at], attempt)
    history.show(state.current().history.values())
