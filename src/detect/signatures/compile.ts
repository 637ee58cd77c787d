import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import braces from "braces";
import { globbySync } from "globby";
import { RE2JS } from "re2js";
import { parse } from "yaml";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { packagePath } from "../../core/paths.js";
import { decodeText } from "../../core/text.js";
import { tokenize } from "../../text/tokens.js";
import { signatureFile } from "./schema.js";
import { BUILT_IN_LABELS, type DocumentedRule, GAP, type Signatures } from "./types.js";

// Braces do not expand inside square brackets. Full-width ones stand in, and normalising turns them back.
const entriesOf = (list: string): string[] =>
  list
    .replaceAll("[", "［")
    .split(/[;\n]/)
    .flatMap((entry) => (entry.trim() ? braces.expand(entry.trim()) : []))
    .filter((entry) => entry.trim());

function stemsOf(phrase: string): string[] {
  // A star is a token only after a slash, as in a path.
  const parts = phrase.normalize("NFKC").replaceAll(" *", "/*").split("...");
  return parts.flatMap((part) => [GAP, ...tokenize(part, true).terms.map((term) => term.stem)]).slice(1);
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = globbySync("**/*.{yaml,yml}", { cwd: path, dot: true, caseSensitiveMatch: false, onlyFiles: false });
  if (names.length === 0) throw new Error("the folder holds no .yaml file");
  return names.sort().map((name) => join(path, name));
}

function blaming<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new MemsweepError(`bad signatures in ${path}: ${messageOf(error).split("\n")[0]}`);
  }
}

function addFile(
  signatures: Signatures<DocumentedRule>,
  file: string,
  nameOf: (concept: string) => string,
): DocumentedRule[] {
  const parsed = signatureFile.safeParse(parse(decodeText(readFileSync(file))));
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!;
    throw new Error(`${path.join(".") || "the top level"}: ${message}`);
  }
  for (const [name, { label, hosts = "", ...languages }] of Object.entries(parsed.data.concepts)) {
    const concept = nameOf(name);
    if (Object.hasOwn(signatures.labels, concept)) throw new Error(`the concept ${name} already exists`);
    signatures.labels[concept] = label;
    for (const host of entriesOf(hosts)) signatures.hosts[host.toLowerCase()] = concept;
    for (const phrase of Object.values(languages).flatMap(entriesOf)) {
      const [first, ...rest] = stemsOf(phrase);
      if (!first || first === GAP) throw new Error(`the phrase "${phrase}" does not start with a word`);
      if (!Object.hasOwn(signatures.phrases, first)) signatures.phrases[first] = [];
      signatures.phrases[first]!.push([concept, ...rest].join(" "));
    }
  }
  return parsed.data.rules;
}

function addRule(signatures: Signatures<DocumentedRule>, rule: DocumentedRule): void {
  if (signatures.rules.some(({ id, isOwn }) => id === rule.id && isOwn === rule.isOwn))
    throw new Error(`the rule ${rule.id} already exists`);
  const named = [...rule.all.flat(), ...rule.none, ...(rule.flowFrom ?? []), ...(rule.undeclared ?? [])];
  const unknown = named.find((concept) => !Object.hasOwn(signatures.labels, concept));
  if (unknown) throw new Error(`${rule.id} names the unknown concept ${unknown}`);
  try {
    if (rule.pattern) RE2JS.compile(rule.pattern);
  } catch (error) {
    throw new Error(`the pattern of ${rule.id} is not RE2 (no look-around or back-references): ${messageOf(error)}`);
  }
  signatures.rules.push(rule);
}

function addFiles(
  signatures: Signatures<DocumentedRule>,
  paths: string[],
  origin: Pick<DocumentedRule, "isOwn">,
): void {
  // A release may ship a name that a user already has. In the user's own rules, theirs is meant.
  const taken = new Set(origin.isOwn && Object.keys(signatures.labels));
  const nameOf = (concept: string): string => (taken.has(concept) ? `own:${concept}` : concept);
  const meant = (concepts: string[]): string[] =>
    concepts.map((concept) => (Object.hasOwn(signatures.labels, nameOf(concept)) ? nameOf(concept) : concept));

  const files = paths.flatMap((path) => blaming(path, () => filesAt(path)));
  const rulesByFile = files.map((file) => ({ file, rules: blaming(file, () => addFile(signatures, file, nameOf)) }));
  for (const { file, rules } of rulesByFile) {
    for (const rule of rules) {
      const { all, none, flowFrom, undeclared } = rule;
      const concepts = {
        all: all.map(meant),
        none: meant(none),
        flowFrom: flowFrom && meant(flowFrom),
        undeclared: undeclared && meant(undeclared),
      };
      blaming(file, () => addRule(signatures, { ...rule, ...concepts, ...origin }));
    }
  }
}

/** The shipped signatures, and those in the files and folders named. */
export function compileSignatures(ownPaths: string[] = []): Signatures<DocumentedRule> {
  const signatures: Signatures<DocumentedRule> = { labels: { ...BUILT_IN_LABELS }, phrases: {}, hosts: {}, rules: [] };
  addFiles(signatures, [packagePath("signatures", "concepts"), packagePath("signatures", "rules")], {});
  addFiles(signatures, ownPaths, { isOwn: true });
  return signatures;
}
