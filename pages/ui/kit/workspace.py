"""One visitor's state: the spot that follows them across pages, what they typed, and each page's settings."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from core import InputError, Spot
from core.basics.doubts import Doubts
from core.readers.forms.spot_form import SpotForm
from core.spots.saved import Saved
from pages.ui.reports.settings import Settings

from . import work
from .presets import EVENTS, FINAL_TABLE, PRESETS
from .tool import Page

PageSettings = TypeVar("PageSettings", bound=Settings)


@dataclass
class Workspace:
    """`spot` is the last one that made sense. While `problem` is set, `form` says something else."""

    spot: Spot = FINAL_TABLE
    form: SpotForm = field(default_factory=lambda: SpotForm.of(FINAL_TABLE))
    problem: InputError | None = None
    warnings: tuple[str, ...] = ()
    paste_warnings: tuple[str, ...] = ()
    link: str | None = None  # the token last read from the URL or written to it
    linked: Saved | None = None  # what that token stands for
    address: dict[str, str] = field(default_factory=dict)  # all parameters last read or written
    link_problem: str = ""
    edited: bool = False  # by the interaction that started this run
    _read_form: SpotForm = field(default_factory=lambda: SpotForm.of(FINAL_TABLE))
    by_kind: dict[type[Settings], Settings] = field(default_factory=dict)

    def settings(self, kind: type[PageSettings]) -> PageSettings:
        """A page's settings, kept while the visitor is on other pages."""
        settings = self.by_kind.setdefault(kind, kind())
        assert isinstance(settings, kind)
        return settings

    def read_form(self, reading: str | None = None) -> None:
        """Bring the spot up to date with what was typed. `reading` answers an ambiguity."""
        if self.form == self._read_form and reading is None:
            return
        doubts = Doubts(reading)
        try:
            self.spot, self.problem = work.read_form(self.form, doubts), None
        except InputError as problem:
            self.problem = problem
        else:
            if reading:
                self._rewrite_form()
        self.warnings = tuple(doubts.warnings)
        self._read_form = self.form.snapshot()

    def valid_spot(self) -> Spot:
        """The spot, or the error in the form: results are never shown for other numbers than those on screen."""
        self.read_form()
        if self.problem:
            raise self.problem.with_traceback(None)
        return self.spot

    def use(self, spot: Spot) -> None:
        """Replace the spot and everything typed."""
        if spot != self.spot or self.problem:
            self.spot, self.form = spot, SpotForm.of(spot, unit=self.form.unit)
            self._read_form, self.problem, self.warnings = self.form.snapshot(), None, ()
            self.new_table()

    def use_preset(self, name: str) -> None:
        """Load a worked example."""
        self.use(PRESETS[name])
        self.use_event(*EVENTS.get(name, ("", "")))

    def use_event(self, buy_in: str, entries: str) -> None:
        """Say which tournament the spot is from. A spot does not record that."""
        self.form.bounties.use_event(buy_in, entries, self.spot)

    def new_table(self) -> None:
        """Forget what belonged to the previous players."""
        self.paste_warnings = ()
        for settings in self.by_kind.values():
            settings.forget_seats()

    def open(self, spot: Spot, settings: Settings) -> None:
        """Take over a link's or a file's spot, with its page's settings."""
        self.use(spot)
        self.by_kind[type(settings)] = settings
        settings.copy_to(self.form, self.spot)

    def saved(self, page: Page[Any]) -> Saved:
        """The spot with one page's settings."""
        settings = self.settings(page.settings)
        if not self.problem:
            settings.copy_from(self.form)
        return Saved(self.spot, page.name, settings.to_dict())

    def _rewrite_form(self) -> None:
        """Write the spot out plainly, so that a question about how to read it is not asked again."""
        typed = self.form.bounties
        self.form = SpotForm.of(self.spot, unit=self.form.unit)
        self.use_event(typed.buy_in, typed.entries)


def current() -> Workspace:
    """This browser session's workspace."""
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def edit() -> Workspace:
    """The workspace, for a callback that is about to change it."""
    workspace = current()
    workspace.edited = True
    return workspace
