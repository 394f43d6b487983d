"""The pages. A page's name is its file name and its URL path, and never changes."""

from dataclasses import dataclass
from pathlib import Path

from .settings import IcmSettings, Settings


@dataclass(frozen=True)
class Tool:
    """A page, and the question it answers."""

    name: str
    title: str
    icon: str
    question: str
    answer: str = ""
    settings: type[Settings] = Settings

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
)
BY_NAME = {tool.name: tool for tool in (HOME, *TOOLS)}
