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
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cluster import PATH, PATIENCE, Cluster, call, eventually
from hall import Hall
from ledger import Ledger, require

WRITERS_PER_RULESET = 2
ACTIONS_EACH_SIDE = 1000
HALLS = 2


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
    rulesets = ledger.get(cluster.http_port, "/v1/rulesets")["items"]
    url = f"http://127.0.0.1:{relay.server_port}"
    for seed, ruleset in enumerate(rulesets * WRITERS_PER_RULESET):
        flags = [f"--ruleset={ruleset['id']}", f"--seed={seed}", "--matches=1000", f"--url={url}"]
        command = [str(cluster.program), "simulate", *flags]
        bots = cluster.spawn("bots", command, MATCHBOOK_TOKEN=cluster.token)
        stack.callback(bots.wait)
        stack.callback(bots.terminate)
    return len(rulesets) * WRITERS_PER_RULESET


def start_halls(cluster: Cluster, stack: ExitStack) -> list[Hall]:
    """Closing `stack` lets each finish its tournament, and raises what went wrong in one."""
    halls = [Hall(cluster.http_port, cluster.token) for _ in range(HALLS)]
    pool, is_over = stack.enter_context(ThreadPoolExecutor(HALLS)), threading.Event()
    for hall in halls:
        stack.callback(pool.submit(hall.run, is_over).result)
    stack.callback(is_over.set)
    return halls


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


def audit(cluster: Cluster, ledger: Ledger, halls: list[Hall]) -> None:
    queued = "SELECT (SELECT count(*) FROM follow_ups) + (SELECT count(*) FROM search_queue)"
    eventually("the queues to drain", lambda: cluster.sql(queued) == ["0"])
    held = sum(len(hall.held) for hall in halls)
    opened = cluster.sql("SELECT count(*) FROM tournaments")
    require(opened == [str(held)], f"{held} tournaments were acknowledged, and {opened} stored")
    for hall in halls:
        hall.audit(cluster.sql)

    require(not ledger.refusals, f"refused: {ledger.refusals}")
    acknowledged = Counter(receipt["stream"] for receipt in ledger.receipts)
    rows = cluster.sql(
        "SELECT stream FROM events JOIN matches ON id = stream"
        " WHERE action IS NOT NULL AND seq > 1 AND tournament IS NULL"
    )
    stored = Counter(rows)
    require(
        stored == acknowledged, f"lost: {acknowledged - stored}; extra: {stored - acknowledged}"
    )
    receipts = cluster.folder / "receipts.json"
    receipts.write_text(
        json.dumps(ledger.receipts + [it for hall in halls for it in hall.receipts])
    )
    check = [str(cluster.program), "check", "--receipt", str(receipts)]
    checked = subprocess.run(check, check=False, env={"PATH": PATH, "DATABASE_URL": cluster.url})
    require(checked.returncode == 0, "`matchbook check` failed")


def drill(cluster: Cluster) -> None:
    ledger = Ledger(cluster.token)
    opening = {"ruleset": "pokemon-dp", "seats": [{"name": "Ash"}, {"name": "Gary"}]}
    match = f"/v1/matches/{ledger.post(cluster.http_port, '/v1/matches', opening)['id']}"
    with ExitStack() as load:
        writers, halls = start_load(cluster, ledger, load), start_halls(cluster, load)
        ledger.wait_for(ACTIONS_EACH_SIDE)
        seq = hear_across_nodes(cluster, ledger, match, seat=0, after=0)
        primary = eventually("the primary", lambda: cluster.member("leader"))
        cluster.kill(primary)
        print(f"Killed {primary.name} after {len(ledger.receipts)} actions by {writers} writers")
        ledger.wait_for(ACTIONS_EACH_SIDE)
        print(f"The primary is {eventually('a primary', lambda: cluster.member('leader')).name}")
        hear_across_nodes(cluster, ledger, match, seat=1, after=seq)
    print("Before and after, a stream on one node showed a write made on another")

    audit(cluster, ledger, halls)
    pause = max(b - a for a, b in zip(ledger.times, ledger.times[1:], strict=False))
    slowest = max((seconds for _, seconds in ledger.retries), default=0)
    statuses = dict(Counter(status for status, _ in ledger.retries))
    print(f"{len(ledger.receipts)} actions acknowledged, each stored once")
    writes, held = sum(hall.writes for hall in halls), sum(len(hall.held) for hall in halls)
    retried = sum(len(hall.ledger.retries) for hall in halls)
    print(f"{writes} writes in {held} tournaments, each with one effect, after {retried} retries")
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
