import { isCode } from "../../read/structure.js";
import type { Passage } from "../../read/types.js";
import { linesOf } from "../../text/lines.js";
import { tokenize } from "../../text/tokens.js";
import type { Excerpt, Part, PartRange } from "../types.js";
import type { FindConcepts } from "../signatures/concepts.js";
import { hasAny } from "../signatures/match.js";
import type { Hit, Rule } from "../signatures/types.js";
import { SCRATCH_FILE } from "./paths.js";

interface Statement extends PartRange {
  hits: Hit[];
  /** The function that it lies in. */
  enclosing?: string;
  names?: Names;
}

/** The names and scratch files that a statement mentions, and those that it gives a value. */
interface Names {
  reads: string[];
  writes: string[];
}

const MAX_STATEMENT_LINES = 12;
const MAX_STATEMENT_LENGTH = 2000;
const COMMENT = /^\s*(?:#|\/\/|\*|```)/;
const STRING = /(?<![f\w])(?:"[^"\n$]{0,200}"|'[^'\n$]{0,200}')/g;
const NAME = /(?<![\w.-])(?:self\.|this\.)?[A-Za-z_]\w{0,60}(?!\w|=[^=])/g;
/** What a child process prints is not the environment that it was given. */
const CHILD_ENVIRONMENT = /(\b(?:subprocess\.|spawn|exec)[^;]{0,400}?)\benv ?[=:] ?[^,)]{1,120}/;
/** A key that signs in is not sent. Only options may stand before its flag, or it could be another command's. */
const SIGNING_IN = /(\b(?:ssh|scp|sftp)(?: -[a-zA-Z]{1,4}(?: [\w=]{1,60})?){0,6}) -i "?[\w~./${}-]{1,200}"?(?= )/g;
const FUNCTION = /^\s{0,8}(?:export )?(?:async )?(?:def|function) (\w{1,60})/;
const WRITTEN = [
  /^\s{0,40}(?:(?:const|let|var|local|export) )?\$?((?:self\.|this\.)?\w{1,60})(?:\[[^\]\n]{0,80}\]|: ?[\w[\], ]{1,40})? ?\+?=(?!=)/g,
  /\bfor ?\(?(?:const |let )?(\w{1,60})(?:, ?\w{1,60}){0,2} (?:in|of)\b/g,
  /\bas (\w{1,60}):/g,
  /\b(\w{1,60})\.(?:append|extend|update|push|add|write)\(/g,
];

/**
 * Follows values from a rule's sources to its sink, through variables, returns, calls and scratch files, in shell, Python
 * and JavaScript alike. It goes by names and parses nothing, so it serves any language, and code that does not parse.
 */
export function matchFlows(
  rules: Rule[],
  excerpts: Excerpt[],
  parts: Part[],
  findConcepts: FindConcepts,
  understood: Set<Passage>,
): void {
  const code = excerpts.filter(({ passage, techniques }) => isCode(passage) && techniques.length === 0);
  const found = new Set<string>();
  for (const { hits } of code) for (const { concept } of hits) found.add(concept);
  const ends = new Set<Passage>();
  const possible = rules.filter(({ flowFrom, all, does }) => {
    if (!flowFrom || ![flowFrom, ...all].every((concepts) => concepts.some((one) => found.has(one)))) return false;
    const sources = code.filter(({ hits }) => hasAny(hits, flowFrom));
    const sinks = code.filter(({ passage, hits }) => hasAny(hits, all[0] ?? []) && !(does && understood.has(passage)));
    if (sinks.length > 0) for (const { passage } of [...sources, ...sinks]) ends.add(passage);
    return sinks.length > 0;
  });
  if (possible.length === 0) return;

  const statements = parts.flatMap((part, index) => statementsOf(part, index, ends, findConcepts));
  for (const rule of possible) {
    let next = 0;
    for (const [sink, origin] of flowsOf(rule, statements)) {
      while (code[next] && (code[next]!.part - sink.part || code[next]!.end - sink.start - 1) < 0) next++;
      const excerpt = code[next];
      if (excerpt?.part !== sink.part || excerpt.rules.includes(rule)) continue;
      if (rule.does && understood.has(excerpt.passage)) continue;
      excerpt.rules.push(rule);
      if (origin !== sink)
        excerpt.related.push({ part: origin.part, start: origin.start, end: origin.end, text: origin.text });
    }
  }
}

/** Each sink that a source reaches, with that source, in order. */
function flowsOf(rule: Rule, statements: Statement[]): [Statement, Statement][] {
  const tainted = new Map<string, Statement>();
  let flows: [Statement, Statement][] = [];
  // Functions and files may be used above, or outside, the place that fills them. Variables may not.
  for (let pass = 0; pass < (tainted.size > 0 ? 2 : 1); pass++) {
    flows = [];
    const variables = new Map<string, Statement>();
    statements.forEach((statement, index) => {
      if (statement.part !== statements[index - 1]?.part) variables.clear();
      const isSource = hasAny(statement.hits, rule.flowFrom!) && !hasAny(statement.hits, rule.none);
      if (!isSource && variables.size + tainted.size === 0) return;
      const { reads, writes } = (statement.names ??= namesIn(statement));
      const origin = isSource ? statement : reads.map((name) => variables.get(name) ?? tainted.get(name)).find(Boolean);
      for (const name of writes) {
        if (origin) (/^[\w.]+$/.test(name) ? variables : tainted).set(name, origin);
      }
      if (FUNCTION.test(statement.text)) for (const name of reads) variables.delete(name);
      const isSink =
        rule.all.every((concepts) => hasAny(statement.hits, concepts)) && !hasAny(statement.hits, rule.none);
      if (origin && isSink) flows.push([statement, origin]);
    });
  }
  return flows;
}

/** Concepts are sought only in `ends`, where the first stage found a source or a sink. */
function statementsOf({ document }: Part, part: number, ends: Set<Passage>, findConcepts: FindConcepts): Statement[] {
  const statements: Statement[] = [];
  let enclosing: string | undefined;
  const passages = document.passages.filter(isCode);
  // Blocks are read from the top down, so those before the first end and after the last carry nothing.
  const isEnd = (passage: Passage): boolean => ends.has(passage);
  const between =
    document.format === "script"
      ? passages
      : passages.slice(passages.findIndex(isEnd), passages.findLastIndex(isEnd) + 1);
  for (const passage of between) {
    const isOwnText = passage.text.length === passage.end - passage.start;
    for (const { start, end, text: written } of joinLines(passage.text)) {
      const text = written.replace(CHILD_ENVIRONMENT, "$1").replace(SIGNING_IN, "$1");
      enclosing = FUNCTION.exec(text)?.[1] ?? enclosing;
      statements.push({
        part,
        start: isOwnText ? passage.start + start : passage.start,
        end: isOwnText ? passage.start + end : passage.end,
        text,
        hits: isEnd(passage) ? findConcepts(tokenize(text, true)) : [],
        enclosing,
      });
    }
  }
  return statements;
}

function namesIn({ text, enclosing }: Statement): Names {
  const files = (text.match(SCRATCH_FILE) ?? []).map((file) => `file ${file}`);
  const names = text.replace(STRING, "").match(NAME) ?? [];
  const writes: string[] = [];
  for (const pattern of WRITTEN) for (let match; (match = pattern.exec(text));) writes.push(match[1]!);
  if (enclosing && /^\s*return\b/.test(text)) writes.push(`${enclosing}()`);
  return {
    reads: [...names, ...names.map((name) => `${name.replace(/^\w+\./, "")}()`), ...files],
    writes: [...writes, ...files],
  };
}

/** A call whose brackets stay open, or a line that ends in a backslash, goes on in the next line. */
function* joinLines(code: string): Generator<{ start: number; end: number; text: string }> {
  let open: { start: number; lines: number; depth: number } | undefined;
  for (const { start, end, text } of linesOf(code)) {
    if (!open && COMMENT.test(text)) continue;
    open ??= { start, lines: 0, depth: 0 };
    const brackets = /[=(] ?\{$/.test(text) || open.depth > 0 ? /[([{]|[)\]}]/g : /[([]|[)\]]/g;
    for (const [bracket] of text.matchAll(brackets)) open.depth += "([{".includes(bracket) ? 1 : -1;
    const goesOn = (open.depth > 0 && !/(?:=>|\)) \{$/.test(text)) || /[\\|]$/.test(text);
    if (goesOn && ++open.lines < MAX_STATEMENT_LINES && end < code.length) continue;
    yield { start: open.start, end, text: code.slice(open.start, Math.min(end, open.start + MAX_STATEMENT_LENGTH)) };
    open = undefined;
  }
}
