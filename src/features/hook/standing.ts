import { basename } from "node:path";
import { MENTION, ownEntries, STEERING } from "./entries.js";
import { loadJson } from "./settings.js";
import { codex, loadToml } from "./setups/codex.js";
import { setupOf } from "./setups/index.js";

/** Gives nothing for JSON that does not parse. */
function factsIn(text: string, file: string): unknown[] | undefined {
  if (basename(file) === ".env") {
    return text.split("\n").filter((line) => STEERING.test(/^\s*(?:export\s+)?(\w+)/.exec(line)?.[1] ?? ""));
  }
  if (/\.toml$/i.test(file)) return codex.switches(loadToml(text).settings, []);
  const setup = setupOf(file, text);
  const { settings, fault } = setup.id === "claude" ? loadJson(text.trim()) : loadJson(text, { allowsComments: true });
  if (fault) return undefined;
  const entries = ownEntries(settings);
  const facts = [
    ...entries.map(({ event, matcher, hook }) => [event, matcher, Object.entries(hook).sort()]),
    ...setup.switches(settings, entries),
  ];
  return facts.length > 0 && setup.load(text).fault ? [...facts, "not loaded"] : facts;
}

/** All that a settings file says about whether and how our hook runs. Empty if it says nothing. */
export function hookStanding(text: string, file: string): string {
  const facts = factsIn(text, file);
  // No agent loads a hook from a file that does not parse.
  if (!facts) return MENTION.test(text) || /disableAllHooks|disabledHooks/.test(text) ? "unreadable" : "";
  return facts
    .map((fact) => JSON.stringify(fact))
    .sort()
    .join("\n");
}
