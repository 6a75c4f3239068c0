"""Replays the conformance transcripts through the package's public methods."""

import dataclasses
import json
import keyword
import os
import re
from base64 import b64decode
from datetime import datetime
from functools import cache
from pathlib import Path

import planward
import pytest
from planward._bridge import call
from planward._codec import decoder

CONFORMANCE = Path(__file__).parents[2] / "conformance"
SIGNATURES = json.loads((CONFORMANCE / "schemas/functions.json").read_bytes())


def cases():
    for file in sorted(CONFORMANCE.glob("snapshots/cases/*.snap")):
        transcript = json.loads(file.read_bytes().split(b"\n---\n")[1])
        for name, steps in transcript["cases"].items():
            yield pytest.param(transcript["given"] + steps, id=f"{file.stem}: {name}")


@pytest.mark.parametrize("steps", list(cases()))
def test_case(steps):
    replay(steps)


@pytest.mark.skipif("PLANWARD_SEQUENCES" not in os.environ, reason="`cargo xtask test` records them")
def test_random_sequences_give_rusts_answers():
    with open(os.environ["PLANWARD_SEQUENCES"], "rb") as lines:
        assert len([replay(json.loads(line)) for line in lines]) == 10_000


@pytest.mark.parametrize(
    "wrong", [{"ok": {}}, {"has": {"planState": "active"}}, {"error": {"code": "usage"}}]
)
def test_a_different_answer_fails_a_case(wrong):
    plan = {"call": "Plan.new", "args": {"plan": {"name": "login"}, "now": "2026-01-01T00:00:00Z"}}
    with pytest.raises(AssertionError):
        replay([plan, {"call": "Plan.data", "args": {}, **wrong}])


def replay(steps):
    latest = {}
    for step in steps:
        answer = error = None
        try:
            for _ in range(step.get("times", 1)):
                answer = invoke(step, latest)
        except planward.PlanwardError as raised:
            error = {"code": raised.code, "message": raised.message, "hint": raised.hint}
        assert error == step.get("error"), step
        if "ok" in step:
            assert equal(step["ok"], answer), (step, answer)
        for key, value in step.get("has", {}).items():
            actual = getattr(answer, snake_case(key), None)
            assert is_blank(actual) if value is None else equal(value, actual, key), (step, answer)


def invoke(step, latest):
    signature = SIGNATURES[step["call"]]
    schemas = {parameter["name"]: parameter["schema"] for parameter in signature["parameters"]}
    # `true` is the schema of any JSON.
    schemas = {name: {} if schema is True else schema for name, schema in schemas.items()}
    objects = {name: latest.get(schema["class"]) for name, schema in schemas.items() if "class" in schema}
    # The core's messages about malformed JSON name keys that no dataclass can hold.
    if step.get("error", {}).get("message", "").startswith("`"):
        return call(step["call"], {**step["args"], **objects}, None)

    arguments = {snake_case(name): native(value, schemas[name]) for name, value in step["args"].items()}
    arguments.update({snake_case(name): value for name, value in objects.items()})
    owner, _, name = step["call"].rpartition(".")
    receiver = arguments.pop("self", None) or getattr(planward, owner, planward)
    if name == "new":
        first = snake_case(next(iter(schemas), ""))
        if first not in receiver.__init__.__annotations__ and first in arguments:
            arguments.update(vars(arguments.pop(first)))
        answer = receiver(**arguments)
    else:
        member = getattr(receiver, snake_case(name))
        answer = member if signature["property"] else member(**arguments)
    if "class" in signature["returns"]:
        latest[signature["returns"]["class"]] = answer
    return answer


def native(value, schema):
    if "items" in schema:
        return value and [native(item, schema["items"]) for item in value]
    name = schema.get("anyOf", [schema])[0].get("$ref", "").rpartition("/")[2]
    annotation = {"Timestamp": datetime, "Bytes": bytes, "": None}.get(name, name)
    if isinstance(annotation, str):
        annotation = getattr(planward, f"{name}Data", None) or getattr(planward, name)
    convert = decoder(annotation)
    return convert(value) if convert and value is not None else value


def equal(expected, actual, key=""):
    if isinstance(actual, datetime):
        return datetime.fromisoformat(expected.replace("Z", "+00:00")) == actual
    if isinstance(actual, bytes):
        return b64decode(expected) == actual
    if isinstance(actual, list | tuple):
        return len(expected) == len(actual) and all(map(equal, expected, actual))
    if hasattr(actual, "__dataclass_fields__"):
        names = {snake_case(key): key for key in expected}
        left_out = [value for name, value in vars(actual).items() if name not in names]
        given = (equal(expected[key], getattr(actual, name), key) for name, key in names.items())
        return all(given) and all(map(is_blank, left_out))
    is_unconverted_time = isinstance(actual, str) and (key in ("at", "time", "until") or key.endswith("At"))
    return expected == actual and not is_unconverted_time


def is_blank(value):
    return all(map(is_blank, vars(value).values())) if dataclasses.is_dataclass(value) else not value


@cache
def snake_case(key):
    name = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), key)
    return name + "_" if keyword.iskeyword(name) else name
