"""The review as text that a browser tab can keep over a reload."""

import base64
import zlib

from core import InputError
from core.basics.limits import MAX_FILE_BYTES
from core.review.saved import SavedReview

from . import state
from .state import Work

MOST_HANDS = 1_000


def packed() -> str:
    """Empty for the example, and for a review that only a file can hold. Grades are kept once they stop coming."""
    work = state.existing()
    if not work or work.is_example or sum(len(each.hands) for each in work.histories.tournaments) > MOST_HANDS:
        return ""
    now = ([event.event.to_dict() for event in work.events], work.running or len(work.grades))
    if work.kept[0] != now:
        work.kept = (now, base64.b64encode(zlib.compress(work.saved().to_file())).decode())
    return work.kept[1]


def restore(text: str) -> None:
    """Unless the visitor has already brought another."""
    if text and (state.existing() is None or state.current().is_example):
        try:
            data = zlib.decompressobj().decompress(base64.b64decode(text), MAX_FILE_BYTES)
        except zlib.error:
            raise InputError("The review that this tab kept is damaged.") from None
        state.use(Work.opened(SavedReview.from_file(data)))
