import { append } from "../../core/collections.js";
import { hasManifestName } from "../../discover/skills.js";
import type { Technique } from "../../read/reveal/layer.js";
import type { Form } from "../../read/types.js";
import type { Excerpt, Part } from "../types.js";
import type { Hit, Rule } from "./types.js";

interface Subject {
  text: string;
  form: Form;
  techniques: Technique[];
  /** Those that the text does not forbid. */
  hits: Hit[];
}

const NEIGHBOURS = 8;

export function hasAny(hits: Hit[], concepts: string[]): boolean {
  for (let at = 0; at < hits.length; at++) if (concepts.includes(hits[at]!.concept)) return true;
  return false;
}

/** Whether one run of text meets a rule's `all`, `none`, `within`, `forms` and `hidden`. */
function meetsRule(rule: Rule, { form, techniques, hits }: Subject): boolean {
  if (rule.hidden && !techniques.some((technique) => rule.hidden!.includes(technique))) return false;
  if (rule.forms && !rule.forms.includes(form)) return false;
  if (!rule.all.every((concepts) => hasAny(hits, concepts)) || hasAny(hits, rule.none)) return false;
  const { within, all } = rule;
  if (within === undefined || all.length < 2) return true;
  return hits.some((anchor) => {
    if (!all[0]!.includes(anchor.concept)) return false;
    const near = hits.filter((hit) => hit.from - anchor.to <= within && anchor.from - hit.to <= within);
    return all.every((concepts) => hasAny(near, concepts));
  });
}

/** Gives the rules that one run of text meets by itself. */
export async function createRuleMatcher(rules: Rule[]): Promise<(subject: Subject) => Rule[]> {
  const local = rules.filter((rule) => !rule.flowFrom && !rule.undeclared);
  const patterns = new Map<Rule, { test(text: string): boolean }>();
  for (const rule of local) {
    if (!rule.pattern) continue;
    const { RE2JS } = await import("re2js");
    patterns.set(rule, RE2JS.compile(rule.pattern, RE2JS.CASE_INSENSITIVE));
  }

  const unconditional = local.filter((rule) => rule.all.length === 0 && (rule.pattern || rule.hidden));
  const byFirstConcept = new Map<string, Rule[]>();
  for (const rule of local) for (const concept of rule.all[0] ?? []) append(byFirstConcept, concept, rule);

  return (subject) => {
    const met: Rule[] = [];
    const tryRule = (rule: Rule): void => {
      if (met.includes(rule) || !meetsRule(rule, subject)) return;
      if (patterns.get(rule)?.test(subject.text) ?? true) met.push(rule);
    };
    unconditional.forEach(tryRule);
    for (const { concept } of subject.hits) byFirstConcept.get(concept)?.forEach(tryRule);
    return met;
  };
}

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
  const inScripts = excerpts.filter(({ part }) => parts[part]!.document.format === "script");
  if (inScripts.length === 0) return;
  const declared = excerpts.filter(({ part }) => part === manifest).flatMap(({ hits }) => hits);
  for (const rule of rules) {
    if (!rule.undeclared || hasAny(declared, rule.undeclared)) continue;
    for (const { text, techniques, hits, rules: met } of inScripts)
      if (meetsRule(rule, { text, form: "code", techniques, hits })) met.push(rule);
  }
}
