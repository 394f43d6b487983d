"""The pages. A page's name is its file name and its URL path, and never changes."""

from dataclasses import dataclass
from pathlib import Path

from core.basics import checks
from core.spots.saved import Saved
from pages.ui.settings import (
    AllInSettings,
    BountyPoolsSettings,
    EquityDropSettings,
    IcmSettings,
    LessonSettings,
    PayoutSettings,
    PushFoldSettings,
    Settings,
    ShortStackSettings,
    TrainerSettings,
    UtilitySettings,
)


@dataclass(frozen=True)
class Tool:
    """A page, and the question it answers."""

    name: str
    title: str
    icon: str
    question: str
    answer: str = ""
    settings: type[Settings] = Settings
    example: str = ""  # a preset, where the opening one would show nothing
    uses_spot: bool = True

    @property
    def path(self) -> Path:
        """The page's script."""
        return Path(__file__).parents[1] / f"{self.name}.py"


HOME = Tool("home", "Chipworth", ":material/home:", "What are your chips worth?")
TOOLS = (
    Tool(
        "icm_calculator",
        "ICM calculator",
        ":material/calculate:",
        "What is each stack worth, and who can pressure whom?",
        "Exact values for 2 to 100,000 players, with finishing places, risk premiums and deals.",
        IcmSettings,
    ),
    Tool(
        "all_in",
        "All-in",
        ":material/playing_cards:",
        "Should I push, call or fold?",
        "Real cards against solved ranges or your own: the verdict, its tree, and how far your read can be off.",
        AllInSettings,
    ),
    Tool(
        "push_fold",
        "Push/fold",
        ":material/grid_on:",
        "What should every seat shove and call with?",
        "The equilibrium for the whole table in chips, ICM and with bounties, with ranges you can lock and charts "
        "to print.",
        PushFoldSettings,
        "Short stacks with bounties",
    ),
    Tool(
        "equity_drop",
        "Equity drop",
        ":material/target:",
        "How much lighter can I call for a bounty?",
        "The equity a call needs, step by step from pot odds to bounties, in every knockout format.",
        EquityDropSettings,
        "Progressive knockout final table",
    ),
    Tool(
        "bounty_pools",
        "Bounty pools",
        ":material/savings:",
        "How much bounty money is still out there?",
        "The pool and the average bounty at each stage, with their limits and simulated ranges.",
        BountyPoolsSettings,
        uses_spot=False,
    ),
    Tool(
        "payout_designer",
        "Payout designer",
        ":material/stairs:",
        "Registration has closed. What does each place pay?",
        "A tiered, rounded ladder that totals the pool exactly, ready to print, with the pressure it creates.",
        PayoutSettings,
        uses_spot=False,
    ),
    Tool(
        "utility_fitter",
        "Utility fitter",
        ":material/show_chart:",
        "How risk-averse does this tournament make me?",
        "One number, γ, fitted to exact ICM, with what it means for a bet and where it misleads.",
        UtilitySettings,
    ),
    Tool(
        "short_stack",
        "Short stack",
        ":material/toll:",
        "Why does the shortest stack win in a cash game?",
        "The equity it gets for free when deep stacks bet each other out, and the rake that takes it away.",
        ShortStackSettings,
        uses_spot=False,
    ),
)
SPOT_TOOLS = tuple(tool for tool in TOOLS if tool.uses_spot)
LESSONS = Tool(
    "lessons",
    "Lessons",
    ":material/school:",
    "Where do I start?",
    "Eight short lessons to step through, and an editor for your own.",
    LessonSettings,
)
TRAINER = Tool(
    "trainer",
    "Trainer",
    ":material/fitness_center:",
    "Where are my leaks?",
    "Push, call and risk-premium drills, scored by what each mistake costs.",
    TrainerSettings,
    uses_spot=False,
)
CLASSROOM = Tool(
    "classroom",
    "Classroom",
    ":material/groups:",
    "How do I show a whole class?",
    "Students follow your screen on their phones, and answer your questions. No accounts.",
)
TEACHING = (LESSONS, TRAINER, CLASSROOM)
BY_NAME = {tool.name: tool for tool in (HOME, *TOOLS, *TEACHING)}
MENU = {
    "": ("home", "icm_calculator", "all_in", "push_fold"),
    "Bounties": ("equity_drop", "bounty_pools"),
    "More tools": ("payout_designer", "utility_fitter", "short_stack"),
    "Learn and teach": tuple(tool.name for tool in TEACHING),
}


def settings_of(saved: Saved) -> Settings:
    """The settings in a link or a file, checked against its page."""
    kind = BY_NAME[checks.choice(saved.page, "The page", BY_NAME)].settings if saved.page else Settings
    return kind.from_dict(saved.settings)
