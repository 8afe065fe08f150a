"""nginx and PgBouncer, set up as docs/deployment.md says for more than one machine."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.processes import Service, free_port, is_listening

PGBOUNCER = """
[databases]
postgres = host=127.0.0.1 port={database_port}

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = {folder}/users.txt
pool_mode = transaction
default_pool_size = 10
max_client_conn = 1000
"""
NGINX = """
daemon off;
pid {folder}/nginx.pid;
worker_rlimit_nofile 8192;
events {{ worker_connections 8192; }}
http {{
    access_log off;
    {temporary_folders}
    upstream mockterm {{
        {servers}
        keepalive 32;
    }}
    server {{
        listen 127.0.0.1:{port};
        client_max_body_size 25m;
        location / {{
            proxy_pass http://mockterm;
            proxy_http_version 1.1;
            proxy_connect_timeout 2s;
            proxy_set_header Connection "";
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-Proto $scheme;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
    }}
}}
"""


@contextmanager
def pgbouncer(database_url: str) -> Iterator[Service]:
    """Its pool is smaller than the site's number of connections, so they really are shared."""
    port = free_port()
    with _own_folder() as folder:
        settings = PGBOUNCER.format(database_port=urlsplit(database_url).port, port=port, folder=folder)
        (folder / "pgbouncer.ini").write_text(settings)
        (folder / "users.txt").write_text('"mockterm" ""\n')
        url = f"postgres://mockterm@127.0.0.1:{port}/postgres?disable_server_side_cursors=True"
        with _service("pgbouncer", [folder / "pgbouncer.ini"], port, url) as service:
            yield service


@contextmanager
def nginx(port: int, web_ports: Sequence[int]) -> Iterator[Service]:
    with _own_folder() as folder:
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        settings = NGINX.format(
            folder=folder,
            port=port,
            temporary_folders=" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
            servers=" ".join(f"server 127.0.0.1:{each};" for each in web_ports),
        )
        (folder / "nginx.conf").write_text(settings)
        with _service("nginx", ["-e", folder / "error.log", "-c", folder / "nginx.conf"], port) as service:
            yield service


def _service(name: str, arguments: list[object], port: int, url: str = "") -> Service:
    program = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if program is None:
        raise SystemExit(f"Install {name} (on Debian: apt install {name}).")
    quietly = {"user": _user(), "cwd": "/", "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return Service([program, *arguments], url=url, is_ready=lambda: is_listening(port), **quietly)


@contextmanager
def _own_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        if user := _user():
            shutil.chown(folder, user)
        yield Path(folder)


def _user() -> str | None:
    """PgBouncer refuses to run as root."""
    return "nobody" if os.geteuid() == 0 else None
