// Reads the install commands out of the docs and examples, so that CI runs the very text that a user would paste.
import { readFileSync } from "node:fs";
import fastGlob from "fast-glob";
import { packagePath } from "../../src/core/paths.js";

const SOURCES = ["*.md", "!CHANGELOG.md", "docs/**/*.md", "examples/**", "action.yml"];

const INSTALLER = String.raw`(?:npm|pnpm|yarn|bun|pip[3x]?|uv|brew|apt|apt-get|conda|micromamba|cargo)`;
const INSTALLS = String.raw`${INSTALLER}\s+(?:(?:-\S+|global|tool)\s+)*(?:install|i|add|ci|link|pack|exec|dlx)`;
const RUNS_UNINSTALLED = String.raw`(?:npx|bunx)\s+(?:-\S+\s+)*(?:memsweep|git\+\S+|github:\S+)`;
/** Up to a comment, the next command or the end of a code span. A build that follows belongs to it. */
const COMMAND = new RegExp(
  String.raw`\b(?:${INSTALLS}|${RUNS_UNINSTALLED})\b(?:(?! #)[^\n&|;)\x60])*(?:&& npm run build)?`,
  "g",
);

/** What each kind of command looks like, in the order in which they must run. */
const KINDS = {
  build: /^npm ci(?: |$)/,
  link: /^npm link$/,
  pack: /^npm pack$/,
  dependency: /^npm install (?!.*(?:--global|-g) ).*(?:\.tgz|MEMSWEEP_URL)/,
  global: /^npm install --global .*MEMSWEEP_URL/,
};

export type Kind = keyof typeof KINDS;

export const commandsIn = (text: string): string[] =>
  (text.replace(/\\\n\s*/g, "").match(COMMAND) ?? []).map((command) => command.trim());

export const documentedCommands = (): string[] =>
  fastGlob
    .sync(SOURCES, { cwd: packagePath(), absolute: true })
    .sort()
    .flatMap((file) => commandsIn(readFileSync(file, "utf8")));

/** Each command once, in order. It throws on one that CI has no way to run. */
export function planFor(commands: string[]): { kind: Kind; command: string }[] {
  const distinct = [...new Set(commands)];
  const plan = Object.entries(KINDS).flatMap(([kind, shape]) =>
    distinct.filter((command) => shape.test(command)).map((command) => ({ kind: kind as Kind, command })),
  );
  const unknown = distinct.find((command) => !plan.some((step) => step.command === command));
  if (unknown) throw new Error(`CI does not run the documented command "${unknown}"; add its kind in test/install/`);
  return plan;
}
