"""The `chipworth` and `chipworth-worker` commands."""

import os
import runpy
import sys
from pathlib import Path

DASHBOARD = Path(__file__).resolve().parents[2] / "dashboard.py"


def streamlit_arguments(flags: list[str]) -> list[str]:
    """Pass the flags on, and listen on this computer only unless the user names another address."""
    chosen = "STREAMLIT_SERVER_ADDRESS" in os.environ or any(flag.startswith("--server.address") for flag in flags)
    return ["run", str(DASHBOARD), *([] if chosen else ["--server.address=127.0.0.1"]), *flags]


def main() -> None:
    """Serve the dashboard."""
    from streamlit.web import cli  # which a worker has no use for

    cli.main(streamlit_arguments(sys.argv[1:]), prog_name="streamlit")


def work() -> None:
    """Take jobs from the queue in Redis."""
    sys.path.insert(0, str(DASHBOARD.parent))  # as Streamlit does for the dashboard
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    runpy.run_module("services.jobs.queue_worker", run_name="__main__")


if __name__ == "__main__":
    main()
