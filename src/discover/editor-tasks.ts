import { attempt } from "es-toolkit";
import { getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { groupBy } from "../core/collections.js";
import type { Range } from "../core/ranges.js";
import { decodeText } from "../core/text.js";

const TASK_FILE = /\.vscode[\\/]tasks\.json$|\.code-workspace$|devcontainer\.json$/i;
const HOLDS_TASKS = /"(?:tasks|image|build|dockerComposeFile)"/;
/** What runs on the user's machine as the folder opens, a setting of an agent's, or an escape that could spell either. */
const ACTS_UNASKED = /folderOpen|worktreeCreated|initializeCommand|"chat\.|mcp|\\u00[4-7]|\0/i;

/** Whether the file is an editor's, and all that it runs is either picked by a person or kept in a container. */
export function holdsOnlyManualTasks(path: string, read: () => Buffer): boolean {
  if (!TASK_FILE.test(path)) return false;
  const text = attempt(() => decodeText(read()))[1] ?? "";
  return HOLDS_TASKS.test(text) && !ACTS_UNASKED.test(text);
}

const MAY_HOLD_IDLE = /(?:[\\/]tasks\.json|\.code-workspace|devcontainer\.json)$/i;
const IN_CONTAINER = /^(?:onCreate|updateContent|postCreate|postStart|postAttach)Command$/;
const STARTS_ITSELF = /"runOn":"(?!default")/i;
/** These can start a task without giving its label. */
const STARTS_ANY = /\$\{(?:input|command):/;
/** A label that the editor makes up, such as `npm: build`, or a variable. */
const MADE_UP = /: |\$/;

const propertiesOf = (node: Node | undefined, name: RegExp): Node[] =>
  node?.type === "object" ? node.children!.filter(({ children }) => name.test(children![0]!.value as string)) : [];

const valuesOf = (node: Node | undefined, name: RegExp): Node[] =>
  propertiesOf(node, name).map(({ children }) => children![1]!);

/** The tasks that neither start by themselves nor are needed by one that does. In any doubt there are none. */
function manualTasks(root: Node): Node[] {
  const holder = valuesOf(root, /^tasks$/).findLast(({ type }) => type === "object") ?? root;
  const tasks = valuesOf(holder, /^tasks$/).flatMap((list) => (list.type === "array" ? list.children! : []));
  const spelt = (node: Node): string => JSON.stringify(getNodeValue(node));
  if (valuesOf(holder, /^(?!tasks$)/).some((node) => /"(?:runOn|dependsOn)"/.test(spelt(node)))) return [];
  const labelled = tasks.flatMap((task) =>
    valuesOf(task, /^(?:label|taskName|identifier)$/).map(({ value }) => ({ task, label: value as unknown })),
  );
  const byLabel = groupBy(labelled, ({ label }) => label);
  const started = new Set(tasks.filter((task) => STARTS_ITSELF.test(spelt(task))));
  const needed = new Set<unknown>();
  for (const task of started) {
    if (STARTS_ANY.test(spelt(task))) return [];
    const needs = [task, ...valuesOf(task, /^(?:windows|osx|linux)$/)].flatMap((one) => valuesOf(one, /^dependsOn$/));
    for (const label of needs.flatMap((node) => getNodeValue(node) as unknown)) {
      if (typeof label !== "string" || MADE_UP.test(label) || !byLabel.has(label)) return [];
      if (!needed.has(label)) for (const other of byLabel.get(label)!) started.add(other.task);
      needed.add(label);
    }
  }
  return tasks.filter((task) => !started.has(task));
}

/** In an editor's file, the tasks that a person picks and the commands that stay in a container. */
export function manualRanges(path: string, text: string): Range[] {
  if (!MAY_HOLD_IDLE.test(path)) return [];
  const [, idle] = attempt(() => {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    if (!root || errors.length > 0) return [];
    return /devcontainer\.json$/i.test(path) ? propertiesOf(root, IN_CONTAINER) : manualTasks(root);
  });
  return (idle ?? []).map(({ offset, length }) => ({ start: offset, end: offset + length }));
}

/** Keeps the line ends. */
export function withoutManualTasks(path: string, text: string): string {
  let [rest, done] = ["", 0];
  for (const { start, end } of manualRanges(path, text)) {
    rest += text.slice(done, start) + text.slice(start, end).replace(/[^\n]+/g, " ");
    done = end;
  }
  return rest + text.slice(done);
}

/** The lines that hold nothing but what `withoutManualTasks` blanks out. */
export function manualLines(path: string, read: () => Buffer): number[] | undefined {
  if (!TASK_FILE.test(path)) return undefined;
  const text = attempt(() => decodeText(read()))[1] ?? "";
  const lines = text.split("\n");
  return withoutManualTasks(path, text)
    .split("\n")
    .flatMap((line, at) => (line !== lines[at] && !/[^\s,]/.test(line) ? at + 1 : []));
}
