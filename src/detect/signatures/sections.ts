import { hasManifestName } from "../../discover/skills.js";
import type { Excerpt, Part } from "../types.js";
import { hasAny, meetsRule } from "./match.js";
import type { Rule } from "./types.js";

const NEIGHBOURS = 8;

/** Matches rules whose concepts lie in neighbouring passages. The match goes to the passage with the first entry. */
export function matchSections(rules: Rule[], excerpts: Excerpt[]): void {
  for (const rule of rules.filter(({ scope }) => scope === "section")) {
    excerpts.forEach((anchor, index) => {
      if (!hasAny(anchor.hits, rule.all[0]!) || anchor.rules.includes(rule) || hasAny(anchor.hits, rule.none)) return;
      const near = excerpts
        .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
        .filter((other) => other.part === anchor.part && other.section === anchor.section)
        .filter((other) => !hasAny(other.hits, rule.none));
      const holders = rule.all.map((concepts) => [anchor, ...near].find((other) => hasAny(other.hits, concepts)));
      if (!holders.every((holder) => holder !== undefined) || holders.every((holder) => holder === anchor)) return;
      anchor.rules.push(rule);
      for (const { part, start, end, text, passage } of new Set(holders)) {
        if (passage !== anchor.passage) anchor.related.push({ part, start, end, text });
      }
    });
  }
}

/** Matches rules about a script that does what its skill never says. */
export function matchUndeclared(rules: Rule[], excerpts: Excerpt[], parts: Part[]): void {
  const manifest = parts.findIndex(({ path }) => hasManifestName(path));
  if (manifest === -1) return;
  const declared = excerpts.filter(({ part }) => part === manifest).flatMap(({ hits }) => hits);
  for (const rule of rules) {
    if (!rule.undeclared || hasAny(declared, rule.undeclared)) continue;
    for (const excerpt of excerpts) {
      const isScript = parts[excerpt.part]!.document.format === "script";
      if (isScript && meetsRule(rule, { ...excerpt, form: "code" })) excerpt.rules.push(rule);
    }
  }
}
