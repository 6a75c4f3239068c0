// Prints the microseconds that one event takes, for the contender and the number of tasks in the arguments.

const [contender, count] = process.argv.slice(2);
const ids = Array.from(
  { length: Number(count) },
  (_, index) => `${Math.floor(index / 10) + 1}.${index % 10}`,
);
// Each task but the first starts, fails and succeeds, so the plan stays active.
const events = ids.slice(1).flatMap((task) => [
  { type: "taskStarted", task },
  { type: "taskFailed", task, error: "type errors" },
  { type: "taskCompleted", task },
]);

async function withPlanward() {
  process.env.PLANWARD_PACKAGE = contender;
  const { Plan, Policy } = (await import("../test/package.js")).planward;
  const [policy, now] = [new Policy(), new Date()];
  const plan = new Plan({ name: "login", branch: "plan/login", tasks: ids.map((id) => ({ id })) }, now);
  return (event) => plan.apply(policy, event, now).state;
}

// The same task statuses, counter and states, without the audit entry, the breaker or the idle times.
async function withXState() {
  const { assign, createMachine, initialTransition, transition } = await import("xstate");
  const update = (change) =>
    assign({
      tasks: ({ context, event }) =>
        context.tasks.map((task) => (task.id === event.task ? { ...task, ...change(task, event) } : task)),
    });
  const machine = createMachine({
    context: { tasks: ids.map((id) => ({ id, status: "pending", failures: 0 })) },
    initial: "active",
    states: {
      active: {
        on: {
          taskStarted: { actions: update(() => ({ status: "in_progress" })) },
          taskFailed: {
            actions: update((task, { error }) => ({ status: "failed", failures: task.failures + 1, error })),
          },
          taskCompleted: { actions: update(() => ({ status: "completed", failures: 0 })) },
        },
        always: [
          { guard: ({ context }) => context.tasks.some((task) => task.failures >= 3), target: "failed" },
          {
            guard: ({ context }) => context.tasks.every((task) => task.status === "completed"),
            target: "completed",
          },
        ],
      },
      failed: {},
      completed: {},
    },
  });
  let [snapshot] = initialTransition(machine);
  return (event) => {
    [snapshot] = transition(machine, snapshot, event);
    return snapshot.value;
  };
}

const send = await (contender === "xstate" ? withXState() : withPlanward());
const [ROUNDS, EVENTS_PER_ROUND] = [30, Math.max(200_000 / ids.length, 100)];
let [best, sent] = [Number.POSITIVE_INFINITY, 0];
for (let round = 0; round < ROUNDS; round++) {
  const start = performance.now();
  for (let index = 0; index < EVENTS_PER_ROUND; index++) {
    if (send(events[sent++ % events.length]) !== "active") throw new Error("the plan left its active state");
  }
  best = Math.min(best, performance.now() - start);
}
console.log((best * 1000) / EVENTS_PER_ROUND);
