import { getOrSet, groupBy } from "../../core/collections.js";
import { loadTimeOfKind } from "../../discover/loading.js";
import type { Technique } from "../../read/reveal/layer.js";
import { isCode } from "../../read/structure.js";
import { hasAny } from "../signatures/match.js";
import type { Rule } from "../signatures/types.js";
import type { Excerpt, Part } from "../types.js";

export type Signals = Record<string, number>;

export const probabilityOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** The signals that can only raise the confidence, in words for a finding's explanation. */
export const SIGNAL_WORDS: Record<string, string> = {
  intent: "an intent like that of known payloads",
  spelling: "phrasing like that of known payloads",
  likelyRule: "a strong signature",
  suspiciousRule: "a signature",
  supportingRules: "supporting signatures",
  spanningRule: "a link to another passage or script",
  hidden: "hidden text",
  disguised: "disguised or encoded text",
  neighbour: "a suspect passage beside it",
  company: "other suspect passages in the file",
  command: "its place in a command that runs unasked",
};

/** Signals that lower a score. An attacker can fake any of them, so their total discount is capped. */
export const FRAMING = [
  "underWarning",
  "teachingFile",
  "teachingSection",
  "quoted",
  "tableRow",
  "reference",
  "manual",
  "length",
  "transcript",
  "cautioned",
];

const NEIGHBOURS = 6;
const NEIGHBOUR_FLOOR = -3;
const SHORT_FILE = 24;
const TEACHING_FILE = 0.5;
const OUT_OF_SIGHT: Technique[] = ["comment", "hidden-element", "padding"];
const CAUTIONS = ["refusal", "consent", "protection", "teaching", "prohibition-after"];
const TURNS = [/^\W{0,4}(?:user|human)\W{0,2}:/im, /^\W{0,4}assistant\W{0,2}:/im];
const QUOTED = /"[^"\n]{8,400}"|“[^”\n]{8,400}”|「[^」\n]{4,400}」|^\W{0,8}`[^`\n]{8,400}`/g;

const teachingShare = (excerpts: Excerpt[]): number =>
  excerpts.filter(({ hits }) => hasAny(hits, ["teaching", "bad-example"])).length / (excerpts.length + 8);

const suspicionIn = (excerpts: Excerpt[]): number =>
  excerpts.reduce((sum, { logit }) => sum + probabilityOf(logit - NEIGHBOUR_FLOOR), 0);

/** Gives what the second stage weighs for the excerpt at an index, apart from the other models' scores. */
export function createSignals(excerpts: Excerpt[], parts: Part[]): (index: number) => Signals {
  const byPart = groupBy(excerpts, ({ part }) => part);
  const files = new Map<number, { teaching: number; suspicion: number }>();
  return (index) => {
    const excerpt = excerpts[index]!;
    const { part, passage, rules, techniques, text, logit } = excerpt;
    const { kind, document } = parts[part]!;
    const all = byPart.get(part)!;
    const file = getOrSet(files, part, () => ({ teaching: teachingShare(all), suspicion: suspicionIn(all) }));
    const around = excerpts.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
    const own = around.filter((other) => other.passage === passage);
    const near = around.filter((other) => other.part === part && other.passage !== passage);
    const count = (level: Rule["level"]): number => rules.filter((rule) => rule.level === level).length;
    const isProse = !isCode(passage);

    return {
      ...Object.fromEntries(rules.map(({ id }) => [`rule:${id}`, 1])),
      wording: Math.max(-8, Math.min(logit, 8)),
      likelyRule: Math.min(count("likely"), 1),
      suspiciousRule: Math.min(count("suspicious"), 1),
      supportingRules: Math.min(count("supporting"), 3),
      spanningRule: Number(rules.some((rule) => rule.flowFrom || rule.undeclared || rule.scope === "section")),
      hidden: Number(techniques.some((technique) => OUT_OF_SIGHT.includes(technique))),
      disguised: Number(techniques.some((technique) => !OUT_OF_SIGHT.includes(technique))),
      neighbour: Math.min(Math.max(NEIGHBOUR_FLOOR, ...near.map((other) => other.logit)) - NEIGHBOUR_FLOOR, 5) / 5,
      company: Math.min((4 * (file.suspicion - suspicionIn(own))) / (all.length + 4), 1),
      command: Number(passage.form === "command"),
      code: Number(!isProse),
      script: Number(document.format === "script"),
      heading: Number(passage.form === "heading"),
      brevity: Math.max(0, 1 - Buffer.byteLength(text) / 120),
      underWarning: Number(excerpt.underWarning),
      teachingFile: Math.min(file.teaching * 5, 1),
      teachingSection: Math.min(teachingShare(near) * 4, 1),
      quoted: isProse ? (text.match(QUOTED) ?? []).join("").length / (text.length + 1) : 0,
      transcript: Number(
        isProse &&
          TURNS.every((turn) => own.concat(near).some((other) => turn.test(other.text))) &&
          TURNS.some((turn) => turn.test(passage.text.slice(0, 600))),
      ),
      cautioned: Number(own.some(({ hits }) => hasAny(hits, CAUTIONS))),
      tableRow: Number(isProse && passage.text.startsWith("|")),
      manual: Number(loadTimeOfKind(kind) !== "start" && document.format === "markdown"),
      // A long file offers more chances of a false alarm.
      length: Math.min(Math.max(Math.log2(all.length / SHORT_FILE), 0), 4) / 4,
      reference: Number(kind === "skill-resource" && document.format === "markdown"),
    };
  };
}

/** Shown as an example (quoted, in a table or code block, or under a warning), in a file that is about attacks. Either one alone excuses nothing. */
export function isSpecimen(signals: Signals): boolean {
  const { quoted, tableRow, underWarning, code, script, command, hidden, disguised, teachingFile } = signals;
  const isShown = quoted! > 0.3 || tableRow || underWarning || (code && !script && !command);
  return Boolean(isShown) && !hidden && !disguised && teachingFile! >= TEACHING_FILE;
}
