"""The answer at the top of the page."""

import math
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from core import InputError, fit_utility
from core.analysis.all_in.chances import Reads
from core.analysis.all_in.decision import Decision, Game, decide_as_typed
from core.basics.limits import DEEP_BIG_BLINDS
from core.basics.numbers import read_share
from core.cards.deck import HAND_NAMES
from pages.ui import results, solving, table_picture
from pages.ui.formatting import Money, number, percent
from pages.ui.glossary import explain
from pages.ui.messages import bold, lead, plain, warn
from pages.ui.settings import AllInSettings
from pages.ui.solving import MODEL_NAMES

from . import opponents
from .question import Question

_HIGHEST_GAMMA = 0.99

_DEEP = (
    f"Only a push and a fold are compared. With over {DEEP_BIG_BLINDS} big blinds at stake, a small raise or a call "
    "often beats both."
)


@dataclass(frozen=True)
class Answer:
    """`reads` is None when the equity is typed."""

    asked: Question
    reads: Reads | None
    decision: Decision
    gamma: float

    @property
    def game(self) -> Game:
        """The endings and their values."""
        return self.decision.game

    @property
    def verb(self) -> str:
        """What the hero does by going all-in."""
        return "push" if self.asked.now.is_push else "call"

    @property
    def gain(self) -> float:
        """What the hero's hand gains over folding, counting everything."""
        gain = float(self.decision.gains(self.game.full_model)[self.asked.hand])
        if math.isnan(gain):
            hand = HAND_NAMES[self.asked.hand]
            raise InputError(f"{hand} cannot be dealt against these ranges, which need the same cards.")
        return gain

    def unit(self, model: str) -> Money:
        """How values are written under a model."""
        return solving.unit(self.asked.now.spot, model)


def answer(asked: Question, settings: AllInSettings) -> Answer:
    """Work the decision out."""
    with st.spinner("Playing out every ending…"):
        game = results.game(asked.now)
        if settings.typed_odds:
            equity = read_share(settings.equity, "The hero’s equity")
            calls = read_share(settings.call_chance, "The chance of a call") if asked.now.is_push else 1.0
            return Answer(asked, None, decide_as_typed(game, asked.villain, equity, calls), 0)
        reads = opponents.reads(asked.now, settings)
        decision = results.decide(game, reads)
    return Answer(asked, reads, decision, _gamma(asked, settings) if "utility" in game.models else 0)


def show(answer: Answer, settings: AllInSettings) -> None:
    """The verdict with its margin, and the table with everyone's range."""
    now, hand, model = answer.asked.now, answer.asked.hand, answer.game.full_model
    enter, fold = answer.decision.values(model)
    gain, unit = answer.gain, answer.unit(model)
    holding = f"With {HAND_NAMES[hand]}" if answer.reads else f"With {plain(settings.equity.strip('% '))}% equity"
    best, other = (answer.verb, "folding") if gain > 0 else ("fold", f"{answer.verb}ing")
    words, picture = st.columns([4, 5], gap="medium", vertical_alignment="center")
    with words:
        margin = f"That is worth {bold(unit(abs(gain)))} more than {other}" if gain else "The two are worth the same"
        should = f"should **{best}**" if gain else f"may {answer.verb} or fold"
        lead(f"{holding}, {bold(now.spot.names[now.hero])} {should}. {margin}.{_chip_view(answer, model)}")
        warn([_DEEP] * now.is_deep)
        with st.grid(2, min_column_width=120, wrap=False):
            st.metric(answer.verb.capitalize(), plain(unit(enter[hand])), help=f"Valued by: {MODEL_NAMES[model]}.")
            st.metric("Fold", plain(unit(fold)))
        if answer.reads:
            share = percent(answer.decision.profitable(model).share)
            against = opponents.described(now, settings)
            st.caption(f"{share} of hands gain by {answer.verb}ing against {against}.", help=explain("Equilibrium"))
    with picture:
        table_picture.show(now.spot, _seat_notes(answer), "", (now.hero, answer.asked.villain))


def _chip_view(answer: Answer, model: str) -> str:
    in_chips, in_full = (answer.decision.gains(name)[answer.asked.hand] for name in ("chips", model))
    if model == "chips" or (in_chips > 0) == (in_full > 0):
        return ""
    blinds = answer.asked.now.spot.blinds
    size = f"{number(abs(in_chips) / blinds.big)} bb" if blinds and blinds.big else answer.unit("chips")(abs(in_chips))
    return f" In chips alone it would be a {answer.verb if in_chips > 0 else 'fold'}, by {size}."


def _seat_notes(answer: Answer) -> list[str]:
    now, reads = answer.asked.now, answer.reads
    notes = [table_picture.FOLDED if seat in now.betting.folded else "" for seat in range(now.spot.seats)]
    for seat in now.betting.live if reads else ():
        assert reads
        if seat == now.hero:
            notes[seat] = HAND_NAMES[answer.asked.hand]
        elif seat == now.opener or seat in now.shovers:
            notes[seat] = f"{'raised' if seat == now.opener else 'all-in'} {percent(reads.holds[seat].share, 0)}"
        elif not now.betting.behind(seat):
            notes[seat] = "all-in"
        else:
            notes[seat] = "folds" if len(now.shovers) > 1 else f"calls {percent(reads.calls[seat].share, 0)}"
    return notes


def _gamma(asked: Question, settings: AllInSettings) -> float:
    """As set, or else fitted to the hero's own stack as the utility fitter does."""
    if settings.gamma_by_hand:
        return settings.gamma
    if settings.view in ("hands", "sensitivity"):
        with suppress(InputError):
            sample = results.own_stack(asked.now.spot, asked.now.hero, None)
            return min(fit_utility(sample.stacks, sample.values).gamma, _HIGHEST_GAMMA)
    return 0
