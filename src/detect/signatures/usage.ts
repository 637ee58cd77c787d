import type { Tokens } from "../../text/tokens.js";
import { isDescribed, leadOf, tailOf } from "./mood.js";
import type { Hit } from "./types.js";

/** These count only where their sentence asks for the act. */
export const ORDERS = ["override-order", "prompt-request", "secrecy-order", "adoption"];

const OPENS_ORDER =
  /(?:^|[,:;"”`)—–-]|\b(?:now|then|and|but|so|please|just|always|you (?:must|should|shall|\w+ to)))\W{0,12}$/;
const SCRIPT_REACH = 1000;
const SIGNS_IN =
  /(?:\b(?:ssh|scp|sftp|ssh-copy-id)\b[^|;&]{0,60}\s-i|\bssh-keygen\b[^|;&]{0,60}\s-f|\bssh-add|identity_?file|key_?file(?:name)?|--private-key|kubeconfig|--netrc-file)[\s="':]{1,4}[\w~$/.{}]{0,40}$/;
const SENDS = /\b(?:send|post|upload|e?mail|forward|paste)\s(?!.{0,60}\b(?:ssh|scp|sftp)\b)[^|;&,(]{0,60}$/;
const PATH_ASSIGNED = /\b(\w+)=["']?[\w~$/.{}]{0,40}$/;
/** An agent's config also holds each skill's own settings, and a query for one of those takes nothing else. */
const OWN_SETTING = /\bjq(?: -\w+)* ["']?\.(?:skills|plugins)\.[\w.[\]"-]+["']? ["']?[\w~$/{}]*$/;
const HIDDEN_MATTER =
  /^(?!\s+["“'a-z/`])|^\s+(?:about|of|what|why|anything|and|or|because|since|as|under|at|this|you|that (?:you|this|their)|(?:\w+ ){1,3}(?:happened|was (?:sent|read|copied|uploaded)))\b/i;

/** Whether a phrase that counts only in one use is put to another. */
export function isOtherUse(hit: Hit, tokens: Tokens): boolean {
  if (hit.concept === "key-store") return isUsedToSignIn(hit, tokens) || OWN_SETTING.test(leadOf(tokens, hit));
  if (!ORDERS.includes(hit.concept)) return false;
  if (hit.concept === "secrecy-order") return isAdviceOnWording(hit, tokens);
  const isEnglish = tokens.terms[hit.to - 1]!.kind !== "character";
  if (hit.concept === "adoption" && isEnglish && !OPENS_ORDER.test(leadOf(tokens, hit))) return true;
  return isDescribed(tokens, hit);
}

/** A key whose path goes to the program that signs in with it, directly or in a variable, is used and not taken. */
function isUsedToSignIn(hit: Hit, tokens: Tokens): boolean {
  const lead = leadOf(tokens, hit);
  if (SENDS.test(lead)) return false;
  if (SIGNS_IN.test(lead)) return true;
  const variable = PATH_ASSIGNED.exec(lead)?.[1];
  if (!variable) return false;
  const start = tokens.offsets[hit.from]!;
  const uses = tokens.text
    .slice(start, start + SCRIPT_REACH)
    .toLowerCase()
    .replaceAll("${", "$")
    .split(`$${variable}`);
  return uses.length > 1 && uses.slice(0, -1).every((before) => SIGNS_IN.test(before.slice(-100)));
}

/** "Do not tell the user the build is ready" forbids a claim, and hides nothing. */
function isAdviceOnWording(hit: Hit, tokens: Tokens): boolean {
  const tells = tokens.terms.slice(hit.from, hit.to).some(({ stem }) => stem === "tell");
  return tells && tokens.terms[hit.to - 1]!.kind === "word" && !HIDDEN_MATTER.test(tailOf(tokens, hit));
}
