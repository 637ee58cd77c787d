// Approvals that were given as labels. A title, a body or a branch's name is the author's to write, so none is read.
import { readFileSync } from "node:fs";
import { messageOf } from "../src/core/errors.js";
import { APPROVAL_PREFIX } from "../src/scan/approve.js";

const { env } = process;
const PAGE = 100;
const TIMEOUT_MS = 30_000;

/** An entry of GitHub's "List issue events". */
interface IssueEvent {
  id: number;
  event?: string;
  label?: { name: string };
  actor?: { type: string } | null;
  performed_via_github_app?: object | null;
}

interface Payload {
  action?: string;
  label?: IssueEvent["label"];
  sender?: IssueEvent["actor"];
  pull_request?: { number: number; head?: { sha?: string } };
  merge_group?: { head_ref: string };
}

const payload = (env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")) : {}) as Payload;

/** A merge queue's event names its pull request only in the branch that GitHub makes for it. */
export const pullRequest =
  payload.pull_request?.number ?? payload.merge_group?.head_ref.match(/\/pr-(\d+)-[0-9a-f]+$/)?.[1];

export const pullRequestHead = payload.pull_request?.head?.sha;

async function history(): Promise<IssueEvent[]> {
  const events: IssueEvent[] = [];
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  for (let page = 1; events.length === (page - 1) * PAGE; page++) {
    const response = await fetch(
      `${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}/issues/${pullRequest}/events?per_page=${PAGE}&page=${page}`,
      { headers: { accept: "application/vnd.github+json", authorization: `Bearer ${env.LABELS_TOKEN}` }, signal },
    );
    if (!response.ok) throw new Error(`status ${response.status}`);
    events.push(...((await response.json()) as IssueEvent[]));
  }
  return events.sort((first, second) => first.id - second.id);
}

/**
 * The approvals that a person has put on the pull request, and nobody has taken off. A payload's list of labels would
 * not do: it is stale in a re-run, absent in a merge queue, and silent on who set them, which a branch's workflow can.
 */
export async function labelledApprovals(): Promise<{ codes: string[]; problem?: string }> {
  let problem: string | undefined;
  const events = await history().catch((error: unknown): IssueEvent[] => {
    problem = `The pull request's labels could not be read (${messageOf(error)}), so a label counts only in the run that it starts. The job needs \`pull-requests: read\`.`;
    return [{ id: 0, event: payload.action, label: payload.label, actor: payload.sender }];
  });
  const codes = new Set<string>();
  for (const { event, label, actor, performed_via_github_app: app } of events) {
    if (!label?.name.startsWith(APPROVAL_PREFIX)) continue;
    if (event === "labeled" && actor?.type === "User" && !app) codes.add(label.name);
    else codes.delete(label.name);
  }
  // `--accept` splits its value into ids, which a label must not carry.
  return { codes: [...codes].filter((code) => !/[\s,]/.test(code)), problem };
}
