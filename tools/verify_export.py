#!/usr/bin/env python3
"""Checks a Matchbook export or case file: its chains, opened secrets and signatures.

It follows docs/proof.md and shares no code with Matchbook. It knows no game, so unlike
`matchbook verify` it takes the signer's word for the result.
"""

import argparse
import codecs
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

EVENT_START = re.compile(r'\{"seq":(\d+),"hash":"([0-9a-f]{64})"')
LAST_LINE = re.compile(r'(\{"result":.*),"signature":"([0-9a-f]{128})"\}')
CASE_FILE = re.compile(
    r'(?P<signed>(?P<page>.*)\n<script type="application/x-ndjson" id="export">\n'
    r"(?P<export>[^<]*)</script>\n)"
    r'<script type="application/json" id="seal">\{"matchbook_case_file":1,'
    r'"digest":"(?P<digest>[0-9a-f]{64})","signature":"(?P<signature>[0-9a-f]{128})"\}</script>\n'
    r"</body></html>",
    re.DOTALL,
)


@dataclass
class Section:
    header: dict[str, Any]
    events: list[dict[str, Any]]
    receipt: dict[str, Any]


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def check_signature(key: str, signature: str, message: str) -> None:
    try:
        public_key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        public_key.verify(bytes.fromhex(signature), message.encode())
    except InvalidSignature:
        raise ValueError(f"the signature over {message!r} is bad") from None


def hashed_parts(rest: str) -> dict[str, str]:
    """Cuts out each part as it stands, since writing it again could change its bytes."""
    parts = {}
    for name in ("body", "action", "secret"):
        if rest.startswith(label := f',"{name}":'):
            _, end = json.JSONDecoder().raw_decode(rest, len(label))
            parts[name], rest = rest[len(label) : end], rest[end:]
    require("body" in parts and rest == "}", "its line is malformed")
    return parts


def check_event(line: str, seq: int, previous: bytes) -> bytes:
    """Gives the event's hash."""
    start = EVENT_START.match(line)
    if start is None or start[1] != str(seq):
        raise ValueError("another line stands in its place")
    parts = hashed_parts(line[start.end() :])
    body = parts.pop("body")
    link = sha256(previous + body.encode())
    require(link.hexdigest() == start[2], "its hash does not follow from the events up to it")
    for name, opening in parts.items():
        commitment = json.loads(body).get(name, {}).get("commitment")
        require(sha256(opening.encode()).hexdigest() == commitment, f"its {name} does not match")
    return link.digest()


def check_section(first_line: str, lines: Iterator[str]) -> Section:
    header = json.loads(first_line)
    require(header["matchbook_export"] == 1, "this verifier reads only format 1")
    signed = sha256(f"{first_line}\n".encode())
    seq, link = 0, sha256(header["stream"].encode()).digest()
    events = []
    for line in lines:
        if ending := LAST_LINE.fullmatch(line):
            break
        seq += 1
        try:
            link = check_event(line, seq, link)
        except ValueError as error:
            raise ValueError(f"event {seq}: {error}") from None
        events.append(json.loads(line))
        signed.update(f"{line}\n".encode())
    else:
        raise ValueError("the signed head is missing")

    receipt = json.loads(line)["receipt"]
    head = f"{header['stream']} {seq} {link.hex()} {receipt['epoch']}"
    stated = "{stream} {seq} {hash} {epoch}".format(**receipt)
    require(stated == head, "the signed head is not that of these events")
    check_signature(receipt["key"], receipt["signature"], f"matchbook-receipt-1 {head}")
    signed.update(ending[1].encode())
    check_signature(receipt["key"], ending[2], f"matchbook-export-1 {signed.hexdigest()}")
    return Section(header, events, receipt)


def check_tournament(tournament: Section, matches: list[Section]) -> None:
    rounds, set_aside, recorded = {}, [], {}
    for data in (event["body"]["data"] for event in tournament.events):
        match data["type"]:
            case "round_paired":
                rounds[data["round"], data["pod"]] = data["pairings"]["tables"]
            case "round_removed":
                rounds.pop((data["round"], data["pod"]), None)
            case "table_set_aside":
                set_aside.append(data)
            case "match_recorded":
                recorded[data["match"]] = (data["seq"], data["hash"])
    tables = [table for key in sorted(rounds) for table in rounds[key]] + set_aside
    streams = [section.header["stream"] for section in matches]
    require(streams == [table["match"] for table in tables], "its matches are not those paired")
    for stream, section in zip(streams, matches, strict=True):
        heads = [(event["seq"], event["hash"]) for event in section.events]
        require(stream not in recorded or recorded[stream] in heads, f"{stream} is not as recorded")


def check_seal(case: re.Match[str], section: Section) -> None:
    key, digest = section.receipt["key"], sha256(case["signed"].encode()).hexdigest()
    require(section.header["kind"] == "match", "its export is not that of a match")
    require(digest == case["digest"], "what it shows is not what was signed")
    head = "{stream} {seq} {hash}".format(**section.receipt)
    check_signature(key, case["signature"], f"matchbook-case-file-1 {head} {digest}")
    fingerprint = sha256(bytes.fromhex(key)).digest()[:16].hex("-", 2)
    require(fingerprint in case["page"], "it is signed by another key than it shows")


def read_text(path: Path) -> str:
    data = path.read_bytes()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig")
    return text.replace("\r\n", "\n").replace("\r", "\n").strip(" \t\n\f")


def check_file(path: Path, key: str | None) -> None:
    text = read_text(path)
    if case := CASE_FILE.fullmatch(text):
        text = case["export"].replace("&lt;", "<").replace("&amp;", "&")
    require(not text.startswith("<"), "it is not sealed as a case file of format 1")
    lines = filter(None, (line.strip(" \t") for line in text.split("\n")))
    sections = [check_section(first_line, lines) for first_line in lines]
    require(sections, "the file is empty")
    if sections[0].header["kind"] == "tournament":
        check_tournament(sections[0], sections[1:])
    else:
        require(len(sections) == 1, "something stands after the signed head")
    if case:
        check_seal(case, sections[0])
    for section in sections:
        signer = section.receipt["key"]
        require(key is None or key.lower() == signer, f"it is signed by another key: {signer}")
    for section in sections:
        print("Intact: {stream}, events 1 to {seq}, signed by {key}".format(**section.receipt))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--key", help="require this signer")
    arguments = parser.parse_args()
    try:
        check_file(arguments.file, arguments.key)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    except (KeyError, TypeError) as error:
        sys.exit(f"error: this is not a Matchbook export ({error!r})")


if __name__ == "__main__":
    main()
