"""The spec's examples, and all that the end-to-end tests got, agree with the spec."""

import functools
import json
import os
import re
from pathlib import Path

import jsonschema_rs
import pytest


class Judge:
    def __init__(self, spec):
        self.spec = spec
        paths = sorted(spec["paths"], key=lambda path: path.count("{"))
        self.routes = [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), spec["paths"][path]) for path in paths]
        self.validator = functools.cache(self.compile)

    def compile(self, schema):
        components = {"schemas": self.spec["components"]["schemas"]}
        return jsonschema_rs.Draft202012Validator(
            json.loads(schema) | {"components": components}, validate_formats=True
        )

    def faults(self, schema, value):
        errors = self.validator(json.dumps(schema)).iter_errors(value)
        return [f"{'/'.join(map(str, error.schema_path[-4:]))}: {error.message[-200:]}" for error in errors]

    def operation(self, method, path):
        items = (item for pattern, item in self.routes if pattern.fullmatch(path))
        return next((item[method] for item in items if method in item), None)

    def exchange(self, request, status, content_type, answer):
        method, url = request.split(" ", 1)
        if method == "WEBHOOK":
            bodies = [item["post"]["requestBody"]["content"] for item in self.spec["webhooks"].values()]
            return self.faults({"oneOf": [body["application/json"]["schema"] for body in bodies]}, answer)
        operation = self.operation(method.lower(), url.split("?")[0])
        if operation is None or status == 405:
            return []
        faults = self.answer(operation, status, content_type, answer)
        return [f"{operation['operationId']} {status}: {fault}" for fault in faults]

    def answer(self, operation, status, content_type, answer):
        response = operation["responses"].get(str(status))
        if response is None:
            return [f"the status is not declared, for {answer and answer.get('code')}"]
        if "$ref" in response:
            response = self.spec["components"]["responses"][response["$ref"].rsplit("/")[-1]]
        if status >= 400 and answer and answer["code"] not in response["x-codes"]:
            return [f"{answer['code']} is not declared"]
        if content_type is None:
            return ["the body is missing"] if "content" in response else []
        media = response.get("content", {}).get(content_type.split(";")[0])
        if media is None:
            return [f"{content_type} is not declared"]
        return [] if answer is None else self.faults(inside_event(media["schema"]) or media["schema"], answer)


def inside_event(schema):
    return schema.get("properties", {}).get("data", {}).get("contentSchema")


def holders_of_examples(value):
    if isinstance(value, dict) and "schema" in value and "example" in value:
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from holders_of_examples(member)


def test_every_example_fits_its_schema(spec):
    judge, holders = Judge(spec), list(holders_of_examples([spec["paths"], spec["webhooks"]]))
    events = [holder for holder in holders if inside_event(holder["schema"])]
    holders += [
        {"schema": inside_event(one["schema"]), "example": json.loads(one["example"]["data"])} for one in events
    ]
    assert len(holders) > 300 and events
    assert [fault for holder in holders for fault in judge.faults(holder["schema"], holder["example"])] == []


@pytest.mark.parametrize(
    ("status", "answer"),
    [(200, {"status": "ok"}), (200, {"status": "ok", "version": 1}), (418, None), (503, {"code": "rate_limited"})],
)
def test_an_untrue_answer_is_caught(spec, status, answer):
    assert Judge(spec).exchange("GET /readyz", status, "application/json", answer)


@pytest.mark.skipif("HERALD_TRAFFIC" not in os.environ, reason="HERALD_TRAFFIC names no recorded traffic")
def test_the_end_to_end_tests_traffic_agrees_with_the_spec(spec):
    judge, lines = Judge(spec), Path(os.environ["HERALD_TRAFFIC"]).read_bytes().splitlines()
    assert len(lines) > 1000
    faults = {fault for line in lines for fault in judge.exchange(**json.loads(line))}
    assert not faults, "\n".join(sorted(faults))
