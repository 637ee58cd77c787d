// What a scheduled run needs to reach the model's hub, a webhook or a judge from behind a proxy.
import { partition } from "es-toolkit";
import { proxyVariables } from "../../core/proxy.js";
import { HUB_SETTINGS, HUB_TOKEN, isHubOffline } from "../../detect/similarity/hub.js";
import type { ScheduledJob } from "./job.js";

/** With no login or query, and short enough for a line of cron's, which a company's NO_PROXY often is not. */
const FIT_FOR_DEFINITION = /^[^@?\p{Cc}]{1,120}$/u;

/** The names of the variables that go in the job's definition, and of those that go in private files. */
export function networkVariables({ model, offline }: ScheduledJob): { settings: string[]; secrets: string[] } {
  const [settings, secrets] = partition([...proxyVariables(), ...HUB_SETTINGS], (name) =>
    FIT_FOR_DEFINITION.test(process.env[name] ?? ""),
  );
  const mayDownload = model !== false && !offline && !isHubOffline();
  return { settings, secrets: mayDownload ? [...secrets, HUB_TOKEN] : secrets };
}
