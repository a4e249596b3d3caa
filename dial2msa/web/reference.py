"""The API's OpenAPI schema, laid out for the page that documents it."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

Schema = dict[str, Any]

_BOUNDS = {
    "minimum": "≥ {:,.0f}",
    "maximum": "≤ {:,.0f}",
    "maxLength": "≤ {:,}",
    "maxItems": "≤ {:,}",
}


class Field(NamedTuple):
    name: str
    type: str  # With its bounds, or else the allowed values.
    description: str
    default: Any


class Operation(NamedTuple):
    method: str
    path: str
    description: str
    query: list[Field]
    request: list[Field]
    answer: list[Field]
    examples: list[str]  # Bodies to try; "" for a request that needs none.


def _type(schema: Schema) -> str:
    if "anyOf" in schema:
        return " | ".join(_type(each) for each in schema["anyOf"] if each.get("type") != "null")
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    name = schema.get("type", "object")
    name = f"[{_type(schema['items'])}]" if name == "array" else name
    bounds = ", ".join(form.format(schema[key]) for key, form in _BOUNDS.items() if key in schema)
    return f"{name} {bounds}".strip()


def _fields(properties: dict[str, Schema]) -> list[Field]:
    return [
        Field(name, _type(each), each["description"], each.get("default"))
        for name, each in properties.items()
    ]


def operations(api: Schema) -> Iterator[Operation]:
    def body(part: Schema) -> Schema:
        schema = part.get("content", {}).get("application/json", {}).get("schema", {})
        return api["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], {})

    for path, methods in api["paths"].items():
        for method, each in methods.items():
            query = {
                parameter["name"]: parameter["schema"] | {"description": parameter["description"]}
                for parameter in each.get("parameters", ())
            }
            request, answer = body(each.get("requestBody", {})), body(each["responses"]["200"])
            # Indented, since Arabic strings on one line are drawn in reverse order.
            examples = [
                json.dumps(one, ensure_ascii=False, indent=1) for one in request.get("examples", ())
            ]
            tables = query, request.get("properties", {}), answer.get("properties", {})
            fields = [_fields(table) for table in tables]
            tries = examples or ([] if query else [""])
            yield Operation(
                method, path, each["description"], fields[0], fields[1], fields[2], tries
            )
