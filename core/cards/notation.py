"""Range text, to and from a weight for each of the 1,326 combos."""

import re
from itertools import groupby

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats, Ints
from ..basics.errors import InputError
from ..basics.figures import quoted
from ..basics.limits import MAX_RANGE_LENGTH
from .deck import COMBO_INDEX, COMBO_NAMES, COMBOS, HAND_INDEX, HAND_NAMES, HAND_OF_COMBO, HANDS, RANKS
from .strength import top_hands

_TOKEN = re.compile(r"\[[^\[\]]{0,20}\]|[^\s,;\[\]]+|[\[\]]")
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e-[0-9]{1,3})?"
_HAND = re.compile(f"([{RANKS}])([{RANKS}X])([SO]?)")
_PAIRS = [rank * 2 for rank in RANKS[::-1]]
# Each list runs from the best hand down, so that a plus can stand for its start.
_LADDERS = [_PAIRS] + [
    [RANKS[top] + kicker + kind for kicker in RANKS[:top][::-1]] for kind in "so" for top in range(12, 0, -1)
]


def read_range(text: str) -> Floats:
    """Where a hand is named twice, the later weight holds."""
    text = checks.text(text, "The range", longest=MAX_RANGE_LENGTH)
    weights, block = np.zeros(COMBOS), ""
    for token in _TOKEN.findall(re.sub(r" ?([-–:]) ?", lambda match: match[1].replace("–", "-"), text)):
        if token.startswith(("[", "]")):
            block = _block_after(token, block)
            continue
        hands, colon, weight = token.partition(":")
        weights[_combos(hands, token)] = _weight(weight if colon else f"{block or 100}%", token)
    if block:
        raise InputError(f"“[{block}]” in the range is never closed. Add “[/{block}]” after its hands.")
    return weights


def write_range(weights: Floats) -> str:
    """Compact text. It never uses a percentage, or a plus that tools read differently."""
    lowest, highest = np.ones(HANDS), np.zeros(HANDS)
    np.minimum.at(lowest, HAND_OF_COMBO, weights)
    np.maximum.at(highest, HAND_OF_COMBO, weights)
    whole = np.where(lowest == highest, highest, 0)
    if whole[0] and (whole == whole[0]).all():
        return _weighted("any", whole[0])
    tokens, weight_of = [], dict(zip(HAND_NAMES, whole.tolist(), strict=True))
    for ladder in _LADDERS:
        for weight, hands in groupby(ladder, key=weight_of.__getitem__):
            best, *rest = hands
            run = best if not rest else f"{rest[-1]}+" if best == ladder[0] else f"{best}-{rest[-1]}"
            tokens += [_weighted(run, weight)] if weight else []
    singles = np.flatnonzero((weights > 0) & (lowest != highest)[HAND_OF_COMBO])[::-1]
    return ", ".join([*tokens, *(_weighted(COMBO_NAMES[combo], weights[combo]) for combo in singles)])


def _weighted(hands: str, weight: float) -> str:
    return hands if weight == 1 else f"{hands}:{weight:.10g}"


def _block_after(token: str, block: str) -> str:
    """The percentage in force after `[50]` or `[/50]`."""
    inside = token[1:-1].strip()
    if block and inside in ("/", f"/{block}"):
        return ""
    if not block and re.fullmatch(_NUMBER, inside):
        _weight(f"{inside}%", token)
        return inside
    raise InputError(f"{quoted(token)} in the range is out of place. Write a weight like [50]QQ, JJ[/50].")


def _weight(text: str, token: str) -> float:
    if re.fullmatch(f"{_NUMBER}%?", text) and (weight := float(text.rstrip("%")) / (100 if "%" in text else 1)) <= 1:
        return weight
    raise InputError(f"{quoted(token)} in the range has a weight that is not from 0 to 1. Write it like AKs:0.5.")


def _combos(hands: str, token: str) -> Ints:
    if hands.lower() in ("any", "random"):
        return np.arange(COMBOS)
    if re.fullmatch(f"{_NUMBER}%", hands) and float(hands[:-1]) <= 100:
        return np.flatnonzero(top_hands(float(hands[:-1]) / 100)[HAND_OF_COMBO])
    text = hands.upper().replace("10", "T")
    if (cards := text[:1] + text[1:2].lower() + text[2:3] + text[3:].lower()) in COMBO_INDEX:
        return np.array([COMBO_INDEX[cards]])
    if not (names := _hand_names(text)):
        raise InputError(
            f"{quoted(token)} in the range is not a hand. Write hands like 22+, AJo+, A5s-A2s, AhKh or 15%."
        )
    chosen = np.zeros(HANDS, bool)
    chosen[[HAND_INDEX[name] for name in names]] = True
    return np.flatnonzero(chosen[HAND_OF_COMBO])


def _hand_names(text: str) -> list[str]:
    """The hands of `AK`, `AJO+`, `TX+` or `T9S-65S`, or none if it is not one of those forms."""
    plus = text.endswith("+")
    ends = [_HAND.fullmatch(end) for end in text.removesuffix("+").split("-")]
    matched = [end for end in ends if end]
    if len(matched) != len(ends) or len(ends) + plus > 2 or len({end[3] for end in matched}) != 1:
        return []
    kind = matched[0][3].lower()
    if "X" in text:
        top = RANKS.index(matched[0][1])
        ranks = [(high, low) for high in range(top, 13 if plus else top + 1) for low in range(high) if len(ends) == 1]
    else:
        spans = sorted(sorted((RANKS.index(end[1]), RANKS.index(end[2])), reverse=True) for end in matched)
        (high, low), (last_high, last_low) = spans[0], spans[-1]
        if plus:
            last_high, last_low = (12, 12) if high == low else (high, high - 1)
        same_top = high == last_high and (high == low) == (last_high == last_low)
        if (not same_top and high - low != last_high - last_low) or (high == low and kind):
            return []
        ranks = [(high + step * (not same_top), low + step) for step in range(last_low - low + 1)]
    return [RANKS[high] + RANKS[low] + each for high, low in ranks for each in ([""] if high == low else kind or "so")]
