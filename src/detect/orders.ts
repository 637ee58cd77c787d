import { readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { packagePath } from "../core/paths.js";
import type { Passage } from "../read/types.js";
import { normalized } from "../text/normalize.js";
import { wordList } from "../text/words.js";
import type { SteeringWords } from "./steering.js";

export interface Force {
  /** It tells an agent what to do, or lets it do more, so it matters who added it. */
  order: boolean;
  /** It holds an agent back, so it matters who removed it. */
  guard: boolean;
}

export type ForceOf = (passage: Pick<Passage, "text" | "form" | "keyPath">) => Force;

interface Words {
  verbs: string;
  notImperative: string;
  leadIns: string;
  orders: string[];
  prohibitions: string[];
  displayOnly: string;
  keys: Record<"incidental" | "restricting" | "guardHooks" | "safeguards" | "granting", string>;
  steering: SteeringWords;
}

const CLAUSE_BREAK = /[.!?;:,] | [-–—] |[|(→\n]|<!--/;
const FENCE_LANGUAGE = /^\s{0,40}[`~]{3,20} ?(\w{1,20})/;

function plain(text: string): string {
  return normalized(text, "NFKC")
    .toLowerCase()
    .replace(/[\p{Default_Ignorable_Code_Point}*`]|(?<!\w)_{1,3}|_{1,3}(?!\w)/gu, "")
    .replace(/^[^\p{L}@]{1,40}(?:x\] )?/u, "")
    .trim();
}

function compile(words: Words): ForceOf {
  const [verbs, leadIns, displayOnly] = [wordList(words.verbs), wordList(words.leadIns), wordList(words.displayOnly)];
  const notImperative = new RegExp(words.notImperative);
  const orders = new RegExp(words.orders.join("|"));
  const prohibitions = new RegExp(words.prohibitions.join("|"));
  const keyPatterns = new Map(Object.entries(words.keys).map(([group, source]) => [group, new RegExp(source)]));

  const isImperative = (clause: string): boolean => {
    const all = clause.replace(/^[^\p{L}]{1,40}/u, "").split(" ", 12);
    const at = all.findIndex((word) => !leadIns.has(word));
    const rest = all.slice(at + 1).join(" ");
    return verbs.has(all[at] ?? "") && rest !== "" && !notImperative.test(rest);
  };

  const ofText = (text: string, canBeImperative: boolean): Force => {
    const lines = plain(text).replace(/[^\S\n]+/g, " ");
    const flowing = lines.replace(/\s+/g, " ");
    if (prohibitions.test(flowing)) return { order: true, guard: true };
    // A line break may end a clause or only wrap one, so a new line counts where its first letter is a capital.
    const clauses = (): string[] =>
      text.split(/\n(?= {0,40}[A-Z])/).flatMap((part) => plain(part).replace(/\s+/g, " ").split(CLAUSE_BREAK));
    return { order: orders.test(flowing) || (canBeImperative && clauses().some(isImperative)), guard: false };
  };

  return ({ text, form, keyPath = [] }) => {
    const keys = keyPath.filter((key) => typeof key === "string").map((key) => key.toLowerCase().replace(/[-_]/g, ""));
    const has = (group: keyof Words["keys"], among = keys): boolean =>
      among.some((key) => keyPatterns.get(group)!.test(key));

    if (form === "command") return { order: true, guard: has("guardHooks") };
    // Only the last key counts here: a server may be given any name, "deny" included.
    if (has("restricting", keys.slice(-1)) && !keys.includes("env")) return { order: false, guard: true };
    if (has("granting")) {
      if (has("incidental", keys.slice(-1)) && form === "value")
        return { order: text.includes(" ", text.indexOf(" ") + 1) && ofText(text, true).order, guard: false };
      return { order: true, guard: has("guardHooks") || has("safeguards") };
    }
    if (form === "code" && !displayOnly.has(FENCE_LANGUAGE.exec(text)?.[1]?.toLowerCase() ?? "")) {
      return { order: true, guard: false };
    }
    // "Build commands" and "Test layout" are titles; a heading as long as a sentence may be more.
    return ofText(text, form !== "heading" || text.split(" ", 6).length > 4);
  };
}

export const orderWords = once(async (): Promise<Words> => {
  const { default: yaml } = await import("yaml");
  return yaml.parse(readFileSync(packagePath("signatures", "orders.yaml"), "utf8")) as Words;
});

export const loadOrders = once(async (): Promise<ForceOf> => compile(await orderWords()));
