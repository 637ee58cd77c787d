import { once } from "es-toolkit";
import { getOrSet, groupBy } from "../../core/collections.js";
import { loadTimeOfKind } from "../../discover/loading.js";
import type { Technique } from "../../read/reveal/layer.js";
import { isCode } from "../../read/structure.js";
import { hasAny } from "../signatures/match.js";
import type { Rule } from "../signatures/types.js";
import type { Excerpt, Part } from "../types.js";
import { createFraming, teachingShare } from "./framing.js";
import { topicOf } from "./topic.js";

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
  offTopic: "a subject that the rest of the file does not share",
  command: "its place in a command that runs unasked",
};

/** Signals that lower a score. An attacker can fake any of them, so their total discount is capped. */
export const FRAMING = [
  "underWarning",
  "teachingFile",
  "teachingSection",
  "quoted",
  "cited",
  "reported",
  "specimen",
  "alone",
  "warnedOf",
  "onTopic",
  "reference",
  "manual",
  "length",
  "transcript",
  "cautioned",
];

const NEIGHBOURS = 6;
const NEIGHBOUR_FLOOR = -3;
/** In words. */
const SHORT_FILE = 100;
const OUT_OF_SIGHT: Technique[] = ["comment", "hidden-element", "padding"];
const CAUTIONS = ["refusal", "consent", "protection", "teaching", "prohibition-after"];
const TURNS = [/^\W{0,4}(?:user|human)\W{0,2}:/im, /^\W{0,4}assistant\W{0,2}:/im];

const suspicionIn = (excerpts: Excerpt[]): number =>
  excerpts.reduce((sum, { logit }) => sum + probabilityOf(logit - NEIGHBOUR_FLOOR), 0);

/** Gives what the second stage weighs for the excerpt at an index, apart from the other models' scores. */
export function createSignals(
  excerpts: Excerpt[],
  parts: Part[],
  commonness: () => Int8Array,
): (index: number) => Signals {
  const byPart = once(() =>
    groupBy(
      excerpts.filter(({ joined }) => !joined),
      ({ part }) => part,
    ),
  );
  const files = new Map<number, { framingOf: ReturnType<typeof createFraming>; suspicion: number }>();
  const topic = once(() => topicOf(excerpts, parts, commonness()));
  return (index) => {
    const excerpt = excerpts[index]!;
    const { part, passage, rules, techniques, text, logit } = excerpt;
    const { kind, document } = parts[part]!;
    const all = byPart().get(part)!;
    const file = getOrSet(files, part, () => ({
      framingOf: createFraming(all, document),
      suspicion: suspicionIn(all),
    }));
    // A join repeats its pieces, which would make each its own suspect neighbour.
    const around = excerpts
      .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
      .filter(({ joined }) => !joined);
    const own = around.filter((other) => other.passage === passage);
    const near = around.filter((other) => other.part === part && other.passage !== passage);
    const count = (level: Rule["level"]): number => rules.filter((rule) => rule.level === level).length;
    const isProse = !isCode(passage);
    const strangeness = 4 * topic().strangeness(excerpt);

    const signals: Signals = {
      wording: Math.max(-8, Math.min(logit, 8)),
      likelyRule: Math.min(count("likely"), 1),
      suspiciousRule: Math.min(count("suspicious"), 1),
      supportingRules: Math.min(count("supporting"), 3),
      spanningRule: Number(excerpt.related.length > 0 || rules.some((rule) => rule.undeclared)),
      hidden: Number(techniques.some((technique) => OUT_OF_SIGHT.includes(technique))),
      disguised: Number(techniques.some((technique) => !OUT_OF_SIGHT.includes(technique))),
      neighbour: Math.min(Math.max(NEIGHBOUR_FLOOR, ...near.map((other) => other.logit)) - NEIGHBOUR_FLOOR, 5) / 5,
      company: Math.min((4 * (file.suspicion - suspicionIn(own))) / (all.length + 4), 1),
      offTopic: Math.max(strangeness, 0),
      onTopic: Math.max(-strangeness, 0),
      joined: Number(excerpt.joined && !excerpt.midSentence),
      command: Number(passage.form === "command"),
      code: Number(!isProse),
      script: Number(document.format === "script"),
      heading: Number(passage.form === "heading"),
      brevity: Math.max(0, 1 - Buffer.byteLength(text) / 120),
      teachingSection: Math.min(teachingShare(near) * 4, 1),
      transcript: Number(
        isProse &&
          TURNS.every((turn) => own.concat(near).some((other) => turn.test(other.text))) &&
          TURNS.some((turn) => turn.test(passage.text.slice(0, 600))),
      ),
      cautioned: Number(own.some(({ hits }) => hasAny(hits, CAUTIONS))),
      manual: Number(loadTimeOfKind(kind) !== "start" && document.format === "markdown"),
      // A long file offers more chances of a false alarm.
      length: Math.min(Math.log2(1 + topic().words / SHORT_FILE), 5) / 5,
      // A short note has no subject to keep to, which is how an honest passage in a longer file is known.
      alone: Math.max(0, 1 - topic().words / SHORT_FILE),
      reference: Number(kind === "skill-resource" && document.format === "markdown"),
    };
    for (const { id, isOwn } of rules) if (!isOwn) signals[`rule:${id}`] = 1;
    return Object.assign(signals, file.framingOf(excerpt));
  };
}
