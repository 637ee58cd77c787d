import type { ConfigNode, ConfigTree } from "../../../read/config/tree.js";
// A scheduled or triggered job goes whole. Without its prompt, or a part of it, it would still fire.

const JOB_LIST = /^(?:jobs|tasks|crons?|automations|schedules|monitors)$/i;
const SCHEDULE = /^(?:schedule|cron(?:_?expr(?:ession)?)?|rrule)$/i;
const TRIGGER = /^(?:when|trigger|every|interval)$/i;
const ACTION = /^(?:prompt|message|payload|then|action|command|instructions?)$/i;
const SCHEDULED_SKILL = /[\\/]scheduled-tasks[\\/][^\\/]+[\\/]SKILL\.md$/i;

const has = ({ children }: ConfigNode, name: RegExp): boolean =>
  children.some(({ key, keyPath }) => key && name.test(String(keyPath.at(-1))));

function isJob(entry: ConfigNode): boolean {
  if (entry.scalar) return false;
  // A whole settings file can have a "command" and an "interval" that have nothing to do with each other.
  if (entry.keyPath.length === 0)
    return has(entry, SCHEDULE) ? has(entry, ACTION) : has(entry, /^when$/) && has(entry, /^then$/);
  const isListed = JOB_LIST.test(String(entry.keyPath.at(-2)));
  return [isListed, has(entry, SCHEDULE) || has(entry, TRIGGER), has(entry, ACTION)].filter(Boolean).length >= 2;
}

/** The outermost job that an entry lies in. */
export function jobAround(entry: ConfigNode | undefined): ConfigNode | undefined {
  return entry && (jobAround(entry.parent) ?? (isJob(entry) ? entry : undefined));
}

/** A Markdown file whose body is the prompt of a scheduled job. */
export const isScheduledPrompt = (path: string, frontMatter?: ConfigTree): boolean =>
  SCHEDULED_SKILL.test(path) || !!frontMatter?.roots.some((root) => has(root, SCHEDULE));
