"""etcd, three PostgreSQL servers under Patroni, three nodes and HAProxy, all on loopback."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from string import Template
from typing import Any, TypeVar

T = TypeVar("T")
PATIENCE = 180
PATH = f"{os.environ['PATH']}:/usr/sbin"
# PostgreSQL refuses to run as root.
DATABASE_USER = "postgres" if os.geteuid() == 0 else None


def call(
    port: int, method: str, path: str, body: bytes = b"", headers: dict[str, str] | None = None
) -> tuple[int, bytes]:
    """The status is 0 when there is no answer."""
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read()
    except (OSError, HTTPException):
        return 0, b""
    finally:
        connection.close()


def eventually(what: str, check: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (answer := check()):
        if time.monotonic() > deadline:
            raise SystemExit(f"gave up waiting for {what}")
        time.sleep(0.1)
    return answer


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        servers = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


def postgres_programs() -> Path:
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max(found, key=lambda path: float(path.parts[-3])).parent


@dataclass
class Member:
    name: str
    port: int
    api_port: int
    folder: Path
    patroni: subprocess.Popen[bytes]


class Cluster:
    """Whatever it starts is stopped when `stack` closes."""

    def __init__(self, program: Path, folder: Path, stack: ExitStack) -> None:
        self.program, self.folder, self.stack = program, folder, stack
        self.programs = postgres_programs()
        self.token, self.password = secrets.token_hex(16), secrets.token_hex(16)
        ports = iter(free_ports(13))
        self.http_port, self.database_port = next(ports), next(ports)
        self.node_ports = [next(ports) for _ in range(3)]
        self.url = f"postgres://postgres:{self.password}@127.0.0.1:{self.database_port}/postgres"

        etcd_port = self.start_etcd(next(ports), next(ports))
        self.members = [
            self.start_member(f"pg{n}", next(ports), next(ports), etcd_port) for n in (1, 2, 3)
        ]
        eventually("a synchronous standby", lambda: self.member("sync_standby"))
        eventually("a spare standby", lambda: self.member("replica"))
        self.start_haproxy()
        # Until it has checked them, HAProxy gives each member a turn.
        is_primary = "SELECT 1 WHERE NOT pg_is_in_recovery()"
        eventually("the primary", lambda: all(self.sql(is_primary) for _ in self.members))
        for port in self.node_ports:
            self.start_node(port)
        eventually("HAProxy", lambda: call(self.http_port, "GET", "/readyz")[0] == 200)

    def spawn(
        self, name: str, command: list[str], user: str | None = None, **env: str
    ) -> subprocess.Popen[bytes]:
        with open(self.folder / f"{name}.log", "ab") as log:
            process = subprocess.Popen(
                command,
                env={"PATH": PATH, **env},
                cwd=self.folder,
                user=user,
                group=user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.stack.callback(process.wait)
        self.stack.callback(process.terminate)
        return process

    def configure(self, template: str, path: Path, **values: object) -> str:
        text = Path(__file__).with_name(template).read_text()
        path.write_text(Template(text).substitute(values))
        return str(path)

    def start_etcd(self, port: int, peer_port: int) -> int:
        url, peer = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{peer_port}"
        flags = [f"--listen-client-urls={url}", f"--advertise-client-urls={url}"]
        flags += [f"--listen-peer-urls={peer}", f"--initial-advertise-peer-urls={peer}"]
        self.spawn("etcd", ["etcd", "--data-dir=etcd", f"--initial-cluster=default={peer}", *flags])
        eventually("etcd", lambda: call(port, "GET", "/health")[0] == 200)
        return port

    def start_member(self, name: str, port: int, api_port: int, etcd_port: int) -> Member:
        folder = self.folder / name
        folder.mkdir(mode=0o700)
        if DATABASE_USER:
            shutil.chown(folder, DATABASE_USER)
        config = self.configure(
            "patroni.yml",
            folder / "patroni.yml",
            name=name,
            port=port,
            api_port=api_port,
            etcd_port=etcd_port,
            folder=folder,
            programs=self.programs,
            password=self.password,
        )
        patroni = self.spawn(name, ["patroni", config], DATABASE_USER, HOME=str(folder))
        return Member(name, port, api_port, folder, patroni)

    def start_haproxy(self) -> None:
        nodes = [f"    server node{port} 127.0.0.1:{port}" for port in self.node_ports]
        members = [
            f"    server {member.name} 127.0.0.1:{member.port} port {member.api_port}"
            for member in self.members
        ]
        config = self.configure(
            "haproxy.cfg",
            self.folder / "haproxy.cfg",
            http_port=self.http_port,
            database_port=self.database_port,
            nodes="\n".join(nodes),
            members="\n".join(members),
        )
        self.spawn("haproxy", ["haproxy", "-db", "-f", config])

    def start_node(self, port: int) -> None:
        serve = [str(self.program), "serve", f"--listen=127.0.0.1:{port}", "--data-dir=keys"]
        self.spawn(f"node{port}", serve, DATABASE_URL=self.url, MATCHBOOK_ADMIN_TOKEN=self.token)
        eventually("a node", lambda: call(port, "GET", "/readyz")[0] == 200)

    def member(self, role: str) -> Member | None:
        """The running member that has this role in Patroni's eyes."""
        running = {it.name: it for it in self.members if it.patroni.poll() is None}
        status, body = call(next(iter(running.values())).api_port, "GET", "/cluster")
        listed: list[dict[str, Any]] = json.loads(body)["members"] if status == 200 else []
        for it in listed:
            if it["role"] == role and it.get("state") in ("running", "streaming"):
                return running.get(it["name"])
        return None

    def sql(self, query: str) -> list[str]:
        """The rows, or none if the query fails."""
        psql = [str(self.programs / "psql"), "-XAtc", query, self.url]
        return subprocess.run(psql, check=False, capture_output=True, text=True).stdout.splitlines()

    def kill(self, member: Member) -> None:
        """As if its machine had died: `kill -9` of Patroni and of every PostgreSQL process."""
        postmaster = (member.folder / "data/postmaster.pid").read_text().split()[0]
        children = Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split()
        member.patroni.kill()
        for pid in [postmaster, *children]:
            with suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)
        member.patroni.wait()
