"""The hub's HTTP surface is what tools/surface/hub.txt says: its OpenAPI document without the prose."""

import json

from testkit import assert_surface

PROSE = {"description", "title", "examples"}


def shape(schema):
    if not isinstance(schema, dict):
        return "anything" if schema else "nothing"
    rest = {key: value for key, value in schema.items() if key not in PROSE}
    kind = rest.pop("type", [])
    words = [rest.pop("$ref", "").rpartition("/")[2], kind if isinstance(kind, str) else "|".join(kind)]
    if "const" in rest:
        words = [json.dumps(rest.pop("const"))]
    if "properties" in rest:
        words.append(f"{{{', '.join(fields(rest))}}}")
        del rest["properties"]
        rest.pop("required", None)
    for key, value in sorted(rest.items()):
        if key in ("oneOf", "anyOf", "allOf", "prefixItems"):
            words.append(f"{key}({', '.join(map(shape, value))})")
        elif key in ("items", "additionalProperties", "propertyNames", "not"):
            words.append(f"{key}({shape(value)})")
        else:
            words.append(f"{key}={json.dumps(value)}")
    return " ".join(filter(None, words)) or "anything"


def fields(schema):
    for name, field in sorted(schema["properties"].items()):
        yield f"{name}{'' if name in schema.get('required', []) else '?'}: {shape(field)}"


def body(message):
    return ", ".join(f"{media} {shape(each.get('schema', True))}" for media, each in message.get("content", {}).items())


def route(operation):
    if callers := operation.get("security"):
        yield f"for {' or '.join(next(iter(caller), 'anyone') for caller in callers)}"
    for each in operation.get("parameters", []):
        yield f"{each['in']} {each['name']}{'' if each.get('required') else '?'}: {shape(each['schema'])}"
    if request := operation.get("requestBody"):
        yield f"body{'' if request.get('required') else '?'}: {body(request)}"
    statuses = {}
    for status, reply in sorted(operation["responses"].items()):
        statuses.setdefault(body(reply), []).append(status)
    yield from (f"{' '.join(each)}: {reply}" for reply, each in statuses.items())


def surface(document):
    for name, scheme in sorted(document["components"]["securitySchemes"].items()):
        yield f"{name}: {shape(scheme)}"
    for path, item in sorted(document["paths"].items()):
        for method, operation in sorted(item.items()):
            yield f"{method.upper()} {path}"
            yield from (f"  {line}" for line in route(operation))
    for name, schema in sorted(document["components"]["schemas"].items()):
        yield f"{name}: {shape({key: value for key, value in schema.items() if key not in ('properties', 'required')})}"
        yield from (f"  {line}" for line in (fields(schema) if "properties" in schema else ()))


def test_the_surface_is_the_one_on_record(hub):
    assert_surface("hub", surface(hub.read("/openapi.json")))


def test_each_schema_is_used_and_has_a_name_of_its_own(hub):
    document = hub.read("/openapi.json")
    text = json.dumps(document)
    names = document["components"]["schemas"]
    assert [name for name in names if name[-1].isdigit() or f'"#/components/schemas/{name}"' not in text] == []
