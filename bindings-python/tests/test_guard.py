"""A guard takes Python's own values, which no conformance case can hold."""

import pickle
import subprocess
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from planward import Guard


@dataclass
class Row:
    value: object


class Plain:
    def __init__(self, value):
        self.value = value


def circular(value):
    holder = {"value": value}
    holder["left"] = holder["right"] = holder
    return holder


SHAPES = [
    Row,
    Plain,
    circular,
    Decimal,
    lambda value: bytes([255, value]),
    lambda value: {value, "a"},
    lambda value: {(value, 1): float("nan")},
    lambda value: [10**5000, Path(str(value)), date(2026, 1, 1), "\ud83d"],
]


@pytest.mark.parametrize("shape", SHAPES)
def test_any_value_is_compared_by_its_content(shape):
    def actions(values):
        guard = Guard()
        return {guard.check("count", shape(0), shape(value)).action for value in values}

    assert actions(range(9)) == {"continue"}
    assert actions([1] * 9) == {"continue", "nudge"}


@pytest.mark.parametrize("result", [TimeoutError(), subprocess.CompletedProcess("make", 2, "no rule")])
def test_an_exception_or_an_exit_status_is_a_failure_across_pickling(result):
    guard, actions = Guard(), []
    for _ in range(3):
        guard = pickle.loads(pickle.dumps(guard))
        actions.append(guard.check("build", {}, result).action)
    assert actions == ["continue", "continue", "nudge"]
