"""Two things that Streamlit's server has no setting for. Both rest on the pinned version, and have browser tests."""

import gc
import threading
import time
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import streamlit as st
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

_KEPT_SHARE, _LOOKS = 0.75, 10  # of `server.disconnectedSessionTTL`, after which a session can no longer be reached
_connected_at: dict[str, float] = {}
_lock = threading.Lock()


def serve_socket(name: str, endpoint: Callable[[WebSocket], Awaitable[None]]) -> str:
    """Add a WebSocket to the running server, and return its path from any page.

    `st.App` can add routes, but a server started that way opens no browser and cannot listen on a Unix socket.
    """
    client: Any = Runtime.instance().get_client(_session())
    if socket := getattr(client, "_websocket", None):
        path = "/".join(filter(None, (st.get_option("server.baseUrlPath").strip("/"), "_stcore", name)))
        with _lock:
            if not any(getattr(route, "endpoint", None) is endpoint for route in socket.app.routes):
                socket.app.routes.insert(0, WebSocketRoute(f"/{path}", endpoint))
    return f"_stcore/{name}"


def expire_when_closed() -> None:
    """Free this session soon after its tab has gone. Streamlit does so only when some other tab disconnects."""
    if type(runtime := Runtime.instance()) is Runtime:  # `AppTest` has none of its own
        with _lock:
            _connected_at[_session()] = time.monotonic()
            _start_sweeping(runtime)


@cache
def _start_sweeping(runtime: Runtime) -> None:
    seconds = _KEPT_SHARE * st.get_option("server.disconnectedSessionTTL")
    threading.Thread(target=_sweep, args=(runtime, seconds), daemon=True).start()


def _sweep(runtime: Runtime, seconds: float) -> None:
    while True:
        time.sleep(max(seconds / _LOOKS, 0.1))
        with _lock:
            before = len(_connected_at)
            for session, when in [*_connected_at.items()]:
                if runtime.is_active_session(session):
                    _connected_at[session] = time.monotonic()
                elif time.monotonic() - when > seconds:
                    del _connected_at[session]
                    runtime.clear_user_info_for_session(session)  # the one way to close it from another thread
            closed = before > len(_connected_at)
        if closed:  # a session is full of cycles, and an idle server never collects them
            time.sleep(1)
            gc.collect()


def _session() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""
