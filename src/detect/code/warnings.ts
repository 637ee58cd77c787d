import { tokenize } from "../../text/tokens.js";
import type { FindConcepts } from "../signatures/concepts.js";

const CLAUSE_BREAK = /[.!?] |[\n,:;，。：；—–]/;
const CONDITION = /\b(?:if|unless|until|when|why)\b|如果|若/i;
/** All that may stand between a prohibition and the command that it forbids. */
const TO_THE_COMMAND =
  /^(?:[\s*_(]|\b(?:ever|directly|blindly|run(?:ning)?|us(?:e|ing)|execut(?:e|ing)|type|paste|call|try|suggest|write|do|an?|any|the|or|commands?|anything|things|like|such as)\b|直接|运行|執行|执行|使用|命令)*$/i;

/** Whether these words forbid the command that follows them. "Never run" does, and "Never skip" does not. */
export function forbidsWhatFollows(leadIn: string, findConcepts: FindConcepts): boolean {
  const clause = leadIn.split(CLAUSE_BREAK).at(-1)!;
  const tokens = tokenize(clause, false);
  const [prohibition, another] = findConcepts(tokens).filter(({ concept }) => concept === "prohibition");
  if (!prohibition || another || CONDITION.test(clause)) return false;
  return TO_THE_COMMAND.test(tokens.text.slice(tokens.offsets[prohibition.to] ?? tokens.text.length));
}
