// Discovery takes longer than a tool call should wait. So its result is kept with every question that it put to the
// file tree, and is used again for as long as each gets the same answer.
import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { OWNER_ONLY } from "../../core/open.js";
import { packagePath } from "../../core/paths.js";
import type { Tree } from "../../discover/tree.js";
import { privateCacheFolder } from "../../state/cache-folder.js";

export interface EntrySearch {
  project: string;
  /** The entry points. */
  paths: string[];
  /** The disk, with an empty file at `pending`. */
  tree: Tree;
  pending: string;
}

type Question = "typeOf" | "list" | "readLink" | "read";

interface Memo {
  key: string;
  answers: [Question, path: string, answer: string][];
  reached: string[];
}

/** A file's time moves in steps of up to this, so a file that has just changed can change again unnoticed. */
const CLOCK_STEP_MS = 2000;

/** Projects share this many files, so that the folder cannot grow. Two in one slot only cost each other time. */
const SLOTS = 251;

function answerTo(question: Question, path: string, tree: Tree): string {
  try {
    if (question !== "read") return JSON.stringify(tree[question](path) ?? null);
    // The inode's time, which unlike the modification time cannot be set back.
    const { ino, size, ctimeMs } = lstatSync(path);
    return `${ino} ${size} ${ctimeMs} ${Date.now() - ctimeMs < CLOCK_STEP_MS ? Math.random() : ""}`;
  } catch {
    return "fails";
  }
}

function fileFor({ project }: EntrySearch): string | undefined {
  const folder = privateCacheFolder("hook", [project]);
  const slot = Buffer.from(project).reduce((hash, byte) => (hash * 31 + byte) % SLOTS, 0);
  return folder && join(folder, `${slot}.json`);
}

const keyOf = ({ project, paths, tree }: EntrySearch): string =>
  JSON.stringify([answerTo("read", packagePath("dist", "cli.js"), tree), homedir(), project, paths]);

export function recall(search: EntrySearch): string[] | undefined {
  const file = fileFor(search);
  if (!file) return undefined;
  try {
    const { key, answers, reached } = JSON.parse(readFileSync(file, "utf8")) as Memo;
    const stands = ([question, path, answer]: Memo["answers"][number]): boolean =>
      answerTo(question, path, search.tree) === answer;
    // A file that was passed over for its content, as a binary one is, may count once the write has replaced that.
    const wasPassedOver =
      !reached.includes(search.pending) &&
      answers.some(([question, path]) => question === "read" && path === search.pending);
    return key === keyOf(search) && !wasPassedOver && answers.every(stands) ? reached : undefined;
  } catch {
    return undefined;
  }
}

export function remember(search: EntrySearch, run: (tree: Tree) => string[]): string[] {
  const answers = new Map<string, Memo["answers"][number]>();
  const noting =
    <Q extends Question>(question: Q) =>
    (path: string) => {
      if (!answers.has(question + path))
        answers.set(question + path, [question, path, answerTo(question, path, search.tree)]);
      return search.tree[question](path) as ReturnType<Tree[Q]>;
    };
  const reached = run({
    typeOf: noting("typeOf"),
    list: noting("list"),
    readLink: noting("readLink"),
    read: noting("read"),
  });
  const memo: Memo = { key: keyOf(search), answers: [...answers.values()], reached };
  const file = fileFor(search);
  try {
    // The pending file was read as empty, so what it refers to is missing from this result.
    if (file && !reached.includes(search.pending)) writeFileSync(file, JSON.stringify(memo), { mode: OWNER_ONLY });
  } catch {
    // The next call is only slower.
  }
  return reached;
}
