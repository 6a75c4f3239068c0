// Replays a transcript through a package's public methods. It runs in browsers too.

/** Throws at the first answer that differs. */
export function replay(planward, signatures, steps) {
  const latest = {};
  for (const step of steps) {
    let actual;
    try {
      for (let time = 0; time < (step.times ?? 1); time++) {
        actual = { ok: invoke(planward, signatures[step.call], step, latest) };
      }
    } catch (error) {
      if (!(error instanceof planward.PlanwardError)) throw error;
      actual = { error: { code: error.code, message: error.message, hint: error.hint } };
    }
    if (!agrees(step, actual)) throw new Error(`${JSON.stringify(step)}\nbut got ${JSON.stringify(actual)}`);
  }
}

function invoke(planward, { parameters, property, returns }, { call, args }, latest) {
  const argument = ({ name, schema }) => (schema.class ? latest[schema.class] : native(args[name], schema));
  const explicit = parameters.filter(({ name }) => name !== "self");
  const values = explicit.filter(({ required }) => required).map(argument);
  const options = explicit
    .filter(({ required }) => !required)
    .map((option) => [option.name, argument(option)]);
  if (options.length > 0) values.push(Object.fromEntries(options));

  const [owner, name] = call.includes(".") ? call.split(".") : [undefined, call];
  const receiver = explicit.length < parameters.length ? latest[owner] : (planward[owner] ?? planward);
  const answer =
    name === "new" ? new receiver(...values) : property ? receiver[name] : receiver[name](...values);
  if (returns.class) latest[returns.class] = answer;
  return answer;
}

function native(value, { $ref = "" }) {
  if ($ref.endsWith("/Timestamp") && /^2.*Z$/.test(value)) return new Date(value);
  return $ref.endsWith("/Bytes") ? Uint8Array.from(atob(value), (byte) => byte.charCodeAt(0)) : value;
}

function agrees(step, actual) {
  if (step.error || actual.error) return equal(step.error, actual.error);
  if (step.has)
    return Object.entries(step.has).every(([key, value]) => equal(value, actual.ok[key] ?? null, key));
  return !("ok" in step) || equal(step.ok, actual.ok);
}

function equal(expected, actual, key = "") {
  if (actual instanceof Date) return Date.parse(expected) === actual.getTime();
  if (actual instanceof Uint8Array) return atob(expected) === String.fromCharCode(...actual);
  const isUnconvertedTime = typeof actual === "string" && /^(at|time|until)$|At$/.test(key);
  if (!(expected instanceof Object && actual instanceof Object))
    return expected === actual && !isUnconvertedTime;
  const keys = Object.keys(expected);
  return (
    keys.length === Object.keys(actual).length && keys.every((key) => equal(expected[key], actual[key], key))
  );
}
