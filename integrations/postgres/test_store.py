"""The store on a real Postgres, whose `jsonb` reorders keys, rewrites numbers and refuses some text."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timezone

import planward as p
import psycopg
import pytest
import store

NOW = datetime(2026, 1, 1, tzinfo=timezone.utc)
# Each text, and what is kept of it where that differs.
AWKWARD = [
    ("a\0b", "a\ufffdb"),
    ("a\\\0b", "a\\\ufffdb"),
    ("half \udc80 a pair", "half \ufffd a pair"),
    ("a\\u0000b \\\\u0000 \\ud800", None),
    ('\'); DROP TABLE plans; -- %s $1 "{}"', None),
    ("😀 e\u0301 עברית \uffff \U0010ffff", None),
]


def add(database, title="Add the form"):
    tasks = [p.Task(id="1.1", title=title), p.Task(id="1.2", title="Check the password")]
    return store.add(database, p.Plan(name="login", title=title, tasks=tasks, now=NOW), p.Policy())


def message(text):
    return p.MessageRunEvent(text=text)


def through_jsonb(database, text):
    return database.execute("SELECT %s::jsonb::text", (text,)).fetchone()[0]


def test_postgres_does_refuse_a_nul(database):
    with pytest.raises(psycopg.errors.UntranslatableCharacter):
        through_jsonb(database, json.dumps("\0"))


@pytest.mark.parametrize(("text", "kept"), AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_text_reaches_the_next_agent(database, text, kept):
    kept, plan_id = kept or text, add(database, title=text)

    def send(event):
        return store.send(database, plan_id, event).step

    send(p.StartRunEvent(check_phase="pytest"))
    assert f"failed: {kept}" in send(p.JobEndedRunEvent(error=f"failed: {text}")).prompt
    send(message(f"Please: {text}"))
    assert f"Please: {kept}" in send(p.JobEndedRunEvent()).prompt
    send(p.JobEndedRunEvent())
    assert send(p.JobEndedRunEvent()).type == "check"
    send(p.JobEndedRunEvent(error=f"check: {text}"))
    assert f"check: {kept}" in store.load(database, plan_id)[1].step.prompt
    send(p.JobEndedRunEvent())
    assert send(p.JobEndedRunEvent()).report.outcome == "completed"
    assert store.load(database, plan_id)[0].data().tasks[0].title == kept


def test_a_stored_run_decides_as_one_in_memory(database):
    plan_id = add(database)
    plan, run = store.load(database, plan_id)
    usage = p.WatchReport(usage=p.Usage(cost_usd=1e-7, input_tokens=2**40))
    events = [p.StartRunEvent(check_phase="pytest", attended=True), message("Use tabs")]
    events += [p.JobEndedRunEvent(error="type errors", watch=usage)] * 3 + [message("S")]
    events += [p.LostRunEvent(), p.ResumeRunEvent(), *[p.JobEndedRunEvent()] * 2]
    events += [p.JobEndedRunEvent(error="a line of output\n" * 200_000), *[p.JobEndedRunEvent()] * 2]
    for event in events:
        stored_plan, stored_run = store.load(database, plan_id)
        revision = stored_plan.revision
        assert stored_run.handle(stored_plan, event, NOW) == run.handle(plan, event, NOW)
        assert store.save(database, plan_id, stored_plan, stored_run, revision)
        assert len(stored_run.to_json()) < 100_000
    assert plan.state == "completed"
    assert store.load(database, plan_id)[0].data() == plan.data()


def test_a_watcher_goes_on_in_the_middle_of_binary_output(database):
    step = json.dumps({"tool": "shell", "input": "make\0", "output": "é\0", "failed": True}).encode() + b"\n"
    output = step + b"\0\xff\xc3\xa9\n" + step * 3
    stored, kept = p.Watcher(p.Policy(), format="steps"), p.Watcher(p.Policy(), format="steps")
    for byte in output:
        stored.feed(bytes([byte]))
        stored = p.Watcher.from_json(through_jsonb(database, stored.to_json()))
    kept.feed(output)
    assert (stored.alarm.kind, stored.alarm.step) == (kept.alarm.kind, kept.alarm.step)


def test_a_newer_hosts_keys_stay(database):
    plan_id = add(database)
    database.execute("""UPDATE plans SET plan = plan || '{"newer": 1}', run = run || '{"newer": 2}'""")
    store.send(database, plan_id, p.StartRunEvent())
    assert database.execute("SELECT plan->'newer', run->'newer' FROM plans").fetchone() == (1, 2)


def test_the_later_of_two_writers_is_refused(database):
    plan_id = add(database)
    plan, run = store.load(database, plan_id)
    revision = plan.revision
    store.send(database, plan_id, message("Use tabs"))
    run.handle(plan, message("Add a logo"), NOW)
    assert not store.save(database, plan_id, plan, run, revision)
    assert store.load(database, plan_id)[1].queue == ["Use tabs"]


def write(address, plan_id, texts, barrier):
    """Both writers have loaded before either saves, so each first try collides. Returns the refusals."""
    save, saved = store.save, []

    def save_together(*arguments):
        if not tries:
            barrier.wait(timeout=120)
        tries.append(save(*arguments))
        return tries[-1]

    store.save = save_together
    with psycopg.connect(address, autocommit=True) as database:
        for text in texts:
            tries = []
            store.send(database, plan_id, message(text), id=text)
            saved += tries
            barrier.wait(timeout=120)
    return saved.count(False)


def test_two_writers_lose_no_message_and_repeat_none(address, database):
    plan_id = add(database)
    store.send(database, plan_id, p.StartRunEvent())
    # Every third message is delivered to both.
    ada, bob = ([f"{name if n % 3 else 'Both'} says {n}" for n in range(45)] for name in ("Ada", "Bob"))
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(2, context) as pool:
        barrier = manager.Barrier(2)
        writers = [pool.submit(write, address, plan_id, texts, barrier) for texts in (ada, bob)]
        assert sum(writer.result() for writer in writers) == 45
    queue = store.load(database, plan_id)[1].queue
    assert sorted(queue) == sorted({*ada, *bob})
    assert [text for text in queue if text in ada] == ada
