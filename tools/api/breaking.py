#!/usr/bin/env python3
"""Lists the changes between two OpenAPI documents that could break a client of the older one.

It knows the parts of OpenAPI that Matchbook's document uses.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Breaks = Iterator[str]

LOWER_BOUNDS = ("minimum", "minItems", "minLength")
UPPER_BOUNDS = ("maximum", "maxItems", "maxLength")
ERROR_CODE = re.compile(r"^`(\w+)`:", re.MULTILINE)


def alternatives(schema: Json) -> list[Json]:
    """A value fits `if` or else must fit `else`, so that without a `then` the two are a union."""
    if "if" in schema and "then" not in schema:
        return [schema["if"], *(alternatives(schema["else"]) or [schema["else"]])]
    return schema.get("oneOf") or schema.get("anyOf") or []


def shapes(document: Json, schema: Json, name: str = "") -> dict[tuple[str, str], Json]:
    """Each shape that a value may have, by its JSON type and its name."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return shapes(document, document["components"]["schemas"][name], name)
    if members := alternatives(schema):
        return {key: it for member in members for key, it in shapes(document, member, name).items()}
    kinds = schema.get("type", "any")
    name = schema.get("title", name)
    return {(kind, name): schema for kind in ([kinds] if isinstance(kinds, str) else kinds)}


@dataclass
class Schemas:
    """Compares what is sent, which may only widen, or what is answered, which may only grow."""

    old: Json
    new: Json
    is_sent: bool
    # Whether names, formats and defaults must stay too, or only what is admitted.
    is_exact: bool = True
    seen: set[tuple[int, int, str]] = field(default_factory=set)

    def compare(self, at: str, old: Json, new: Json) -> Breaks:
        before, after = shapes(self.old, old), shapes(self.new, new)
        if not self.is_sent and ("any", "") not in before:
            for kind in sorted({kind for kind, _ in after} - {kind for kind, _ in before}):
                yield f"{at}: may now be {kind}"
        for (kind, name), shape in before.items():
            successor = after.get((kind, name))
            # A shape may be given a name, and become one of a union.
            if successor is None and not (name and self.is_exact):
                successor = next((it for key, it in after.items() if key[0] == kind), None)
            if successor is None:
                if self.is_sent or kind != "null":
                    yield f"{at}: can no longer be {name or kind}"
            elif kind != "null" and (pair := (id(shape), id(successor), kind)) not in self.seen:
                self.seen.add(pair)
                yield from self.values(name or at, shape, successor)
                yield from self.fields(name or at, shape, successor)

    def values(self, at: str, old: Json, new: Json) -> Breaks:
        for key in ("format", "pattern", "default") if self.is_exact else ("pattern",):
            if old.get(key) != new.get(key) and (key in old or key == "pattern" and self.is_sent):
                yield f"{at}: its {key} has changed"
        for key in ("allOf", "not", "then") if self.is_sent else ():
            if key in new and new[key] != old.get(key):
                yield f"{at}: has a new {key}"
        if "enum" in new and "enum" not in old and self.is_sent:
            yield f"{at}: now takes only some values"
        for value in old.get("enum", []):
            if value not in new.get("enum", [value]):
                yield f"{at}: can no longer be {value}"
        for key in LOWER_BOUNDS + UPPER_BOUNDS if self.is_sent else ():
            sign = 1 if key in LOWER_BOUNDS else -1
            if key in new and (key not in old or sign * new[key] > sign * old[key]):
                yield f"{at}: its {key} is tighter"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
                yield from self.compare(f"{at}[]", old[key], new[key])

    def fields(self, at: str, old: Json, new: Json) -> Breaks:
        for name, schema in old.get("properties", {}).items():
            if name in new.get("properties", {}) and name not in new.get("dependentSchemas", {}):
                yield from self.compare(f"{at}.{name}", schema, new["properties"][name])
            else:
                yield f"{at}.{name}: is gone"
        before, after = set(old.get("required", [])), set(new.get("required", []))
        if self.is_sent:
            yield from (f"{at}.{name}: is now required" for name in sorted(after - before))
        else:
            yield from (f"{at}.{name}: may now be missing" for name in sorted(before - after))


def narrowed_unions(document: Json) -> Breaks:
    """What stands beside a union's members must take nothing away from them."""
    widths = Schemas(document, document, is_sent=True, is_exact=False)
    for name, schema in document["components"]["schemas"].items():
        members = alternatives(schema)
        for member in members if "if" in schema else ():
            for part in shapes(document, member).values():
                yield from widths.fields(name, part, schema)
        for index, member in enumerate(members):
            earlier = [{"$ref": it.get("$ref")} for it in members[:index]]
            excluded = (alternatives(member["not"]) or [member["not"]]) if "not" in member else []
            if any(it not in earlier for it in excluded):
                yield f"{name}: a member excludes more than the earlier ones"


def operations(document: Json) -> dict[str, Json]:
    paths = document["paths"].items()
    return {f"{method.upper()} {path}": it for path, item in paths for method, it in item.items()}


def parameters(operation: Json) -> Json:
    """As the fields of one object."""
    named = {f"{it['in']}.{it['name']}": it for it in operation.get("parameters", [])}
    return {
        "properties": {name: it["schema"] for name, it in named.items()},
        "required": [name for name, it in named.items() if it.get("required")],
    }


def contents(at: str, old: Json, new: Json, schemas: Schemas) -> Breaks:
    for media, content in old.get("content", {}).items():
        if media in new.get("content", {}):
            yield from schemas.compare(at, content["schema"], new["content"][media]["schema"])
        else:
            yield f"{at}: can no longer be {media}"


def breaks(old: Json, new: Json) -> Breaks:
    sent, answered = Schemas(old, new, is_sent=True), Schemas(old, new, is_sent=False)
    for name in sorted(old["components"]["schemas"].keys() - new["components"]["schemas"].keys()):
        yield f"{name}: the name is gone"
    yield from narrowed_unions(new)
    current = operations(new)
    for at, before in operations(old).items():
        if (after := current.get(at)) is None:
            yield f"{at}: is gone"
            continue
        if before["operationId"] != after["operationId"]:
            yield f"{at}: its operationId has changed"
        if {} in before.get("security", [{}]) and {} not in after.get("security", [{}]):
            yield f"{at}: now needs a token"
        yield from sent.fields(at, parameters(before), parameters(after))
        if "requestBody" not in before and after.get("requestBody", {}).get("required"):
            yield f"{at}: now needs a body"
        yield from contents(at, before.get("requestBody", {}), after.get("requestBody", {}), sent)
        for status, response in before["responses"].items():
            if (successor := after["responses"].get(status)) is None:
                yield f"{at}: no longer answers {status}"
                continue
            yield from contents(f"{at} {status}", response, successor, answered)
            for code in ERROR_CODE.findall(response["description"]):
                if code not in ERROR_CODE.findall(successor["description"]):
                    yield f"{at} {status}: the code {code} is gone"


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit("usage: breaking.py OLD.json NEW.json")
    old, new = (json.loads(Path(path).read_bytes()) for path in sys.argv[1:])
    found = list(dict.fromkeys(breaks(old, new)))
    print("\n".join(found) or "No breaking change.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
