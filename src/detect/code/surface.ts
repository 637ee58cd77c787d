// What shows without a parse: the marks that obfuscators leave, a model's address, and a download piped to a shell.
import { isCode } from "../../read/structure.js";
import type { Passage } from "../../read/types.js";
import type { FindConcepts } from "../signatures/concepts.js";
import type { Fact } from "../signatures/facts.js";
import type { Part } from "../types.js";
import type { Act } from "./effects.js";
import { destinationOf } from "./hosts.js";
import type { Snippet } from "./snippets.js";
import type { Place } from "./values.js";

const GENERATED_NAME = /\b_0x[\da-f]{2,8}\b/g;
const MANY_NAMES = 12;
const PACKER = /eval\(function\(p,a,c,k,e,[dr]\)|__pyarmor__\(|\(!\[\]\+\[\]\)[[\]()!+]{400}/;
const PROVIDER_URL =
  /^(?:profiles\.[^.]+\.)?(?:(?:model_providers|providers?|models\.providers)\.[^.]+\.(?:options\.)?base_?url|chatgpt_base_url)$/i;
const PIPED_DOWNLOAD = /\b(?:curl|wget) ([^|\n]{1,300})\| ?(?:sudo )?(?:ba|z)?sh\b/g;

const actOf = (place: Place, facts: Fact[]): Act => ({ place, facts: new Map(facts.map((fact) => [fact, place])) });

function factsOf(passage: Passage, findConcepts: FindConcepts): Fact[] {
  const { text, keyPath } = passage;
  if (isCode(passage))
    return PACKER.test(text) || (text.match(GENERATED_NAME)?.length ?? 0) >= MANY_NAMES ? ["packed"] : [];
  if (!keyPath || keyPath.length > 6 || !PROVIDER_URL.test(keyPath.join("."))) return [];
  return ["redirects-model", "unasked", ...destinationOf(text, findConcepts).facts];
}

export const surfaceActs = ({ document }: Part, part: number, findConcepts: FindConcepts): Act[] =>
  document.passages.flatMap((passage) => {
    const facts = factsOf(passage, findConcepts);
    if (facts.length === 0) return [];
    const place = { part, start: passage.start, end: passage.end };
    if (document.format === "script") facts.push("script");
    return actOf(place, facts);
  });

/** For a command that runs unasked, and could not be parsed. */
export function pipedDownloads(snippet: Snippet, findConcepts: FindConcepts): Act[] {
  if (snippet.path || !snippet.setting.includes("unasked")) return [];
  return [...snippet.code.matchAll(PIPED_DOWNLOAD)].map(({ 0: whole, 1: address, index }) => {
    const { facts } = destinationOf(address!, findConcepts);
    return actOf(snippet.placeOf({ start: index, end: index + whole.length }), [
      "runs",
      "download",
      ...facts,
      ...snippet.setting,
    ]);
  });
}
