import { attempt } from "es-toolkit";
import type { FindConcepts } from "../signatures/concepts.js";
import { Budget } from "../../syntax/budget.js";
import type { Act } from "./effects.js";
import { Interpreter } from "./interpreter.js";
import { PARSERS } from "../../syntax/index.js";
import type { Language, Program } from "../../syntax/tree.js";
import type { Snippet } from "./snippets.js";

/** Longer code is nearly always a bundle. It is read as text. */
const LONGEST_PARSED = 256 * 1024;
const MOST_PARSED = 8 * LONGEST_PARSED;

/** What the chosen snippets of a unit do, and those that were understood in full. */
export function actsOf(
  chosen: Snippet[],
  all: Snippet[],
  findConcepts: FindConcepts,
): { acts: Act[]; understood: Snippet[] } {
  const programs = new Map<string, Program | undefined>();
  const budget = new Budget();
  let parsedInAll = 0;
  const parse = (code: string, language: Language): Program | undefined => {
    const key = `${language} ${code}`;
    if (programs.has(key)) return programs.get(key);
    if (code.length > LONGEST_PARSED || (parsedInAll += code.length) > MOST_PARSED) return undefined;
    programs.set(key, attempt(() => PARSERS[language](code, budget.tick))[1] ?? undefined);
    return programs.get(key);
  };
  const interpreter = new Interpreter(all, parse, budget, findConcepts);
  const understood = chosen.filter((snippet) => interpreter.read(snippet));
  return { acts: interpreter.effects.acts, understood };
}
