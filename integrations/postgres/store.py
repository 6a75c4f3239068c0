"""Plans and their runs in Postgres, for any number of writers. Give it a connection with `autocommit`."""

from datetime import datetime, timezone
from typing import Any

from planward import Plan, Policy, Run, RunDecision, RunEvent
from psycopg import Connection

TABLE = """
CREATE TABLE IF NOT EXISTS plans (
    id text PRIMARY KEY,
    revision bigint NOT NULL,
    plan jsonb NOT NULL,
    run jsonb NOT NULL
)
"""


def add(database: Connection[Any], plan: Plan, policy: Policy) -> str:
    """Returns the plan's id."""
    plan_id = plan.data().id
    row = (plan_id, plan.revision, plan.to_json(), Run(policy).to_json())
    database.execute("INSERT INTO plans VALUES (%s, %s, %s, %s)", row)
    return plan_id


def load(database: Connection[Any], plan_id: str) -> tuple[Plan, Run]:
    row = database.execute("SELECT plan::text, run::text FROM plans WHERE id = %s", (plan_id,)).fetchone()
    if row is None:
        raise LookupError(f"there is no plan with the id {plan_id}")
    return Plan.from_json(row[0]), Run.from_json(row[1])


def save(database: Connection[Any], plan_id: str, plan: Plan, run: Run, loaded_revision: int) -> bool:
    """False if another writer came first."""
    update = "UPDATE plans SET plan = %s, run = %s, revision = %s WHERE id = %s AND revision = %s"
    row = (plan.to_json(), run.to_json(), plan.revision, plan_id, loaded_revision)
    return database.execute(update, row).rowcount == 1


def send(database: Connection[Any], plan_id: str, event: RunEvent, id: str | None = None) -> RunDecision:
    """Returns the decision once it is stored. Act on it only then."""
    while True:
        plan, run = load(database, plan_id)
        loaded_revision = plan.revision
        decision = run.handle(plan, event, datetime.now(timezone.utc), id=id)
        if decision.duplicate or save(database, plan_id, plan, run, loaded_revision):
            return decision
