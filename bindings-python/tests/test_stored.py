"""What the first version pickled, and the dataclasses that programs made then."""

import dataclasses
import pickle
from datetime import datetime, timezone
from pathlib import Path

import planward
import pytest

STORED = Path(__file__).parents[2] / "conformance/stored/v1"
NOW = datetime(2026, 1, 1, tzinfo=timezone.utc)


def test_pickled_objects_go_on_where_they_left_off():
    stored = pickle.loads((STORED / "objects.pickle").read_bytes())
    assert (stored["policy"].data(), stored["plan"].data()) == (stored["settings"], stored["data"])
    assert stored["decision"].step.task == "1.2"
    assert (stored["watcher"].steps, stored["report"].steps, stored["error"].code) == (2, 2, "usage")
    decision = stored["run"].handle(stored["plan"], planward.JobEndedRunEvent(), NOW)
    assert "Also add a logout" in decision.step.prompt


@pytest.mark.parametrize("line", (STORED / "dataclasses.txt").read_text().splitlines())
def test_a_dataclass_needs_no_field_that_it_did_not_have(line):
    """A line has the class and its fields. One with a question mark could be left out."""
    name, *fields = line.split()
    record = getattr(planward, name)
    record(**{field: 0 for field in fields if not field.endswith("?")})

    state = {field.rstrip("?"): 0 for field in fields}
    unpickled = record.__new__(record)
    unpickled.__setstate__(state)
    assert state.items() <= dataclasses.asdict(unpickled).items()
