"""The push/fold page: Preflop, with all-in as the only size."""

from dataclasses import replace

from ..preflop.controls import TOOL as PREFLOP
from ..preflop.settings import PushFoldSettings

TOOL = replace(
    PREFLOP,
    name="push_fold",
    title="Push/fold",
    icon=":material/grid_on:",
    question="What should every seat shove and call with?",
    summary="The equilibrium when everyone goes all-in or folds, with ranges to lock and charts to print.",
    settings=PushFoldSettings,
    example="Short stacks with bounties",
    views={name: view for name, view in PREFLOP.views.items() if name != "sizes"},
)
