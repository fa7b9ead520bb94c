"""A client decodes the replies and events of a later release, which may have new fields and values."""

import msgspec
import pytest

from workreg_contracts import errors, events, operations

MESSAGES = {op.reply for op in operations.ALL} | set(events.EVENTS.values()) | {errors.ErrorReply}
LATER = "from-a-later-release"
FIXED_BY_CLOUDEVENTS = {"specversion", "datacontenttype"}


def from_a_later_release(schema, definitions):
    """Returns a value with every field, an unknown field in each object, and a new value in each enum."""
    if "enum" in schema:
        return LATER
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        others = {each: definitions[each] for each in definitions if each != name}
        return from_a_later_release(definitions[name], others)
    if "anyOf" in schema:
        [kind] = [each for each in schema["anyOf"] if each.get("type") != "null"]
        return from_a_later_release(kind, definitions)
    if schema["type"] == "array":
        # A type that holds a list of itself, as a tree does, gets an empty one.
        if (held := schema.get("items") or {}).get("$ref") and held["$ref"].rpartition("/")[
            2
        ] not in definitions:
            return []
        return [
            from_a_later_release(each, definitions) for each in schema.get("prefixItems") or [schema["items"]]
        ]
    if schema["type"] == "object":
        return {"laterField": 1} | {
            name: from_a_later_release(field, definitions)
            for name, field in schema.get("properties", {}).items()
            if name not in FIXED_BY_CLOUDEVENTS
        }
    if schema.get("format") == "date":
        return "2030-01-01"
    return {"string": "2030-01-01T00:00:00Z", "integer": 1, "number": 1.5, "boolean": True}[schema["type"]]


def encoded(message):
    schema = msgspec.json.schema(message)
    return msgspec.json.encode(from_a_later_release(schema, schema["$defs"]))


@pytest.mark.parametrize("message", sorted(MESSAGES, key=str), ids=lambda kind: kind.__name__)
def test_every_enumerated_field_keeps_an_unknown_value(message):
    sent = encoded(message)

    kept = msgspec.json.encode(msgspec.json.decode(sent, type=message))

    assert kept.count(LATER.encode()) == sent.count(LATER.encode())


def test_an_overlap_with_only_unknown_values_counts_as_high_risk():
    overlap = msgspec.json.decode(encoded(events.OverlapEvent), type=events.OverlapEvent).data

    assert (overlap.level, overlap.risk, overlap.suggestions) == (LATER, LATER, [LATER])
    assert overlap.reaches("high")
