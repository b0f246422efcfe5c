"""The protocol's messages, as JSON Schemas. Each op adds the shapes of its own."""

import json

from mineproof.conformance.ops import OPS
from mineproof.conformance.ops.answers import CELLS
from mineproof.conformance.protocol.request import PROTOCOL, Json
from mineproof.conformance.protocol.terms import ASSUMES, LARGEST_TOLERANCE, READS, Terms
from mineproof_certificates.deduction import LEVELS

NATURAL: Json = {"$ref": "#/$defs/natural"}


def _naturals(count: int, description: str) -> Json:
    size = {"minItems": count, "maxItems": count}
    return {"type": "array", "items": NATURAL, **size, "description": description}


def _words(choices: tuple[str, ...], description: str) -> Json:
    items = {"enum": list(choices)}
    return {"type": ["array", "null"], "items": items, "default": [], "description": description}


BOARD_PARTS: Json = {
    "natural": {"type": "integer", "minimum": 0, "description": "Of any size."},
    "cell": _naturals(2, "[row, col], from 0."),
    "cells": {"type": "array", "items": {"$ref": "#/$defs/cell"}},
    "clues": {"type": "array", "items": _naturals(3, "[row, col, count].")},
    "instance": {
        "type": "object",
        "required": ["rows", "cols", "clues"],
        "properties": {
            "rows": NATURAL,
            "cols": NATURAL,
            "clues": {"$ref": "#/$defs/clues"},
            "flags": CELLS,
            "safe": CELLS,
            "total": {
                "anyOf": [NATURAL, {"type": "null"}],
                "description": "All the mines on the board, flags included.",
            },
        },
    },
}

TERMS: Json = {
    "reads": _words(READS, "The extras that the solver understands. Others are never sent."),
    "assumes": _words(ASSUMES, "What every board that is sent must satisfy."),
    "max_side": {
        "type": ["integer", "null"],
        "minimum": 0,
        "description": "The most rows or columns.",
    },
    "tolerance": {
        "type": ["number", "null"],
        "minimum": 0,
        "maximum": LARGEST_TOLERANCE,
        "default": Terms().tolerance,
        "description": "The absolute error allowed in a probability.",
    },
    "complete": {
        "type": ["boolean", "null"],
        "default": True,
        "description": "If false, infer may miss cells or an inconsistency, and move may guess.",
    },
    "deduces": {
        "enum": [*LEVELS, None],
        "default": "all",
        "description": "What infer must find, and move must use. It replaces complete.",
    },
    "sizes": {
        "type": ["array", "null"],
        "items": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 3},
        "minItems": 1,
        "description": "The only boards that it takes: [rows, cols] or [rows, cols, total].",
    },
}


def _request() -> Json:
    hello = {"properties": {"op": {"const": "hello"}}, "required": ["protocol"]}
    others = [
        {"properties": {"op": {"const": name}}, "required": ["id"], "allOf": [op.request_schema]}
        for name, op in OPS.items()
    ]
    return {
        "description": "Unknown fields are ignored.",
        "required": ["op"],
        "properties": {
            "id": {"type": "integer"},
            "protocol": {"const": PROTOCOL},
            "instance": {"$ref": "#/$defs/instance"},
            "bits": {"type": "string", "pattern": "^[01]*$"},
            "mines": CELLS,
        },
        "oneOf": [hello, *others],
        "$defs": BOARD_PARTS,
    }


def _hello() -> Json:
    return {
        "description": "Unknown fields are ignored, and null stands for the default.",
        "required": ["protocol", "ops"],
        "$ref": "#/$defs/terms",
        "properties": {
            "protocol": {"const": PROTOCOL},
            "name": {"type": "string"},
            "version": {"type": "string"},
            "ops": {"type": "array", "items": {"enum": list(OPS)}, "minItems": 1},
            "per_op": {
                "type": ["object", "null"],
                "propertyNames": {"enum": list(OPS)},
                "additionalProperties": {"$ref": "#/$defs/terms"},
                "description": "Terms that replace the general ones, by op.",
            },
        },
        "$defs": {"terms": {"type": "object", "properties": TERMS}},
    }


def _reply() -> Json:
    declining = {"error": "Counts as a crash.", "unsupported": "Is counted, but not judged."}
    shapes = {name: op.reply_schema for name, op in OPS.items()} | {
        name: {"required": [name], "properties": {name: {"type": "string"}}, "description": meaning}
        for name, meaning in declining.items()
    }
    about_id = "The request's. It is null only in an error reply to a line that has none."
    return {
        "description": "Unknown fields are ignored. $defs has the stricter shape for each op.",
        "required": ["id"],
        "properties": {"id": {"type": ["integer", "null"], "description": about_id}},
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in shapes],
        "$defs": shapes | {"answer": {"enum": ["yes", "no", "unknown"]}} | BOARD_PARTS,
    }


SCHEMAS = {
    "request": ("A request", _request),
    "hello": ("The hello reply", _hello),
    "reply": ("A reply", _reply),
}


def schema_text(name: str) -> str:
    """One of `SCHEMAS`. Each stands alone, with no reference to another file."""
    subject, make = SCHEMAS[name]
    head = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{subject} of the mineproof solver protocol, version {PROTOCOL}",
        "type": "object",
    }
    return json.dumps(head | make(), indent=2) + "\n"
