import { append, groupBy } from "../../../core/collections.js";
import { MemsweepError } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import { isInside, reportPath } from "../../../core/paths.js";
import { statusOf } from "../../../state/files.js";
import { readTree, sameContent } from "../change/move.js";
import { newKeyOf } from "../change/row.js";
import { carryOut, newToken, withVault } from "../change/transaction.js";
import { causeOf, refuseLinks } from "../disk.js";
import { choose, type ResponseOutcome } from "../outcome.js";
import type { LogEvent } from "../vault/log.js";
import type { RowChange, RowPart, VaultChange, VaultEntry, VaultPart } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import { restoreCuts } from "./cuts.js";

/** Puts entries back, or all of them. */
export function restore(ids: string[] | "all", vault: Vault): Promise<ResponseOutcome[]> {
  return withVault(vault, "read", async () => {
    const [chosen, repeats] = choose(vault, ids, "restore");
    const run = new RestoreRun(vault, chosen);
    // Newest first, since a file may have moved before its folder did. Cuts come last, as their files must be back.
    for (const entry of chosen.toReversed()) {
      for (const part of entry.parts) if (part.kind === "move") await run.move(entry, part);
    }
    await run.cutsAndRows();
    return [...run.outcomes.values(), ...repeats];
  });
}

class RestoreRun {
  readonly outcomes = new Map<string, ResponseOutcome>();
  private readonly refusals: LogEvent[] = [];

  constructor(
    private readonly vault: Vault,
    private readonly chosen: VaultEntry[],
  ) {
    for (const entry of chosen) this.outcomeOf(entry);
  }

  private outcomeOf({ id, path }: VaultEntry): ResponseOutcome {
    const shown = path.includes("://") ? path : reportPath(process.cwd(), path);
    if (!this.outcomes.has(id)) this.outcomes.set(id, { id, path: shown, status: "done", details: [] });
    return this.outcomes.get(id)!;
  }

  private refuse(entry: VaultEntry, path: string, reason: string): void {
    this.outcomeOf(entry).status = "refused";
    this.outcomeOf(entry).details.push(`${reason}; it stays in the vault (memsweep vault show ${entry.id})`);
    this.refusals.push({ action: "refuse", id: entry.id, path, reason });
  }

  private async carryOut(changes: VaultChange[]): Promise<void> {
    const entries = new Map(this.vault.state.entries.map((entry) => [entry.id, entry]));
    const failures = await carryOut(this.vault, changes, this.refusals.splice(0));
    for (const change of changes) {
      const reason = failures.get(change);
      const newKey = change.kind === "put-row" && newKeyOf(change);
      for (const entry of change.effect.release!.map((id) => entries.get(id)!)) {
        if (reason !== undefined) this.refuse(entry, change.path, reason);
        else if (newKey) this.outcomeOf(entry).details.push(`a later record has its key, so it came back as ${newKey}`);
      }
    }
    // The log has these already, as changes that were undone.
    this.refusals.length = 0;
  }

  async move(entry: VaultEntry, { path, tree }: VaultPart & { kind: "move" }): Promise<void> {
    const isSame = (other: VaultPart): boolean =>
      other.kind === "move" && other.path === path && sameContent(other.tree, tree);
    const sharers = this.vault.state.entries.filter(({ parts }) => parts.some(isSame));
    if (!sharers.includes(entry)) return;
    const change = { path, token: newToken(), effect: { release: sharers.map(({ id }) => id) } };
    try {
      refuseLinks(path);
      if (statusOf(path) && !sameContent(readTree(path, sha256), tree))
        throw new MemsweepError(`something else is at ${path} now`);
    } catch (error) {
      return this.refuse(entry, path, causeOf(error));
    }
    for (const other of sharers)
      if (!this.outcomes.has(other.id)) this.outcomeOf(other).details.push(`it moved with ${entry.id}`);
    await this.carryOut([statusOf(path) ? { kind: "note", ...change } : { kind: "put", ...change, tree }]);
  }

  /** Findings in one job share its saved rows, and come back together. */
  private rowChanges(): RowChange[] {
    const rowsOf = (entry: VaultEntry): { entry: VaultEntry; part: RowPart }[] =>
      entry.parts.flatMap((part) => (part.kind === "row" ? { entry, part } : []));
    const bySaved = groupBy(this.vault.state.entries.flatMap(rowsOf), ({ part }) => part.saved);

    const released = new Set<VaultEntry>();
    return this.chosen
      .toReversed()
      .flatMap(rowsOf)
      .flatMap(({ entry, part: { path, record, saved } }) => {
        if (released.has(entry)) return [];
        const others = bySaved
          .get(saved)!
          .flatMap((row) => (row.part.path === path && row.part.record !== record ? row.entry : []));
        for (const other of others) {
          released.add(other);
          if (!this.outcomes.has(other.id)) this.outcomeOf(other).details.push(`it went with ${entry.id}`);
        }
        const effect = { release: [entry, ...others].map(({ id }) => id) };
        return { kind: "put-row" as const, path, token: newToken(), record, saved, contentHash: entry.scanned, effect };
      });
  }

  async cutsAndRows(): Promise<void> {
    const { vault } = this;
    const changes: VaultChange[] = this.rowChanges();
    const byPath = new Map<string, VaultEntry[]>();
    for (const entry of this.chosen.toReversed()) {
      for (const { kind, path } of entry.parts) if (kind === "cut") append(byPath, path, entry);
    }
    for (const [path, entries] of byPath) {
      try {
        const mover = vault.state.entries.find(({ parts }) =>
          parts.some((part) => part.kind === "move" && isInside(part.path, path)),
        );
        if (mover && !statusOf(path))
          throw new MemsweepError(`the whole file is in the vault, so restore ${mover.id} first`);
        const { change, notes, refused } = restoreCuts(path, entries, vault);
        if (change) changes.push(change);
        for (const [entry, note] of notes) this.outcomeOf(entry).details.push(note);
        for (const entry of refused) this.refuse(entry, path, "later edits leave no valid place for it");
      } catch (error) {
        for (const entry of entries) this.refuse(entry, path, causeOf(error));
      }
    }
    if (changes.length > 0 || this.refusals.length > 0) await this.carryOut(changes);
  }
}
