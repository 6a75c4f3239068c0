"""What the scenarios leave out: the driver's own options."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from planward import PlanwardError, Repository

SET_UP = """git init --quiet --initial-branch=main
git config user.name Ada
git config user.email ada@example.com
git commit --quiet --allow-empty --message=Start
for plan in a b c; do git branch plan/$plan; done"""


@pytest.fixture
def repository(tmp_path):
    subprocess.run(["sh", "-ec", SET_UP], cwd=tmp_path, check=True)
    return Repository(tmp_path, actor="ada")


def test_a_prompts_answer_decides_and_one_that_raises_changes_nothing(repository):
    with pytest.raises(ZeroDivisionError):
        repository.abandon("a", prompt=lambda _: 1 / 0)

    def keep(prompt):
        return next(option.key for option in prompt.options if option.label.startswith("Keep"))

    assert repository.abandon("a", prompt=keep).plan_state == "abandoned"


def test_commands_from_one_process_take_turns(repository):
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(repository.archive, "abc"))
    assert sorted(f"{entry.actor} {entry.plan}" for entry in repository.log().entries) == [
        "ada a",
        "ada b",
        "ada c",
    ]


def test_a_dry_run_stays_one_even_when_it_is_misspelt(repository):
    with pytest.raises(TypeError):
        repository.archive("a", dryrun=True)
    Repository(repository.dir, dry_run=True).archive("a")
    assert repository.show("a").plan_state == "active"


def test_a_missing_folder_is_a_typed_error(tmp_path):
    with pytest.raises(PlanwardError):
        Repository(tmp_path / "missing").status()
