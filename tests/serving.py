"""A real server and a real browser, for the browser tests and the redraw benchmark."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright

ROOT = Path(__file__).parents[1]
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", str(ROOT / "dashboard.py"), "--server.address=127.0.0.1")
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextlib.contextmanager
def serve(command: Sequence[str] = STREAMLIT_RUN, folder: Path = ROOT) -> Iterator[str]:
    """The address of a new server on a free loopback port."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = [f"--server.port={port}", "--server.headless=true", "--server.fileWatcherType=none"]
    server = subprocess.Popen([*command, *flags], cwd=folder, stdout=subprocess.DEVNULL)
    address = f"http://127.0.0.1:{port}"
    try:
        deadline = time.monotonic() + 60
        while not _answers(address):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The server did not start.")
            time.sleep(0.1)
        yield address
    finally:
        server.kill()
        server.wait()


def launch_browser(playwright: Playwright) -> Browser | None:
    """Chromium from `CHIPWORTH_BROWSER` or the PATH, else an installed Chrome or Edge, else Playwright's own."""
    path = os.environ.get("CHIPWORTH_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")
    if path:
        return playwright.chromium.launch(executable_path=path, args=_QUIET)
    for channel in ("chrome", "msedge", None):
        with contextlib.suppress(Error):
            return playwright.chromium.launch(channel=channel, args=_QUIET)
    return None


def _answers(address: str) -> bool:
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{address}/_stcore/health", timeout=2):
            return True
    except OSError:
        return False
