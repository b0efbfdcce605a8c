"""A client that retries through a failover, and remembers what it was told."""

import json
import time
import uuid
from typing import Any

from cluster import PATIENCE, call, eventually


class Ledger:
    """Sends requests as a careful client does, and keeps every action's receipt."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.receipts: list[dict[str, Any]] = []
        self.times: list[float] = []
        self.retries: list[tuple[int, float]] = []
        self.refusals: list[bytes] = []

    def send(
        self, port: int, method: str, path: str, body: bytes, token: str | None = None
    ) -> tuple[int, bytes]:
        bearer = f"Bearer {token or self.token}"
        headers = {"Authorization": bearer, "Idempotency-Key": str(uuid.uuid4())}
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
        elif path.endswith("/actions") and answer:
            self.receipts.append(json.loads(answer)["receipt"])
            self.times.append(time.monotonic())
        return status, answer

    def post(self, port: int, path: str, body: object, token: str | None = None) -> Any:  # noqa: ANN401
        answer = self.send(port, "POST", path, json.dumps(body).encode(), token)[1]
        require(not self.refusals, f"refused: {self.refusals}")
        return json.loads(answer or "{}")

    def get(self, port: int, path: str) -> Any:  # noqa: ANN401
        answer = self.send(port, "GET", path, b"")[1]
        require(not self.refusals, f"refused: {self.refusals}")
        return json.loads(answer)

    def wait_for(self, more: int) -> None:
        enough = len(self.receipts) + more
        eventually("the load", lambda: len(self.receipts) >= enough or bool(self.refusals))


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise SystemExit(complaint)
