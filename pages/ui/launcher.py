"""The `chipworth` command."""

import os
import sys
from pathlib import Path

from streamlit.web import cli

DASHBOARD = Path(__file__).resolve().parents[2] / "dashboard.py"


def streamlit_arguments(flags: list[str]) -> list[str]:
    """Pass the flags on, and listen on this computer only unless the user names another address."""
    chosen = "STREAMLIT_SERVER_ADDRESS" in os.environ or any(flag.startswith("--server.address") for flag in flags)
    return ["run", str(DASHBOARD), *([] if chosen else ["--server.address=127.0.0.1"]), *flags]


def main() -> None:
    """Serve the dashboard."""
    cli.main(streamlit_arguments(sys.argv[1:]), prog_name="streamlit")


if __name__ == "__main__":
    main()
