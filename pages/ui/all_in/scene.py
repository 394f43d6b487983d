"""The all-in page in brief."""

from core import Spot
from core.cards.deck import HAND_NAMES
from pages.ui import table_picture
from pages.ui.scenes import Facts, Scene, amount, pick_one, share
from pages.ui.settings import AllInSettings

from . import question, verdict


def scene(spot: Spot, settings: AllInSettings) -> Scene:
    """The action so far, and the hero's hand."""
    asked = question.asked(spot, settings)
    now = asked.now
    hand = f"{settings.equity.strip('% ')}% equity" if settings.typed_odds else HAND_NAMES[asked.hand]
    notes = {**dict.fromkeys(now.betting.folded, table_picture.FOLDED), **dict.fromkeys(now.shovers, "all-in")}
    told = [f"{spot.names[seat]} {verb}." for seat, verb in zip(now.shovers, ("shoves", "calls"), strict=False)]
    if now.opener is not None:
        notes[now.opener], told = "raised", [f"{spot.names[now.opener]} raises.", *told]
    verb = "Push" if now.is_push else "Call"
    text = f"{' '.join(told) or 'Nobody has entered.'} {spot.names[now.hero]} has {hand}. {verb} or fold?"
    return Scene(text, spot, {**notes, now.hero: hand}, (now.hero, asked.villain))


def facts(spot: Spot, settings: AllInSettings) -> Facts:
    """The two choices' values, and the hands that gain."""
    answer = verdict.answer(question.asked(spot, settings), settings)
    model, hand, verb = answer.game.full_model, answer.asked.hand, answer.verb.capitalize()
    (enter, fold), gain, unit = answer.decision.values(model), answer.gain, answer.unit(model)
    hands = answer.decision.profitable(model) if answer.reads else None
    figures = {
        verb: amount(enter[hand], unit),
        "Fold": amount(fold, unit),
        "Gain over folding": amount(gain, unit, signed=True),
    }
    if model != "chips":
        figures["Gain in chips"] = amount(answer.decision.gains("chips")[hand], answer.unit("chips"), signed=True)
    if hands is not None:
        figures["Hands that gain"] = share(hands.share)
    return Facts(figures, hands, pick_one(scene(spot, settings).question, (verb, "Fold"), gain < 0) if gain else None)
