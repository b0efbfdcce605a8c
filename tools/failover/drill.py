#!/usr/bin/env python3
"""Kills the primary of a Patroni cluster under load, and checks that nothing acknowledged is lost.

Needs Debian's postgresql, patroni, python3-etcd, etcd-server and haproxy.
"""

import argparse
import json
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import uuid
from collections import Counter
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from cluster import PATH, PATIENCE, Cluster, call, eventually

WRITERS_PER_RULESET = 2
ACTIONS_EACH_SIDE = 1000


class Ledger:
    """Sends requests as a careful client does, and keeps every action's receipt."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.receipts: list[dict[str, Any]] = []
        self.times: list[float] = []
        self.retries: list[tuple[int, float]] = []
        self.refusals: list[bytes] = []

    def send(self, port: int, method: str, path: str, body: bytes) -> tuple[int, bytes]:
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": str(uuid.uuid4())}
        deadline = time.monotonic() + PATIENCE
        while True:
            started = time.monotonic()
            status, answer = call(port, method, path, body, headers)
            if status not in (0, 503) or started > deadline:
                break
            self.retries.append((status, time.monotonic() - started))
            time.sleep(0.25)
        if not 200 <= status < 300:
            self.refusals.append(b"%d %s" % (status, answer))
        elif path.endswith("/actions"):
            self.receipts.append(json.loads(answer)["receipt"])
            self.times.append(time.monotonic())
        return status, answer

    def post(self, port: int, path: str, body: object) -> Any:  # noqa: ANN401
        answer = self.send(port, "POST", path, json.dumps(body).encode())[1]
        require(not self.refusals, f"refused: {self.refusals}")
        return json.loads(answer)

    def wait_for_more(self) -> None:
        enough = len(self.receipts) + ACTIONS_EACH_SIDE
        eventually("the load", lambda: len(self.receipts) >= enough or bool(self.refusals))


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise SystemExit(complaint)


def start_load(cluster: Cluster, ledger: Ledger, stack: ExitStack) -> int:
    """Bots of every ruleset play through a relay, which hands their requests to the ledger."""

    class Relay(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            length = int(self.headers.get("Content-Length", 0))
            if len(body := self.rfile.read(length)) < length:
                return
            status, answer = ledger.send(cluster.http_port, self.command, self.path, body)
            self.send_response_only(status)
            self.send_header("Content-Length", str(len(answer)))
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(answer)

        do_GET = do_POST

    class Server(ThreadingHTTPServer):
        # Closing then waits for the requests in hand, so that the ledger is complete.
        daemon_threads = False
        request_queue_size = 64

        def handle_error(self, *_: object) -> None:
            """A bot that has been stopped does not take its answer."""

    relay = stack.enter_context(Server(("127.0.0.1", 0), Relay))
    threading.Thread(target=relay.serve_forever).start()
    stack.callback(relay.shutdown)
    rulesets = json.loads(ledger.send(cluster.http_port, "GET", "/v1/rulesets", b"")[1])["items"]
    url = f"http://127.0.0.1:{relay.server_port}"
    for seed, ruleset in enumerate(rulesets * WRITERS_PER_RULESET):
        flags = [f"--ruleset={ruleset['id']}", f"--seed={seed}", "--matches=1000", f"--url={url}"]
        command = [str(cluster.program), "simulate", *flags]
        bots = cluster.spawn("bots", command, MATCHBOOK_TOKEN=cluster.token)
        stack.callback(bots.wait)
        stack.callback(bots.terminate)
    return len(rulesets) * WRITERS_PER_RULESET


def hear_across_nodes(cluster: Cluster, ledger: Ledger, match: str, seat: int, after: int) -> int:
    """Follows a match on one node, writes on another, and gives the position reached."""
    reader, writer = cluster.node_ports[:2]
    eventually("the reader's node", lambda: call(reader, "GET", "/readyz")[0] == 200)
    with closing(HTTPConnection("127.0.0.1", reader, timeout=PATIENCE)) as connection:
        headers = {"Authorization": f"Bearer {cluster.token}", "Last-Event-ID": str(after)}
        connection.request("GET", f"{match}/stream", headers=headers)
        stream = connection.getresponse()
        action = {"type": "draw_hand", "seat": seat}
        seq: int = ledger.post(writer, f"{match}/actions", {"actions": [action]})["seq"]
        deadline, heard = time.monotonic() + PATIENCE, []
        while seq not in heard and time.monotonic() < deadline and (line := stream.readline()):
            if line.startswith(b"id: "):
                heard.append(int(line[4:]))
    require(heard == list(range(after + 1, seq + 1)), f"the stream gave {heard}, up to {seq}")
    return seq


def audit(cluster: Cluster, ledger: Ledger) -> None:
    require(not ledger.refusals, f"refused: {ledger.refusals}")
    acknowledged = Counter(receipt["stream"] for receipt in ledger.receipts)
    rows = cluster.sql("SELECT stream FROM events WHERE action IS NOT NULL AND seq > 1")
    stored = Counter(rows)
    require(
        stored == acknowledged, f"lost: {acknowledged - stored}; extra: {stored - acknowledged}"
    )
    receipts = cluster.folder / "receipts.json"
    receipts.write_text(json.dumps(ledger.receipts))
    check = [str(cluster.program), "check", "--receipt", str(receipts)]
    checked = subprocess.run(check, check=False, env={"PATH": PATH, "DATABASE_URL": cluster.url})
    require(checked.returncode == 0, "`matchbook check` failed")


def drill(cluster: Cluster) -> None:
    ledger = Ledger(cluster.token)
    opening = {"ruleset": "pokemon-dp", "seats": [{"name": "Ash"}, {"name": "Gary"}]}
    match = f"/v1/matches/{ledger.post(cluster.http_port, '/v1/matches', opening)['id']}"
    with ExitStack() as load:
        writers = start_load(cluster, ledger, load)
        ledger.wait_for_more()
        seq = hear_across_nodes(cluster, ledger, match, seat=0, after=0)
        primary = eventually("the primary", lambda: cluster.member("leader"))
        cluster.kill(primary)
        print(f"Killed {primary.name} after {len(ledger.receipts)} actions by {writers} writers")
        ledger.wait_for_more()
        print(f"The primary is {eventually('a primary', lambda: cluster.member('leader')).name}")
        hear_across_nodes(cluster, ledger, match, seat=1, after=seq)
    print("Before and after, a stream on one node showed a write made on another")

    audit(cluster, ledger)
    pause = max(b - a for a, b in zip(ledger.times, ledger.times[1:], strict=False))
    slowest = max((seconds for _, seconds in ledger.retries), default=0)
    statuses = dict(Counter(status for status, _ in ledger.retries))
    print(f"{len(ledger.receipts)} actions acknowledged, each stored once")
    print(f"Writes paused for {pause:.1f} s. Retried: {statuses}, the slowest in {slowest:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the path of `matchbook`")
    program = parser.parse_args().program.resolve()
    for needed in (str(program), "etcd", "patroni", "haproxy"):
        require(shutil.which(needed, path=PATH) is not None, f"cannot find {needed}")
    folder = Path(tempfile.mkdtemp(prefix="matchbook-failover-"))
    folder.chmod(0o711)
    print(f"Logs are in {folder}, which is kept if the drill fails", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        drill(Cluster(program, folder, stack))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
