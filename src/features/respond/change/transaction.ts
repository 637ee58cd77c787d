// Every run goes the same way: record the changes in the index, stage them, record that, perform them, then settle.
// Settling looks at the target to see what took place, so it serves as well for a run that was killed.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, MemsweepError } from "../../../core/errors.js";
import { withLock } from "../../../state/lock.js";
import { causeOf } from "../disk.js";
import { flushEvents, type LogEvent, queueEvents } from "../vault/log.js";
import { applyEffect, prune, type VaultChange } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import { edit } from "./edit.js";
import { put, take } from "./move.js";
import { isInDoubt, putRow, takeRow } from "./row.js";
import type { ChangeSteps } from "./steps.js";
import { forgetWriters } from "./writers.js";

/** Time for an agent that had opened a file just before it was replaced to finish its write. */
const STRAGGLER_MS = 50;

const note: ChangeSteps<VaultChange> = { perform() {}, happened: () => true };
const STEPS = { edit, take, put, "take-row": takeRow, "put-row": putRow, note };
const stepsOf = (change: VaultChange): ChangeSteps<VaultChange> => STEPS[change.kind];

/** The reason for each change that failed. */
type Failures = Map<VaultChange, string>;

export const newToken = (): string => randomBytes(6).toString("hex");

/** Runs `work` alone with the vault, after finishing or undoing what an earlier run left. */
export async function withVault<T>(vault: Vault, access: "read" | "write", work: () => Promise<T> | T): Promise<T> {
  if (access === "read" && !vault.exists) {
    const result = await work();
    // Another run that made the vault meanwhile may have changed what this one saw.
    if (!vault.exists) return result;
  }
  try {
    vault.create();
    return await withLock(join(vault.folder, "locks"), async () => {
      vault.load();
      const { pending, leftovers, unlogged } = vault.state;
      if (pending.length > 0 || leftovers.length > 0 || unlogged) {
        const undone = (await settle(vault, new Map())).size;
        const done = pending.length - undone;
        if (pending.length > 0)
          vault.warn(`an earlier run was interrupted: finished ${done} of its changes, undid ${undone}`);
      } else vault.sweep();
      return work();
    });
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new MemsweepError(
      `cannot write to the vault ${vault.folder}: ${causeOf(error)}. Nothing is lost; run the command again`,
    );
  }
}

export async function carryOut(vault: Vault, changes: VaultChange[], events: LogEvent[] = []): Promise<Failures> {
  const failures: Failures = new Map();
  const attempt = async (change: VaultChange, step: () => unknown): Promise<void> => {
    try {
      await step();
    } catch (error) {
      failures.set(change, causeOf(error));
    }
  };
  queueEvents(vault, events);
  vault.state.pending = changes;
  if (changes.length > 0) {
    vault.save();
    forgetWriters();
    for (const change of changes) {
      await attempt(change, () => stepsOf(change).stage?.(change, vault));
      change.staged = !failures.has(change);
    }
    try {
      vault.save();
    } catch (error) {
      for (const change of changes) await attempt(change, () => stepsOf(change).clear?.(change, false, vault));
      throw error;
    }
  }
  for (const change of changes) if (change.staged) await attempt(change, () => stepsOf(change).perform(change, vault));
  return settle(vault, failures);
}

async function settle(vault: Vault, failures: Failures): Promise<Failures> {
  const { state } = vault;
  for (const change of state.pending) {
    const happened = await decide(change, vault, failures.has(change));
    if (happened) {
      if (!isInDoubt(change)) failures.delete(change);
      applyEffect(state, change);
    } else if (!failures.has(change))
      failures.set(change, "it was interrupted, or another program wrote at the same moment");
    queueEvents(vault, eventsOf(change, happened ? undefined : failures.get(change)));
    state.leftovers.push({ change: { ...change, effect: {} }, happened });
  }
  const performed = new Map(state.pending.map((change) => [change.token, change]));
  state.pending = [];
  prune(state);
  vault.save();

  if (state.leftovers.some(({ change }) => change.kind === "edit")) await sleep(STRAGGLER_MS);
  forgetWriters();
  const stuck: typeof state.leftovers = [];
  for (const leftover of state.leftovers) {
    const change = performed.get(leftover.change.token) ?? leftover.change;
    try {
      await stepsOf(change).clear?.(change, leftover.happened, vault);
    } catch (error) {
      stuck.push(leftover);
      vault.warn(`a temporary file stays beside ${change.path} until the next run: ${causeOf(error)}`);
    }
  }
  state.leftovers = stuck;
  flushEvents(vault);
  vault.save();
  vault.sweep();
  return failures;
}

async function decide(change: VaultChange, vault: Vault, hasFailed: boolean): Promise<boolean> {
  if (!change.staged) return false;
  try {
    return await stepsOf(change).happened(change, vault);
  } catch (error) {
    if (hasFailed) return false;
    // In doubt the vault keeps its copy: a removal counts as done, and a restore as not done.
    vault.warn(`cannot tell what became of ${change.path} (${causeOf(error)}); scan it again`);
    return change.effect.add !== undefined;
  }
}

function eventsOf(change: VaultChange, reason: string | undefined): LogEvent[] {
  const { add, release = [] } = change.effect;
  const action = reason ? "undo" : add ? "quarantine" : "restore";
  const hashes = change.kind === "edit" && !reason ? { before: change.before, after: change.after } : {};
  const place = { path: change.path, record: "record" in change ? change.record : undefined };
  return (add?.map(({ id }) => id) ?? release).map((id) => ({ action, id, ...place, ...hashes, reason }));
}
