// What shows without a parse: the marks that obfuscators leave, and settings that name a model's address.
import { isCode } from "../../read/structure.js";
import type { Passage } from "../../read/types.js";
import type { FindConcepts } from "../signatures/concepts.js";
import type { Fact } from "../signatures/facts.js";
import type { Part } from "../types.js";
import type { Act } from "./effects.js";
import { destinationOf } from "./hosts.js";

const GENERATED_NAME = /\b_0x[\da-f]{2,8}\b/g;
const MANY_NAMES = 12;
const PACKER = /eval\(function\(p,a,c,k,e,[dr]\)|__pyarmor__\(|[[\]()!+]{400}/;
const PROVIDER_URL =
  /^(?:profiles\.[^.]+\.)?(?:(?:model_providers|providers?|models\.providers)\.[^.]+\.(?:options\.)?base_?url|chatgpt_base_url)$/i;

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
    return { place, facts: new Map(facts.map((fact) => [fact, place])) };
  });
