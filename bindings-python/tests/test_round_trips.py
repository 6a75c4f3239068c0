"""Every dataclass comes back as it was, through each way in which hosts serialise it."""

import dataclasses
import json
import pickle
import subprocess
import sys
from datetime import datetime, timezone
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import planward as p
import pydantic
import pytest
from temporalio.converter import DataConverter

SCALARS = {
    Any: {"user_key": [1, None]},
    bool: True,
    bytes: b"\xff\x00",
    datetime: datetime(2026, 1, 1, 9, 30, 0, 250_000, timezone.utc),
    float: 0.5,
    int: 7,
    str: "2026-01-01T00:00:00Z",
}


def sample(kind, full):
    """With `full`, every field is set. Without it, only those that must be, and to None if they can."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        members = [member for member in arguments if member is not NoneType]
        return sample(members[-1], full) if full or NoneType not in arguments else None
    if origin is Literal:
        return arguments[-1]
    if origin is list:
        return [sample(arguments[0], full)]
    if origin is tuple:
        return tuple(sample(part, full) for part in arguments)
    if origin is dict:
        return {"user_key": sample(arguments[1], full)}
    if not dataclasses.is_dataclass(kind):
        return SCALARS[kind]
    fields = [field for field in dataclasses.fields(kind) if full or field.default is field.default_factory]
    return kind(**{field.name: sample(field.type, full) for field in fields})


def kinds():
    """Each dataclass alone, and each member of a union as that union."""
    for name in p._types.__all__:
        kind = getattr(p._types, name)
        for member in get_args(kind) or [kind]:
            if dataclasses.is_dataclass(member):
                yield kind, member


adapter = cache(pydantic.TypeAdapter)
temporal = DataConverter.default.payload_converter
WAYS = {
    "json": lambda kind, value: p.from_json(kind, p.to_json(value)),
    "asdict": lambda kind, value: p.from_dict(kind, dataclasses.asdict(value)),
    "asdict to pydantic": lambda kind, value: adapter(kind).validate_python(dataclasses.asdict(value)),
    "pydantic": lambda kind, value: adapter(kind).validate_json(adapter(kind).dump_json(value)),
    "temporal": lambda kind, value: temporal.from_payloads(temporal.to_payloads([value]), [kind])[0],
    "pickle": lambda _, value: pickle.loads(pickle.dumps(value)),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize("way", WAYS)
def test_every_value_comes_back(way, full):
    pairs = list(kinds())
    assert (p.Event, p.AbandonEvent) in pairs
    for kind, member in pairs:
        value = sample(member, full)
        assert WAYS[way](kind, value) == value


def test_values_differ_by_class_and_by_field():
    assert p.StartEvent() != p.AbandonEvent() != p.AbandonEvent(reason="superseded")


def test_the_json_is_the_cores():
    event = p.ArchiveEvent(retention_days=3)
    assert json.loads(p.to_json(event)).items() >= {"type": "archive", "retentionDays": 3}.items()
    assert p.from_json(list[p.Event], '[{"type": "abandon"}]') == [p.AbandonEvent()]


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (p.Event, "{", "not JSON"),
        (p.Event, "{}", "'type'"),
        (p.Event, '{"type": "abandn"}', "'abandn'"),
        (p.Event, '{"type": "abandon", "dispositon": "keep"}', "'dispositon'"),
        (p.Event, '{"type": "taskStarted"}', "'task'"),
        (p.Event, '{"type": "pin", "until": "soon"}', "'soon'"),
        (p.StartEvent, '{"type": "abandon"}', "is 'start'"),
    ],
)
def test_wrong_json_is_refused_with_its_cause(kind, text, cause):
    with pytest.raises(p.PlanwardError, match=cause):
        p.from_json(kind, text)


WORKFLOW = """
from temporalio import workflow

with workflow.unsafe.imports_passed_through():
    import planward

from datetime import datetime, timezone
from temporalio.converter import value_to_type

# Only there, so that nothing is cached from outside.
if workflow.unsafe.in_sandbox():
    now = datetime(2026, 1, 1, tzinfo=timezone.utc)
    plan = planward.Plan(name="login", tasks=[planward.Task(id="1")], now=now)
    event = value_to_type(planward.RunEvent, {"type": "start", "onStuck": "continue"})
    print(planward.Run(planward.Policy()).handle(plan, event, now).step.label)


@workflow.defn
class Flow:
    @workflow.run
    async def run(self) -> None: ...
"""
WORKER = """
import asyncio, flow
from temporalio import workflow
from temporalio.worker.workflow_sandbox import SandboxedWorkflowRunner


async def main():
    SandboxedWorkflowRunner().prepare_workflow(workflow._Definition.must_from_class(flow.Flow))


asyncio.run(main())
"""


def test_the_package_works_in_temporals_sandbox(tmp_path):
    (tmp_path / "flow.py").write_text(WORKFLOW)
    source = f"import sys; sys.path[:0] = {sys.path!r}\n{WORKER}"
    assert subprocess.check_output([sys.executable, "-c", source], cwd=tmp_path, text=True) == "Task 1\n"
