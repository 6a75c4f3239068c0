/** Settings come from the environment. */

export interface Settings {
  planFile: string;
  /** Shell command lines. The agent gets its prompt on standard input. */
  agent: string;
  commitCommand: string | undefined;
  healthUrl: string;
  smsUrl: string;
  phone: string;
  token: string;
  port: number;
  stateFile: string;
  policyFile: string | undefined;
}

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const required = (name: string): string => {
    const value = env[name];
    if (!value) throw new Error(`${name} is not set`);
    return value;
  };
  return {
    planFile: required("RELAY_PLAN"),
    agent: required("RELAY_AGENT"),
    commitCommand: env.RELAY_COMMIT,
    healthUrl: required("RELAY_HEALTH_URL"),
    smsUrl: required("RELAY_SMS_URL"),
    phone: required("RELAY_PHONE"),
    token: required("RELAY_TOKEN"),
    port: Number(env.RELAY_PORT ?? 8080),
    stateFile: env.RELAY_STATE ?? "relay-state.json",
    policyFile: env.RELAY_POLICY,
  };
}
