"""One visitor's state: the spot that follows them across pages, what they typed, and each page's settings."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from core import InputError, Spot
from core.basics.doubts import Doubts
from core.readers.forms.spot_form import SpotForm
from core.readers.ladders import write_ladder
from core.spots.saved import Saved
from pages.ui.catalog import BY_NAME, SPOT_TOOLS, TOOLS, TRAINER, Tool, settings_of
from pages.ui.hosting.work import LARGE_FIELD, is_large
from pages.ui.presets import EVENTS, FINAL_TABLE, PRESETS
from pages.ui.settings import EquityDropSettings, Settings, TrainerSettings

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
    _settings: dict[type[Settings], Settings] = field(default_factory=dict)

    def settings(self, kind: type[PageSettings]) -> PageSettings:
        """A page's settings, kept while the visitor is on other pages."""
        settings = self._settings.setdefault(kind, kind())
        assert isinstance(settings, kind)
        return settings

    def read_form(self, reading: str | None = None) -> None:
        """Bring the spot up to date with what was typed. `reading` answers an ambiguity."""
        if self.form == self._read_form and reading is None:
            return
        doubts = Doubts(reading)
        try:
            self.spot, self.problem = self.form.read(doubts), None
        except InputError as problem:
            self.problem = problem
        else:
            if reading:
                self._rewrite_form()
        self.warnings = tuple(doubts.warnings)
        self._read_form = self.form.snapshot()

    @property
    def has_own_prizes(self) -> bool:
        """Whether there are prizes, other than those of an example that a page opened on by itself."""
        examples = (FINAL_TABLE, *(PRESETS[tool.example] for tool in TOOLS if tool.example))
        return self.form.prizes.strip() not in ("", *(write_ladder(spot.payouts).strip() for spot in examples))

    @property
    def is_large(self) -> bool:
        """Whether reading the form, or drawing a page for it, is heavy."""
        return is_large(self.spot) or len(self.form.rows) > LARGE_FIELD or len(self.form.prizes) > 20 * LARGE_FIELD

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

    def use_table(self, spot: Spot, notes: tuple[str, ...]) -> None:
        """Load a hand, keeping the prizes as they were typed, unless it has its own or they are only an example's."""
        before = self.form if self.has_own_prizes and not spot.payouts else SpotForm.of(spot)
        self.form = SpotForm.of(spot, unit=self.form.unit)
        self.form.prizes, self.form.prize_unit, self.form.prize_pool = (
            before.prizes,
            before.prize_unit,
            before.prize_pool,
        )
        self.form.currency = spot.currency or before.currency
        self.new_table()
        mixed = before.currency and before.currency != self.form.currency
        relabelled = f"The prizes were in {before.currency}, and now show in {spot.currency} without being converted."
        self.paste_warnings = (*notes, relabelled) if mixed else notes
        self.read_form()

    def use_preset(self, name: str) -> None:
        """Load a worked example."""
        self.use(PRESETS[name])
        self.use_event(*EVENTS.get(name, ("", "")))

    def use_event(self, buy_in: str, entries: str) -> None:
        """Say which tournament the spot is from. A spot does not record that."""
        self.form.bounties.buy_in, self.form.bounties.entries = buy_in, entries
        self.form.bounties.forget_estimated_pool(self.spot)

    def enter(self, tool: Tool) -> bool:
        """On a first visit to a page with an example of its own, show that, unless the visitor has their own spot.

        Returns whether that replaced a table which they had seen.
        """
        first_visit, seen = tool.settings not in self._settings, any(t.settings in self._settings for t in SPOT_TOOLS)
        if first_visit and tool is TRAINER:
            self.settings(TrainerSettings).seed = random.randrange(10**6)
        if first_visit and tool.example and self.spot == FINAL_TABLE and not self.problem:
            self.use_preset(tool.example)
            return seen
        return False

    def changed_settings(self) -> dict[str, dict[str, Any]]:
        """By page, for the tools whose whole work is in their settings."""
        own = {tool.name: self._settings.get(tool.settings) for tool in TOOLS if not tool.uses_spot}
        return {page: settings.to_dict() for page, settings in own.items() if settings and settings != type(settings)()}

    def recall(self, page: str, settings: Mapping[str, Any]) -> None:
        """Take back a page's settings from before a reload, unless the link has given others."""
        kept = settings_of(Saved(self.spot, page, settings))
        self._settings.setdefault(type(kept), kept)

    def new_table(self) -> None:
        """Forget what belonged to the previous players."""
        self.paste_warnings = ()
        for settings in self._settings.values():
            settings.forget_seats()

    def open(self, saved: Saved) -> None:
        """Take over a link or a file: all of it, or on an error none of it."""
        settings = settings_of(saved)
        self.use(saved.spot)
        self._settings[type(settings)] = settings
        if isinstance(settings, EquityDropSettings):
            self.use_event(settings.buy_in, settings.entries)
            if settings.heads_as == "cash":
                self.form.show_heads_as_cash(self.spot)

    def saved(self, page: str) -> Saved:
        """The spot with one page's settings."""
        settings = self.settings(BY_NAME[page].settings)
        if isinstance(settings, EquityDropSettings) and not self.problem:
            typed = self.form.bounties
            settings.buy_in, settings.entries, settings.heads_as = typed.buy_in, typed.entries, typed.heads_as
        return Saved(self.spot, page, settings.to_dict())

    def _rewrite_form(self) -> None:
        """Write the spot out plainly, so that a question about how to read it is not asked again."""
        typed = self.form.bounties
        self.form = SpotForm.of(self.spot, unit=self.form.unit)
        self.use_event(typed.buy_in, typed.entries)


_lent: ContextVar[Workspace | None] = ContextVar("lent", default=None)


@contextmanager
def showing(saved: Saved) -> Iterator[None]:
    """Run a page on someone else's state, a lesson's or a coach's, leaving the visitor's own as it is."""
    if st.session_state.get("shown") != saved:
        lent = Workspace()
        lent.open(saved)
        st.session_state.update(shown=saved, lent=lent)
    token = _lent.set(st.session_state["lent"])
    try:
        yield
    finally:
        _lent.reset(token)


def is_showing() -> bool:
    """Whether the page being run is inside another."""
    return _lent.get() is not None


def current() -> Workspace:
    """This browser session's workspace."""
    if lent := _lent.get():
        return lent
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def edit() -> Workspace:
    """The workspace, for a callback that is about to change it."""
    workspace = current()
    workspace.edited = True
    return workspace
