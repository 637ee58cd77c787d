import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
  applyEdits,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  parseTree,
  findNodeAtLocation,
  printParseErrorCode,
} from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import { MemsweepError } from "../core/errors.js";
import { decodeText } from "../core/text.js";
import { readIfPresent } from "../policy/control-files.js";
import { ownCommand, quoteForSh } from "../watch/own-command.js";
import { ownEntries } from "./entries.js";
import { claudeFolder, landingOf } from "./places.js";
import { type HookGroup, isRecord } from "./protocol.js";
import { SHELL_TOOLS, WRITE_TOOLS } from "./triage.js";

export type Scope = "user" | "project" | "local";

const TIMEOUT_SECONDS = 120;

export function settingsPath(scope: Scope, cwd: string): string {
  if (scope === "user") return join(claudeFolder(), "settings.json");
  return resolve(cwd, ".claude", scope === "local" ? "settings.local.json" : "settings.json");
}

/** What goes under `hooks`. The paths are absolute, so that a project cannot supply a `memsweep` of its own. */
function hookGroups(flags: string[]): Record<string, HookGroup> {
  const program = ownCommand().map((path) => (process.platform === "win32" ? path.replaceAll("\\", "/") : path));
  const command = [...program, "hook", "claude", ...flags].map(quoteForSh).join(" ");
  const hooks: HookGroup["hooks"] = [{ type: "command", command, timeout: TIMEOUT_SECONDS }];
  return { PreToolUse: { matcher: [...WRITE_TOOLS, ...SHELL_TOOLS].join("|"), hooks }, SessionStart: { hooks } };
}

function change(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

/** Cuts a member out with its comma and nothing else, and then whatever that leaves empty. */
function remove(text: string, path: JSONPath): string {
  const value = findNodeAtLocation(parseTree(text)!, path)!;
  const node = value.parent!.type === "property" ? value.parent! : value;
  const siblings = node.parent!.children!;
  const at = siblings.indexOf(node);
  // A group is of no use without its hooks, whatever else it holds.
  if (siblings.length === 1 && path.length > 1) return remove(text, path.slice(0, path.length === 5 ? 3 : -1));
  const [previous, next] = [siblings[at - 1], siblings[at + 1]];
  if (next) return text.slice(0, node.offset) + text.slice(next.offset);
  const end = node.offset + node.length;
  if (previous) return text.slice(0, previous.offset + previous.length) + text.slice(end);
  return text.slice(0, node.offset).trimEnd() + text.slice(end).replace(/^\s*,?\s*/, "");
}

function withoutOurs(text: string): string {
  return ownEntries(parse(text)).reduceRight(
    (rest, { event, group, index }) => remove(rest, ["hooks", event, group, "hooks", index]),
    text,
  );
}

function checkSettings(file: string, text: string): void {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true });
  const refuse = (fault: string): never => {
    throw new MemsweepError(`${file} ${fault}; it was left as it is`);
  };
  const [error] = errors;
  if (error)
    refuse(
      `is not valid JSON (${printParseErrorCode(error.error)} at line ${text.slice(0, error.offset).split("\n").length})`,
    );
  if (!isRecord(settings)) return refuse("does not hold a JSON object");
  const { hooks = {} } = settings;
  if (!isRecord(hooks)) return refuse('has a "hooks" that is not an object');
  const odd = ["PreToolUse", "SessionStart"].find((event) => event in hooks && !Array.isArray(hooks[event]));
  if (odd) refuse(`has a "hooks.${odd}" that is not a list`);
}

/** In the encoding that the file had. */
function encodeLike(original: Buffer | undefined, text: string): Buffer {
  const mark = original?.subarray(0, 2).toString("hex");
  if (mark === "fffe") return Buffer.from(`\uFEFF${text}`, "utf16le");
  if (mark === "feff") return Buffer.from(`\uFEFF${text}`, "utf16le").swap16();
  return Buffer.from(mark === "efbb" ? `\uFEFF${text}` : text);
}

function rewrite(file: string, edit: (text: string) => string): boolean {
  const bytes = readIfPresent(file);
  const stored = bytes ? decodeText(bytes) : "";
  const before = stored.trim() ? stored : "{}\n";
  checkSettings(file, before);
  const after = edit(before);
  if (after === before) return false;
  checkSettings(file, after);
  const real = landingOf(file);
  mkdirSync(dirname(real), { recursive: true });
  writeFileAtomic.sync(real, encodeLike(bytes, after));
  return true;
}

/** Both say whether the file changed. */
export const uninstallHook = (file: string): boolean => rewrite(file, withoutOurs);

export const installHook = (file: string, flags: string[]): boolean =>
  rewrite(file, (text) => {
    const groups = Object.entries(hookGroups(flags));
    const wanted = groups.map(([event, { matcher, hooks }]) => JSON.stringify([event, matcher, hooks[0]]));
    const present = ownEntries(parse(text)).map(({ event, matcher, hook }) => JSON.stringify([event, matcher, hook]));
    if (present.sort().join() === wanted.sort().join()) return text;
    return groups.reduce((rest, [event, group]) => change(rest, ["hooks", event, -1], group), withoutOurs(text));
  });
