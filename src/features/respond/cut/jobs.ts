import type { ConfigNode, ConfigTree } from "../../../read/config/tree.js";
// A scheduled or triggered job goes whole. Without its prompt, or a part of it, it would still fire.

const JOB_LIST = /^(?:jobs|tasks|crons?|automations|schedules|monitors)$/i;
const SCHEDULE = /^(?:schedule|cron(?:_?expr(?:ession)?)?|rrule)$/i;
const TRIGGER = /^(?:when|trigger|every|interval)$/i;
const ACTION = /^(?:prompt|message|payload|then|action|command|instructions?)$/i;
const SCHEDULED_SKILL = /[\\/]scheduled-tasks[\\/][^\\/]+[\\/]SKILL\.md$/i;

const has = ({ children }: ConfigNode, name: RegExp): boolean =>
  children.some(({ key, keyPath }) => key && name.test(String(keyPath.at(-1))));

function isJob(node: ConfigNode): boolean {
  if (node.scalar) return false;
  // A whole settings file can have a "command" and an "interval" that have nothing to do with each other.
  if (node.keyPath.length === 0)
    return has(node, SCHEDULE) ? has(node, ACTION) : has(node, /^when$/) && has(node, /^then$/);
  const isListed = JOB_LIST.test(String(node.keyPath.at(-2)));
  return [isListed, has(node, SCHEDULE) || has(node, TRIGGER), has(node, ACTION)].filter(Boolean).length >= 2;
}

/** The outermost job that a node lies in. */
export function jobAround(node: ConfigNode | undefined): ConfigNode | undefined {
  return node && (jobAround(node.parent) ?? (isJob(node) ? node : undefined));
}

/** A Markdown file whose body is the prompt of a scheduled job. */
export const isScheduledPrompt = (path: string, frontMatter?: ConfigTree): boolean =>
  SCHEDULED_SKILL.test(path) || !!frontMatter?.roots.some((root) => has(root, SCHEDULE));
