"""Values that JSON cannot express, so that no conformance case can."""

import copy
import pickle
import pydoc
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from pathlib import Path

import planward
import pytest
from planward import (
    ArchiveEvent,
    FailurePolicy,
    PinEvent,
    Plan,
    PlanwardError,
    Policy,
    Task,
    TaskCompletedEvent,
    TaskFailedEvent,
    TaskStartedEvent,
    UnpinEvent,
)

NOW = datetime(2026, 1, 1, tzinfo=timezone.utc)
NAIVE = NOW.replace(tzinfo=None)
POLICY = Policy()
CIRCULAR = []
CIRCULAR.append(CIRCULAR)


@pytest.fixture
def plan():
    return Plan(name="login", tasks=[Task(id="1")], branch="plan/login", now=NOW)


@pytest.mark.parametrize(
    ("code", "event", "now"),
    [
        ("invalid_input", None, NOW),
        ("invalid_input", "unpin", NOW),
        ("invalid_input", UnpinEvent, NOW),
        ("invalid_input", TaskStartedEvent(task=1), NOW),
        ("invalid_input", TaskStartedEvent(task=object()), NOW),
        ("invalid_input", TaskStartedEvent(task=CIRCULAR), NOW),
        ("invalid_input", ArchiveEvent(retention_days=True), NOW),
        ("invalid_input", ArchiveEvent(retention_days=float("nan")), NOW),
        ("invalid_input", ArchiveEvent(retention_days=10**30), NOW),
        ("invalid_input", ArchiveEvent(retention_days=10**5000), NOW),
        ("invalid_input", PinEvent(until=NAIVE + timedelta(days=1)), NOW),
        ("invalid_time", UnpinEvent(), NAIVE),
        ("invalid_time", UnpinEvent(), NOW.replace(year=1969)),
        ("invalid_time", UnpinEvent(), NOW.timestamp()),
        ("invalid_time", UnpinEvent(), None),
    ],
)
def test_a_wrong_value_is_refused_and_the_plan_still_works(plan, code, event, now):
    with pytest.raises(PlanwardError) as raised:
        plan.apply(POLICY, event, now)
    assert raised.value.code == code
    assert plan.apply(POLICY, TaskCompletedEvent(task="1"), NOW).revision == 1


def test_only_a_policy_will_do_for_one(plan):
    for wrong in [None, {}, 1, POLICY.data(), plan]:
        with pytest.raises(PlanwardError, match="`policy`"):
            plan.apply(wrong, UnpinEvent(), NOW)


def test_a_failure_whose_text_was_not_utf8_still_counts(plan):
    error = b"caf\xe9".decode(errors="surrogateescape")
    plan.apply(POLICY, TaskFailedEvent(task="1", error=error), NOW)
    assert plan.data().tasks[0].last_error == "caf\ufffd"


def test_times_come_back_aware_and_text_that_looks_like_one_stays_text():
    now = datetime(2026, 1, 1, 9, 30, 0, 250_999, timezone(timedelta(hours=5, minutes=30)))
    data = Plan(name="login", title=now.isoformat(), now=now).data()
    assert (data.title, data.last_activity_at) == (now.isoformat(), now.replace(microsecond=250_000))


def test_a_choices_event_can_be_applied_as_it_is(plan):
    strict = Policy(failures=FailurePolicy(task_attempts=1))
    verdict = plan.apply(strict, TaskFailedEvent(task="1", error=""), NOW).verdict
    assert plan.apply(POLICY, verdict.choices[0].event, NOW).state == "active"


def test_plans_policies_decisions_and_errors_pickle(plan):
    decision = plan.apply(POLICY, TaskFailedEvent(task="1", error="x"), NOW)
    originals = (plan, Policy(remote="fork"), decision, PlanwardError("usage", "message", "hint"))
    copies = pickle.loads(pickle.dumps(originals))
    assert (copies[0].data(), copies[1].data().remote, copies[2]) == (plan.data(), "fork", decision)
    assert (copies[3].code, str(copies[3]), copies[3].hint) == ("usage", "message", "hint")


def test_a_copy_is_a_plan_of_its_own(plan):
    copy.copy(plan).apply(POLICY, TaskCompletedEvent(task="1"), NOW)
    assert plan.state == "active"


def test_threads_can_share_a_plan(plan):
    with ThreadPoolExecutor(4) as threads:
        revisions = threads.map(lambda _: plan.apply(POLICY, UnpinEvent(), NOW).revision, range(400))
    assert sorted(revisions) == list(range(1, 401))


def test_objects_are_equal_by_state_and_hashed_by_identity(plan):
    twin, notes = copy.copy(plan), {plan: "mine"}
    assert twin == plan != POLICY == Policy() != Policy(remote="fork")
    plan.apply(POLICY, TaskCompletedEvent(task="1"), NOW)
    assert (twin != plan, notes[plan]) == (True, "mine")


def test_a_repr_says_how_things_stand(plan):
    assert repr(plan) == "<Plan name='login' state='active' completed=0 tasks=1 revision=0>"
    assert repr(Policy(failures=FailurePolicy(task_attempts=2))) == "<Policy failures.task_attempts=2>"
    assert repr(planward.Run(POLICY)) == "<Run step='idle' job=0 queued=0>"
    assert repr(planward.Watcher(POLICY)) == "<Watcher steps=0 alarm=None>"
    assert repr(Plan.__new__(Plan)) == "<Plan>"
    assert repr(UnpinEvent(id="a")) == "UnpinEvent(actor=None, attempt=None, id='a', if_offered=None)"


def test_help_has_the_signature_and_the_fields_docs():
    text = pydoc.plain(pydoc.render_doc(planward.SkipPhaseEvent))
    assert "phase: str" in text
    assert "id: With an id, sending the event again changes nothing." in text


def test_the_version_is_the_workspaces():
    assert f'\nversion = "{planward.__version__}"' in (Path(__file__).parents[2] / "Cargo.toml").read_text()


def test_a_notice_with_its_choices_goes_back_into_the_core(plan):
    for _ in range(3):
        plan.apply(POLICY, planward.TaskFailedEvent(task="1", error="type errors"), NOW)
    [digest] = planward.digests(planward.Audience(), plan.outbox)
    assert digest.notices[0].choices[0].event == planward.RetryTaskEvent(task="1")
