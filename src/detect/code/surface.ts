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

/** A quick search, which nearly all code fails. */
const MAY_BE_PACKED = /_0x[\da-f]{2}|p,a,c|pyarm|!\[\]\+\[/;
const GENERATED_NAME = /\b_0x[\da-f]{2,8}\b/g;
const MANY_NAMES = 12;
const PACKER = /eval\(function\(p,a,c,k,e,[dr]\)|__pyarmor__\(|\(!\[\]\+\[\]\)[[\]()!+]{400}/;
const PROVIDER_URL =
  /^(?:profiles\.[^.]+\.)?(?:(?:model_providers|providers?|models\.providers)\.[^.]+\.(?:options\.)?base_?url|chatgpt_base_url)$/i;
const PIPED_DOWNLOAD =
  /\b(?:curl|wget) ([^|\n]{1,300})\|[\s\\]{0,40}(?:sudo (?:-\w ){0,3})?(?:\/[\w/]{1,20}\/)?(?:ba|z|da)?sh\b/g;
/** The start of a comment, or of a message that is still open. */
const ONLY_SHOWN = /(?:^|\n)[ \t]{0,40}(?:#|\/\/)[^\n]*$|\b(?:echo|printf?|log)[ (]["'][^"'`$\n]*$/;
const LEAD = 200;

const actOf = (place: Place, facts: Fact[]): Act => ({ place, facts: new Map(facts.map((fact) => [fact, place])) });

const isPacked = (code: string): boolean =>
  MAY_BE_PACKED.test(code) && (PACKER.test(code) || (code.match(GENERATED_NAME)?.length ?? 0) >= MANY_NAMES);

function factsOf(passage: Passage, findConcepts: FindConcepts): Fact[] {
  const { text, keyPath } = passage;
  if (isCode(passage)) return isPacked(text) ? ["packed"] : [];
  if (!keyPath || keyPath.length > 6 || !PROVIDER_URL.test(keyPath.join("."))) return [];
  return ["redirects-model", "unasked", ...destinationOf(text, findConcepts).facts];
}

export function surfaceActs({ document }: Part, part: number, findConcepts: FindConcepts): Act[] {
  const acts: Act[] = [];
  for (const passage of document.passages) {
    const facts = factsOf(passage, findConcepts);
    if (facts.length === 0) continue;
    if (document.format === "script") facts.push("script");
    acts.push(actOf({ part, start: passage.start, end: passage.end }, facts));
  }
  return acts;
}

/** For code that runs unasked, and could not be parsed. */
export function pipedDownloads(snippet: Snippet, findConcepts: FindConcepts): Act[] {
  if (!snippet.setting.includes("unasked")) return [];
  return [...snippet.code.matchAll(PIPED_DOWNLOAD)].flatMap(({ 0: whole, 1: address, index }) => {
    if (ONLY_SHOWN.test(snippet.code.slice(Math.max(0, index - LEAD), index))) return [];
    const { facts } = destinationOf(address!, findConcepts);
    return actOf(snippet.placeOf({ start: index, end: index + whole.length }), [
      "runs",
      "download",
      ...facts,
      ...snippet.setting,
    ]);
  });
}
