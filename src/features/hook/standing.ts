import { basename } from "node:path";
import { MENTION, ownEntries, STEERING } from "./entries.js";
import { loadJson } from "./settings.js";
import { loadToml } from "./setups/codex.js";
import { SETUPS, setupOf } from "./setups/index.js";

function factsIn(text: string, file: string): unknown[] {
  if (basename(file) === ".env") {
    return text.split("\n").filter((line) => STEERING.test(/^\s*(?:export\s+)?(\w+)/.exec(line)?.[1] ?? ""));
  }
  if (/\.toml$/i.test(file)) return SETUPS.codex.switches(loadToml(text).settings, []);
  const setup = setupOf(file, text);
  const { settings } = loadJson(text, { allowsComments: true });
  const entries = ownEntries(settings);
  const facts = [
    ...entries.map(({ event, matcher, hook }) => [event, matcher, Object.entries(hook).sort()]),
    ...setup.switches(settings, entries),
  ];
  return facts.length > 0 && setup.load(text).fault ? [...facts, "not loaded"] : facts;
}

/** All that a settings file says about whether and how our hook runs. Empty if it says nothing. */
export function hookStanding(stored: string, file: string): string {
  const setup = setupOf(file, stored);
  const text = setup.takesMark ? stored.replace(/^\uFEFF/, "") : stored;
  const isJson = !/\.(?:toml|env)$/i.test(file);
  // No agent loads a hook from a file that does not parse.
  if (isJson && loadJson(text, { allowsComments: setup.id !== "claude" }).fault) {
    return MENTION.test(text) || /disableAllHooks|disabledHooks/.test(text) ? "unreadable" : "";
  }
  return factsIn(text, file)
    .map((fact) => JSON.stringify(fact))
    .sort()
    .join("\n");
}
