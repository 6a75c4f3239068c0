import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { digests, Policy } from "planward";
import { Relay } from "./relay.js";
import { serve } from "./server.js";
import { readSettings } from "./settings.js";

try {
  const settings = readSettings(process.env);
  // The agent inherits the environment, and must not answer its own questions.
  delete process.env.RELAY_TOKEN;
  // Refuses an invalid phone number, before there is anything to send.
  digests({ sms: [settings.phone] }, []);
  const policy = Policy.fromToml(settings.policyFile ? readFileSync(settings.policyFile, "utf8") : "");
  const relay = new Relay(settings, policy);
  process.on("exit", () => relay.stopAgent());
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

  const server = serve(relay).listen(settings.port, "127.0.0.1");
  await once(server, "listening");
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  relay.begin();
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
