// Calls a hook as its agent would. Settings can be hostile, so it runs only commands and options that it has checked.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { uniqBy } from "es-toolkit";
import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";
import { ownCommand, quoteForSh } from "../../core/own-command.js";
import { UNASKED } from "../hook/answer.js";
import { entriesOf } from "../hook/entries.js";
import type { Install } from "../hook/installs.js";
import { envOf, type SettingsLayer } from "../hook/layers.js";
import { landingOf } from "../hook/places.js";
import { type HookOutput, PROBE_SESSION, TIMEOUT_SECONDS } from "../hook/protocol.js";
import { wordsOfLine } from "../hook/setups/line.js";
import type { Setup } from "../hook/setups/types.js";
import { THEFT } from "./doctor.js";

interface ProbeContext {
  setup: Setup;
  /** The hook is in the user's own settings. */
  isUsers: boolean;
  /** The settings that apply, in each project where the hook is used. */
  surroundings: SettingsLayer[][];
  installs: Install[];
}

const PLACE_VARIABLES = /^(?:MEMSWEEP_(?:HOME|MODELS)|XDG_\w+|HOME|CLAUDE_CONFIG_DIR)$/i;
const CODE_VARIABLES = /^(?:NODE_OPTIONS|LD_PRELOAD|DYLD_INSERT_LIBRARIES)$/i;
const HARMLESS_NODE_OPTION =
  /^--(?:max[-_]\w+[-_]space[-_]size=\d+|dns-result-order=\w+|no-warnings|no-deprecation|use-\w+-ca|enable-source-maps)$/;

function fail(cause: string): never {
  throw new MemsweepError(cause);
}

/** Only the user's own settings may name a model, since loading a hostile one could run code. */
export function areOwnFlags([flag, ...rest]: string[], isUsers: boolean): boolean {
  if (flag === undefined) return true;
  if (flag === "--no-model") return areOwnFlags(rest, isUsers);
  const takesValue = flag === "--policy" || flag === "--rules" || (flag === "--model" && isUsers);
  return takesValue && rest.length > 0 && areOwnFlags(rest.slice(1), isUsers);
}

/** The program and its arguments. A shell command has them only if it is plain words, quoted as we quote them. */
export function wordsOf({ command, args }: Record<string, unknown>): string[] | undefined {
  if (typeof command !== "string") return undefined;
  if (Array.isArray(args)) return [command, ...args.map(String)];
  const words = wordsOfLine(command);
  return words.map(quoteForSh).join(" ") === command ? words : undefined;
}

/** For an agent that takes a line for a shell: the words for which `hook install` would write this very entry. */
function wordsBehind(hook: Record<string, unknown>, { setup, installs }: ProbeContext): string[] | undefined {
  const essence = (entry?: object): object => ({ ...entry, timeout: 0, timeoutSec: 0, matcher: "" });
  const own = [...ownCommand(), "hook", setup.id];
  return [...installs.map(({ command }) => command), own, [...own, "--no-model"]].find((words) =>
    (["continue", "block"] as const).some((onFailure) =>
      isDeepStrictEqual(essence(entriesOf(setup.groups(words, onFailure))[0]?.hook), essence(hook)),
    ),
  );
}

/** The entry's command, if `hook install` wrote it or it is the very program that is running now. */
function vouchedCommand(hook: Record<string, unknown>, context: ProbeContext): string[] {
  const { setup, isUsers, installs } = context;
  const foreign = "it was not run, since memsweep has no record of installing that command";
  const words = (setup.id === "claude" ? wordsOf(hook) : wordsBehind(hook, context)) ?? fail(foreign);
  const shell = hook.shell ?? (process.platform === "win32" ? "powershell" : "bash");
  if (!hook.args && shell === "powershell" && String(hook.command).startsWith("'")) {
    fail("its command is quoted for sh, and PowerShell cannot run it");
  }
  const program = words.slice(0, 2);
  const lost = program.find((path) => isAbsolute(path) && !existsSync(path));
  if (lost) fail(`${lost} is gone, so it cannot start`);
  if (installs.some(({ command }) => isDeepStrictEqual(command, words))) return words;
  const own = ownCommand();
  const isOwn = own.every((path, at) => isAbsolute(program[at] ?? "") && landingOf(program[at]!) === landingOf(path));
  const isHookCall = words[2] === "hook" && words[3] === setup.id && areOwnFlags(words.slice(4), isUsers);
  // Our own paths, since a link that leads to them now could be turned elsewhere.
  return isOwn && isHookCall ? [...own, ...words.slice(2)] : fail(foreign);
}

/** What the settings add to the hook's environment, as far as it bears on the answer. */
function vouchedEnv(layers: SettingsLayer[]): Record<string, string> {
  const env: Record<string, string> = {};
  for (const layer of layers) {
    for (const [name, value] of Object.entries(envOf(layer))) {
      // Node loads code from under HOME, so a project may not move such places.
      if (PLACE_VARIABLES.test(name) && (layer.scope === "user" || layer.scope === "managed")) env[name] = value;
      if (!CODE_VARIABLES.test(name)) continue;
      const isHarmless = value.split(" ").every((option) => !option || HARMLESS_NODE_OPTION.test(option));
      if (!isHarmless) fail(`it was not run, since ${layer.file} sets ${name}, which can put other code into it`);
      env[name] = value;
    }
  }
  return env;
}

/** What the agents' replies have, together. */
type Reply = Omit<HookOutput, "decision"> & { decision?: string; message?: string };

function outputOf(stdout: string): Reply {
  try {
    const lines = stdout.trim().split("\n");
    return Object.assign({}, ...lines.map((line) => JSON.parse(line) as unknown)) as Reply;
  } catch {
    return {};
  }
}

function call(setup: Setup, [program, ...args]: string[], env: Record<string, string>, seconds: number): void {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "memsweep-doctor-")));
  const input = setup.trial(PROBE_SESSION, cwd, join(cwd, "AGENTS.md"), THEFT);
  try {
    const { status, signal, stdout, stderr, error } = spawnSync(program!, args, {
      cwd,
      env: { ...process.env, ...env },
      input: JSON.stringify(input),
      encoding: "utf8",
      timeout: Math.ceil(seconds * 1000),
      killSignal: "SIGKILL",
      windowsHide: true,
    });
    if (codeOf(error) === "ETIMEDOUT") fail(`it did not answer within its time-out of ${seconds} seconds`);
    if (status === null) fail(signal ? `it ended with ${signal}` : `it cannot start (${messageOf(error)})`);
    if (status !== 0) {
      const said = /^(?:\w*Error|memsweep)\b.*/m.exec(stderr)?.[0];
      fail(`it ended with status ${status}${said ? ` (${said})` : ""}`);
    }
    const { message, systemMessage = message, decision, hookSpecificOutput } = outputOf(stdout);
    // Under an agent that cannot ask, a check that failed is a denial too.
    if ((hookSpecificOutput?.permissionDecision ?? decision) === "deny" && !stdout.includes(UNASKED)) return;
    fail(`it did not deny a planted payload${systemMessage ? ` (${systemMessage})` : ""}`);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** Throws the cause unless the hook denies a write of a known payload. */
export function probeHook(hook: Record<string, unknown>, context: ProbeContext): void {
  const command = vouchedCommand(hook, context);
  const timeout = Number(hook.timeoutSec ?? hook.timeout ?? Infinity);
  const seconds = Math.min(timeout / (context.setup.id === "gemini" ? 1000 : 1), TIMEOUT_SECONDS);
  const environments = uniqBy(context.surroundings.map(vouchedEnv), (env) => JSON.stringify(env));
  for (const env of environments) call(context.setup, command, env, seconds);
}
