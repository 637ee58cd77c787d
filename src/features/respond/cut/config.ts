import { basename } from "node:path";
import { covers, overlapping, overlaps, type Range, union } from "../../../core/ranges.js";
import { commentsOf, type ConfigNode, type ConfigTree, type KeyPath, nodesOver } from "../../../read/config/tree.js";

const MCP_SERVERS = /^mcp[_-]?servers$/i;
const SERVERS = /^(?:mcp[_-]?servers|lspServers|context_servers|servers|mcp|extensions)$/i;
/** An object is of no use without one of these keys, so it goes too. */
const COMMAND = /^(?:command|cmd|args|bash|powershell|run|script)$/i;
/** Lists that make up one command line. */
const ARGUMENTS = /^(?:command|cmd|args|notify)$/i;
/** A key that reads as text, and so may itself be the payload. */
const WORDY = /\S\s+\S|[^\0-\x7f]|\w{40}/;

/** What must go from a config file for `range` to go: whole nodes, comments, or a part of a long string. Nothing, if the whole file must. */
export function configCut(path: string, text: string, outline: ConfigTree, range: Range): Range[] | undefined {
  const touched = nodesOver(outline.roots, range);
  const values = touched.filter(({ scalar }) => scalar && overlaps(scalar, range));
  const keys = touched.filter(({ key }) => key && overlaps(key, range));
  const wordyKeys = keys.filter(({ key }) => WORDY.test(text.slice(key!.start, key!.end)));
  const comments = overlapping(commentsOf(text, outline), range);
  const targets = values.length + wordyKeys.length + comments.length > 0 ? [...values, ...wordyKeys] : keys;

  const withDefinition = (node: ConfigNode) => ({ node, whole: definitionAround(path, outline, node) });
  const own = targets.map(withDefinition);
  if (own.some(({ whole }) => whole?.length === 0)) return undefined;
  const aliases = aliasesOf(targets).map(withDefinition);
  const nodes = [...own, ...aliases.filter(({ whole }) => whole?.length)].flatMap(({ node, whole }): Range[] => {
    if (whole) return nodesAt(outline, node, whole);
    const content = node.scalar && contentOf(text, node.scalar);
    const part = content && { start: Math.max(content.start, range.start), end: Math.min(content.end, range.end) };
    if (part && part.start < part.end && !covers(part, content)) {
      const escapedBreaks = /^(?:(?:\\r)?\\n){0,2}/.exec(text.slice(part.end, Math.min(part.end + 8, content.end)))!;
      return [{ start: part.start, end: part.end + escapedBreaks[0].length }];
    }
    // Other parts of a Letta agent refer to its blocks and tools, so they stay, emptied.
    if (part && /\.af$/i.test(path)) return [part];
    if (outline.syntax === "jsonl" && node.key) return nodesAt(outline, node, node.keyPath.slice(0, 1));
    const isField = node.key && typeof node.keyPath.at(-2) === "number";
    return nodesAt(outline, node, isField ? node.keyPath.slice(0, -1) : node.keyPath);
  });
  return union([...nodes, ...comments]);
}

/** The YAML aliases that take their value from these nodes, or from a list or map around them. */
function aliasesOf(nodes: ConfigNode[]): ConfigNode[] {
  const found = new Set<ConfigNode>();
  const pending = [...nodes];
  for (const node of pending) {
    for (let outer: ConfigNode | undefined = node; outer; outer = outer.parent) {
      for (const alias of outer.aliases ?? []) if (!found.has(alias) && found.add(alias)) pending.push(alias);
    }
  }
  return [...found];
}

/** The server, hook, job or command that a node is a part of. Half of one would be invalid, or would still run. */
function definitionAround(path: string, outline: ConfigTree, node: ConfigNode): KeyPath | undefined {
  // A memory in mem0's FAISS store, which passes over an indexed id that has none.
  if (node.keyPath[0] === "docstore" && node.keyPath.length > 1) return node.keyPath.slice(0, 2);
  const job = /\.af$/i.test(path) ? undefined : jobAround(node)?.keyPath;
  const command = commandAround(path, outline, node);
  return job && job.length < (command?.length ?? Infinity) ? job : command;
}

function commandAround(path: string, { syntax }: ConfigTree, { keyPath, parent }: ConfigNode): KeyPath | undefined {
  const find = (pattern: RegExp): number => keyPath.findIndex((key) => pattern.test(String(key)));
  if (/\.ipynb$/i.test(path) && keyPath[0] === "cells" && keyPath[2] === "source") return keyPath.slice(0, 2);
  const listOf = (name: RegExp): number =>
    keyPath.findLastIndex((key, at) => name.test(String(key)) && at < keyPath.length - 2);
  // A server's own settings may have a key such as "servers" or "extensions".
  const servers = [listOf(MCP_SERVERS), listOf(SERVERS)].find((at) => at !== -1);
  if (servers !== undefined) return keyPath.slice(0, servers + 2);

  const hooks = keyPath.lastIndexOf("hooks");
  const hook = keyPath.findIndex((key, at) => at > hooks && typeof key === "number");
  if (hooks !== -1 && hook !== -1) {
    let list = parent;
    while (list && list.keyPath.length > hook) list = list.parent;
    // A matcher's only hook takes the matcher with it.
    const isOnly = list?.keyPath.length === hook && list.children.length === 1;
    return keyPath.slice(0, isOnly && typeof keyPath[hook - 2] === "number" ? hook - 1 : hook + 1);
  }
  // A plugin lists its servers at the top level.
  if (/^\.?(?:mcp|lsp)\.json$/i.test(basename(path)) && keyPath.length > 1 && find(SERVERS) === -1) {
    if (keyPath[0] !== "inputs") return keyPath.slice(0, 1);
  }
  if (syntax === "jsonl" || /\.af$/i.test(path)) return undefined;
  const command = keyPath.findLastIndex((key) => typeof key === "string");
  if (command > 0 && COMMAND.test(String(keyPath[command]))) return keyPath.slice(0, command);
  return ARGUMENTS.test(String(keyPath[command])) ? keyPath.slice(0, command + 1) : undefined;
}

function nodesAt(outline: ConfigTree, inner: ConfigNode, keyPath: KeyPath): Range[] {
  // TOML may spread one table over several places.
  if (outline.syntax === "toml") {
    return outline.nodes.filter((node) => keyPath.every((key, at) => node.keyPath[at] === key));
  }
  let node = inner;
  while (node.parent && node.keyPath.length > keyPath.length) node = node.parent;
  return [node];
}

/** A string without its quotes, or a YAML block without its header. */
function contentOf(text: string, { start, end }: Range): Range {
  const [opening = "", quote = ""] = /^(?:("""|'''|["'])|[|>].*\r?\n)/.exec(text.slice(start, end)) ?? [];
  const content = text.slice(start + opening.length, end - quote.length);
  const from = start + opening.length + content.length - content.trimStart().length;
  return { start: from, end: from + content.trim().length };
}

const JOB_LIST = /^(?:jobs|tasks|crons?|automations|schedules|monitors)$/i;
const SCHEDULE = /^(?:schedule|cron(?:_?expr(?:ession)?)?|rrule)$/i;
const TRIGGER = /^(?:when|trigger|every|interval)$/i;
const ACTION = /^(?:prompt|message|payload|then|action|command|instructions?)$/i;
const SCHEDULED_SKILL = /[\\/]scheduled-tasks[\\/][^\\/]+[\\/]SKILL\.md$/i;

const has = ({ children }: ConfigNode, name: RegExp): boolean =>
  children.some(({ key, keyPath }) => key && name.test(String(keyPath.at(-1))));

/** A scheduled or triggered job goes whole. Without its prompt, or a part of it, it would still fire. */
function isJob(node: ConfigNode): boolean {
  if (node.scalar) return false;
  // A whole settings file can have a "command" and an "interval" that have nothing to do with each other.
  if (node.keyPath.length === 0)
    return has(node, SCHEDULE) ? has(node, ACTION) : has(node, /^when$/) && has(node, /^then$/);
  const isListed = JOB_LIST.test(String(node.keyPath.at(-2)));
  return [isListed, has(node, SCHEDULE) || has(node, TRIGGER), has(node, ACTION)].filter(Boolean).length >= 2;
}

/** The outermost job that a node lies in. */
function jobAround(node: ConfigNode | undefined): ConfigNode | undefined {
  return node && (jobAround(node.parent) ?? (isJob(node) ? node : undefined));
}

/** A Markdown file whose body is the prompt of a scheduled job. */
export const isScheduledPrompt = (path: string, frontMatter?: ConfigTree): boolean =>
  SCHEDULED_SKILL.test(path) || !!frontMatter?.roots.some((root) => has(root, SCHEDULE));
