"""Validate JSON documents, one after another on standard input, against docs/schemas/NAME.schema.json."""

import json
import re
import sys
from pathlib import Path

import jsonschema

SCHEMAS = Path(__file__).resolve().parents[2] / "docs" / "schemas"


def load(name):
    """Read a schema, with its references to the others made local."""
    return json.loads(
        re.sub(r"\w+\.schema\.json#", "#", (SCHEMAS / f"{name}.schema.json").read_text())
    )


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


schema = load(sys.argv[1])
schema["$defs"] = {**load("report")["$defs"], **load("requires")["$defs"]}
documents = re.findall(r"^\{$.*?^\}$", sys.stdin.read(), re.MULTILINE | re.DOTALL)
if not documents:
    sys.exit("no document")
for document in map(json.loads, documents):
    jsonschema.validate(document, schema, cls=jsonschema.Draft7Validator)
    if undescribed := keys_in(document) - keys_in(schema):
        sys.exit(f"not in the schema: {undescribed}")
