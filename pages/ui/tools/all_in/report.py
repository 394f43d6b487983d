"""The all-in page's question and verdict."""

import math
from contextlib import suppress
from dataclasses import dataclass

from core import InputError, Spot, fit_utility
from core.analysis.all_in.chances import Reads
from core.analysis.all_in.decision import MODELS, Decision, Game, decide, decide_as_typed, models_of
from core.analysis.utility.samples import own_stack
from core.basics.limits import DEEP_BIG_BLINDS
from core.basics.numbers import read_share
from core.cards.deck import HAND_NAMES
from core.spots.lessons import Question
from core.valuation.models import model_names
from pages.ui.reports import FOLDED, Answer, Figure, Prompt, bold, explain, number, percent, plain, table_picture
from services.jobs import Job

from ..common.solving import unit
from . import opponents
from .question import Asked, asked
from .settings import AllInSettings

HIGHEST_GAMMA = 0.99
_DEEP = (
    f"Only a push and a fold are compared. With over {DEEP_BIG_BLINDS} big blinds at stake, a small raise or a call "
    "often beats both."
)
_game, _decide, _own_stack = Job(Game.of), Job(decide), Job(own_stack)


@dataclass(frozen=True)
class Verdict:
    """`reads` is None when the equity is typed."""

    asked: Asked
    reads: Reads | None
    decision: Decision

    @property
    def verb(self) -> str:
        """What the hero does by going all-in."""
        return "push" if self.asked.now.is_push else "call"


def verdict(spot: Spot, settings: AllInSettings) -> Verdict:
    """Work the decision out."""
    question = asked(spot, settings)
    game = _game(question.now)
    if settings.typed_odds:
        equity = read_share(settings.equity, "The hero’s equity")
        calls = read_share(settings.call_chance, "The chance of a call") if question.now.is_push else 1.0
        return Verdict(question, None, decide_as_typed(game, question.villain, equity, calls))
    reads = opponents.reads(question.now, settings)
    decision = _decide(game, reads)
    if math.isnan(decision.gains("chips")[question.hand]):
        raise InputError(
            f"{HAND_NAMES[question.hand]} cannot be dealt against these ranges, which need the same cards."
        )
    return Verdict(question, reads, decision)


def chosen_model(spot: Spot, settings: AllInSettings) -> str:
    """The model that the last two tabs show."""
    return settings.model if settings.model in models_of(spot) else model_names(spot)[-1]


def gamma(spot: Spot, settings: AllInSettings) -> float:
    """As set, or else fitted to the hero's own stack as the utility fitter does."""
    if settings.gamma_by_hand:
        return settings.gamma
    with suppress(InputError):
        sample = _own_stack(spot, asked(spot, settings).now.hero, None)
        return min(fit_utility(sample.stacks, sample.values).gamma, HIGHEST_GAMMA)
    return 0


def ask(spot: Spot, settings: AllInSettings) -> Prompt:
    """The action so far, and the hero's hand."""
    question = asked(spot, settings)
    now = question.now
    hand = f"{settings.equity.strip('% ')}% equity" if settings.typed_odds else HAND_NAMES[question.hand]
    notes = {**dict.fromkeys(now.betting.folded, FOLDED), **dict.fromkeys(now.shovers, "all-in")}
    told = [f"{spot.names[seat]} {verb}." for seat, verb in zip(now.shovers, ("shoves", "calls"), strict=False)]
    if now.opener is not None:
        notes[now.opener], told = "raised", [f"{spot.names[now.opener]} raises.", *told]
    givens = f"{' '.join(told) or 'Nobody has entered.'} {spot.names[now.hero]} has {hand}."
    picture = table_picture(spot, {**notes, now.hero: hand}, (now.hero, question.villain))
    return Prompt(f"{'Push' if now.is_push else 'Call'} or fold?", givens, picture)


def answer(spot: Spot, settings: AllInSettings) -> Answer:
    """The verdict with its margin, and the table with everyone's range."""
    found = verdict(spot, settings)
    now, hand, verb, decision = found.asked.now, found.asked.hand, found.verb, found.decision
    model = decision.game.full_model
    (enter, fold), money = decision.values(model), unit(spot, model)
    gain, in_chips = (float(decision.gains(name)[hand]) for name in (model, "chips"))
    holding = f"With {HAND_NAMES[hand]}" if found.reads else f"With {plain(settings.equity.strip('% '))}% equity"
    best, other = (verb, "folding") if gain > 0 else ("fold", f"{verb}ing")
    margin = f"That is worth {bold(money(abs(gain)))} more than {other}" if gain else "The two are worth the same"
    lead = (
        f"{holding}, {bold(spot.names[now.hero])} {f'should **{best}**' if gain else f'may {verb} or fold'}. {margin}."
    )
    if (in_chips > 0) != (gain > 0):
        big = spot.blinds.big if spot.blinds else 0
        size = f"{number(abs(in_chips) / big)} bb" if big else unit(spot, "chips")(abs(in_chips))
        lead += f" In chips alone it would be a {verb if in_chips > 0 else 'fold'}, by {size}."
    figures = [
        Figure(verb.capitalize(), enter[hand], money, f"Valued by: {MODELS[model]}."),
        Figure("Fold", fold, money),
        Figure("Gain over folding", gain, money, signed=True),
    ]
    hands = decision.profitable(model) if found.reads else None
    return Answer(
        lead,
        figures if hands is None else [*figures, Figure("Hands that gain", hands.share)],
        table_picture(spot, _seat_notes(found), (now.hero, found.asked.villain)),
        caption="" if hands is None else f"Against {opponents.described(now, settings)}.",
        help=explain("Equilibrium"),
        warnings=[_DEEP] * now.is_deep,
        hands=hands,
        quiz=Question(str(ask(spot, settings)), (verb.capitalize(), "Fold"), int(gain < 0)) if gain else None,
    )


def _seat_notes(found: Verdict) -> dict[int, str]:
    now, reads = found.asked.now, found.reads
    notes = dict.fromkeys(now.betting.folded, FOLDED)
    for seat in now.betting.live if reads else ():
        assert reads
        if seat == now.hero:
            notes[seat] = HAND_NAMES[found.asked.hand]
        elif seat == now.opener or seat in now.shovers:
            notes[seat] = f"{'raised' if seat == now.opener else 'all-in'} {percent(reads.holds[seat].share, 0)}"
        elif not now.betting.behind(seat):
            notes[seat] = "all-in"
        else:
            notes[seat] = "folds" if len(now.shovers) > 1 else f"calls {percent(reads.calls[seat].share, 0)}"
    return notes
