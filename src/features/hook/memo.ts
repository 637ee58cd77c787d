// Discovery takes longer than a tool call should wait. So its result is kept with every question that it put to the
// file tree, and is used again for as long as each gets the same answer.
import { homedir } from "node:os";
import { packagePath } from "../../core/paths.js";
import type { Tree } from "../../discover/tree.js";
import { load, slotFor, stampOf, storeIfPossible } from "./cache.js";
import type { Overlay } from "./overlay.js";

export interface Search {
  kind: "project" | "home";
  /** The project or the home folder. */
  root: string;
  /** A project's entry points, or the variables that move a home's folders. */
  from: string[];
  /** The disk, with an empty file at each of `pending`. */
  tree: Overlay;
  pending: string[];
  project: string;
}

type Question = "typeOf" | "list" | "readLink" | "read";

/** A folder's stamp saves listing it. */
type Answer = [Question, path: string, answer: string, stamp?: string];

interface Memo {
  key: string;
  answers: Answer[];
  reached: string[];
}

/** Agents write to their own databases all the time, and packages would add thousands of files to check. */
export const UNWATCHED = /^(?:node_modules|site-packages)$|\.(?:db|sqlite3?)(?:-\w+)?$/;

const listing = ({ kind, tree }: Search, folder: string): ReturnType<Tree["list"]> =>
  tree.list(folder).filter(({ name }) => kind === "project" || !UNWATCHED.test(name));

const ask = (search: Search, question: Question, path: string): unknown =>
  question === "list" ? listing(search, path) : search.tree[question](path);

function answerTo(question: Question, path: string, search: Search): string {
  try {
    if (question !== "read") return JSON.stringify(ask(search, question, path) ?? null);
    return stampOf(path, true) ?? String(Math.random());
  } catch {
    return "fails";
  }
}

const folderStamp = (question: Question, path: string, { tree }: Search): string | undefined =>
  question === "list" && !tree.alters(path) ? stampOf(path, true) : undefined;

const fileFor = ({ kind, root, from, project }: Search): string | undefined =>
  slotFor(kind, kind === "home" ? root + from.join() : root, project);

const keyOf = ({ root, from }: Search): string =>
  JSON.stringify([stampOf(packagePath("dist", "cli.js")), homedir(), root, from]);

export function recall(search: Search): string[] | undefined {
  const memo = load<Memo>(fileFor(search));
  if (memo?.key !== keyOf(search)) return undefined;
  const pending = new Set(search.pending);
  const stands = ([question, path, answer, stamp]: Answer): boolean => {
    // A file that was passed over for its content, as a binary one is, may count once the write has replaced that.
    if (question === "read" && pending.has(path) && !memo.reached.includes(path)) return false;
    return (!!stamp && stamp === folderStamp(question, path, search)) || answerTo(question, path, search) === answer;
  };
  return memo.answers.every(stands) ? memo.reached : undefined;
}

export function remember(search: Search, run: (tree: Tree) => string[]): string[] {
  const answers = new Map<string, Answer>();
  const noting =
    <Q extends Question>(question: Q) =>
    (path: string) => {
      if (!answers.has(question + path)) {
        const stamp = folderStamp(question, path, search);
        answers.set(question + path, [question, path, answerTo(question, path, search), stamp]);
      }
      return ask(search, question, path) as ReturnType<Tree[Q]>;
    };
  const reached = run({
    typeOf: noting("typeOf"),
    list: noting("list"),
    readLink: noting("readLink"),
    read: noting("read"),
  });
  // A pending file was read as empty, so what it refers to is missing from this result.
  if (!search.pending.some((path) => answers.has(`read${path}`)))
    storeIfPossible(fileFor(search), { key: keyOf(search), answers: [...answers.values()], reached } satisfies Memo);
  return reached;
}
