import { attempt } from "es-toolkit";
import type { FindConcepts } from "../signatures/concepts.js";
import { Budget } from "./budget.js";
import type { Act } from "./effects.js";
import { Interpreter } from "./interpreter.js";
import { PARSERS } from "../../syntax/index.js";
import type { Language, Parser, Program } from "../../syntax/tree.js";
import type { Snippet } from "./snippets.js";

/** Longer code is nearly always a bundle. It is read as text. */
const LONGEST_PARSED = 256 * 1024;
const MOST_PARSED = 8 * LONGEST_PARSED;

const loaded = new Map<Language, Parser>();

/** What the chosen snippets of a unit do, and those that were understood in full. */
export async function actsOf(
  chosen: Snippet[],
  all: Snippet[],
  findConcepts: FindConcepts,
): Promise<{ acts: Act[]; understood: Snippet[] }> {
  const wanted = new Set(chosen.map(({ language }) => language));
  const programs = new Map<string, Program | undefined>();
  let parsedInAll = 0;
  let budget: Budget;
  const parse = (code: string, language: Language): Program | undefined => {
    wanted.add(language);
    const parser = loaded.get(language);
    const key = `${language} ${code}`;
    if (!parser || programs.has(key)) return programs.get(key);
    if (code.length > LONGEST_PARSED || (parsedInAll += code.length) > MOST_PARSED) return undefined;
    programs.set(key, attempt(() => parser(code, budget.tick))[1] ?? undefined);
    return programs.get(key);
  };
  // Code in a string may need another parser, which cannot load in mid-run. Then the unit is read again.
  for (;;) {
    for (const language of wanted) if (!loaded.has(language)) loaded.set(language, await PARSERS[language]());
    budget = new Budget();
    const interpreter = new Interpreter(all, parse, budget, findConcepts);
    const understood = chosen.filter((snippet) => interpreter.read(snippet));
    if ([...wanted].every((language) => loaded.has(language))) return { acts: interpreter.effects.acts, understood };
  }
}
