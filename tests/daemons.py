"""A real Redis and a real nginx, on loopback."""

import contextlib
import os
import shutil

import pytest
from serving import ROOT, free_port, running


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed.")
    return found


def redis_server(folder, port=None):
    port = port or free_port()
    return running([program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""], port, folder)


def redis_url(server):
    return f"redis://127.0.0.1:{server.port}/0"


@contextlib.contextmanager
def nginx(folder, replicas):
    """The shipped configuration with only its ports changed, and a header that names the replica."""
    site, port = (ROOT / "deploy" / "nginx.conf").read_text(), free_port()
    changes = {
        "listen 80;": f"listen 127.0.0.1:{port}; add_header X-Replica $upstream_addr;",
        **{f"127.0.0.1:{8501 + n} ": f"127.0.0.1:{replica.port} " for n, replica in enumerate(replicas)},
    }
    for old, new in changes.items():
        assert site.count(old) == 1
        site = site.replace(old, new)
    paths = "".join(
        f"{kind}_temp_path {folder / kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    settings = f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/log; events {{}}"
    (folder / "nginx.conf").write_text(f"{settings} http {{ {paths}\n{site} }}")
    with running(
        [program("nginx"), "-e", str(folder / "log"), "-c", str(folder / "nginx.conf")], port, folder
    ) as proxy:
        yield proxy
