"""Any tool's saved state in brief."""

from dataclasses import replace

from core.basics import checks
from core.basics.errors import located
from core.spots.lessons import Lesson
from core.spots.saved import Saved
from pages.ui.all_in import scene as all_in
from pages.ui.catalog import BY_NAME, settings_of
from pages.ui.designer import scene as designer
from pages.ui.drop import scene as drop
from pages.ui.equilibrium import scene as equilibrium
from pages.ui.hosting import work
from pages.ui.icm import scene as icm
from pages.ui.pools import scene as pools
from pages.ui.scenes import Facts, Scene
from pages.ui.short_stack import scene as short_stack
from pages.ui.utility import scene as utility

PAGES = {
    "icm_calculator": icm,
    "all_in": all_in,
    "push_fold": equilibrium,
    "equity_drop": drop,
    "bounty_pools": pools,
    "payout_designer": designer,
    "utility_fitter": utility,
    "short_stack": short_stack,
}
STEP_PAGES = (*PAGES, "trainer")


def scene(saved: Saved) -> Scene:
    """The question, with no answer in it."""
    found: Scene = PAGES[saved.page].scene(saved.spot, settings_of(saved))
    return found


def facts(saved: Saved) -> Facts:
    """The answer."""
    with work.heavy(when=work.is_large(saved.spot)):
        found: Facts = PAGES[saved.page].facts(saved.spot, settings_of(saved))
    return found


def compared(pinned: Saved | None, saved: Saved) -> Saved | None:
    """A as the page of `saved` sees it: on the same tab, and with only its spot if it was pinned on another page."""
    if pinned is None or saved.page not in PAGES:
        return None
    if pinned.page == saved.page:
        return replace(pinned, settings={**pinned.settings, "view": settings_of(saved).to_dict()["view"]})
    both_use_it = BY_NAME[pinned.page].uses_spot and BY_NAME[saved.page].uses_spot
    return replace(saved, spot=pinned.spot) if both_use_it else None


def checked(saved: Saved) -> Saved:
    """Refuse a page that cannot be a step, or settings that it does not have."""
    checks.choice(saved.page, "The page", STEP_PAGES)
    settings_of(saved)
    return saved


def checked_lesson(lesson: Lesson) -> Lesson:
    """The same for every step."""
    for number, step in enumerate(lesson.steps, start=1):
        with located(f"Step {number}"):
            for saved in filter(None, (step.saved, step.pinned)):
                checked(saved)
    return lesson
