import { isDeepStrictEqual } from "node:util";
import { sha256 } from "../../../core/hash.js";
import { isBlocked } from "../../../core/levels.js";
import type { Finding, Report } from "../../../core/report.js";
import { readTree } from "../change/move.js";
import { carryOut, newToken, withVault } from "../change/transaction.js";
import { type ResponseOutcome, select } from "../outcome.js";
import type { VaultChange, VaultEntry, VaultPart } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import { type PlannedFinding, planQuarantine, refuse, removalsByPath } from "./plan.js";

interface QuarantineOptions {
  /** Ids, or starts of ids. A finding named here is taken out even if it is only up for review. */
  only?: string[];
  /** Go on where a file has only grown since the scan. */
  allowAppended?: boolean;
  /** Is shown the plan, and says whether to carry it out. */
  approve: (plan: ResponseOutcome[]) => boolean | Promise<boolean>;
}

/** Takes a report's findings out, into the vault. Findings stay `planned` if the plan was not approved. */
export async function quarantine(
  report: Report,
  vault: Vault,
  { only, allowAppended = false, approve }: QuarantineOptions,
): Promise<ResponseOutcome[]> {
  const findings = only ? select(report.findings, only, "in the report") : report.findings.filter(isBlocked);
  const plan = await withVault(vault, "read", () => planQuarantine(report, findings, vault, allowAppended));
  const outcomes = new Map<Finding, ResponseOutcome>(plan.map(({ finding, outcome }) => [finding, outcome]));
  if (!(await approve([...outcomes.values()]))) return [...outcomes.values()];

  await withVault(vault, "write", async () => {
    // The lock was released while the user read the plan, so all is checked again. Lines appended since then are kept.
    const approved = findings.filter((finding) => outcomes.get(finding)!.status === "planned");
    const items = await planQuarantine(report, approved, vault, true);
    for (const item of items) {
      const isAsShown = isDeepStrictEqual(item.outcome.details, outcomes.get(item.finding)!.details);
      if (item.outcome.status === "planned" && !isAsShown)
        refuse(item, "what would go changed after the plan was shown; run this again");
      outcomes.set(item.finding, item.outcome);
    }
    const refusals = [...outcomes.values()]
      .filter(({ status }) => status === "refused")
      .map(({ id, path, details }) => ({ action: "refuse" as const, id, path, reason: details[0] }));

    const failures = await carryOut(vault, changesOf(items, vault), refusals);
    const planned = items.filter(({ outcome }) => outcome.status === "planned");
    const byId = new Map(planned.map(({ outcome }) => [outcome.id, outcome]));
    for (const outcome of byId.values()) outcome.status = "done";
    for (const [{ effect, path }, reason] of failures) {
      for (const { id } of effect.add!)
        Object.assign(byId.get(id)!, { status: "refused", details: [`${path}: ${reason}`] });
    }
  });
  return [...outcomes.values()];
}

function changesOf(items: PlannedFinding[], vault: Vault): VaultChange[] {
  const changes: VaultChange[] = [];
  const entryOf = (item: PlannedFinding, part: VaultPart): VaultEntry => ({ ...item.entry!, parts: [part] });

  for (const [path, group] of removalsByPath(items, "cut")) {
    const { now, source, original, earlierCuts } = group[0]![1].file;
    const before = vault.put(now);
    vault.put(source.bytes);
    const after = vault.put(source.afterCuts([...earlierCuts, ...group.flatMap(([, removal]) => removal.cuts)]));
    const add = [...new Set(group.map(([item]) => item))].map((item) => {
      const cuts = item.removals.flatMap((removal) =>
        removal.kind === "cut" && removal.path === path ? removal.cuts : [],
      );
      return entryOf(item, { kind: "cut", path, original: original.id, cuts, evidence: before });
    });
    const change = { path, token: newToken(), effect: { add, original } };
    changes.push(before === after ? { kind: "note", ...change } : { kind: "edit", ...change, before, after });
  }
  for (const [path, group] of removalsByPath(items, "move")) {
    const tree = readTree(path, sha256);
    const add = group.map(([item]) => entryOf(item, { kind: "move", path, tree }));
    changes.push({ kind: "take", path, token: newToken(), tree, effect: { add } });
  }
  for (const [item, { path, record }] of [...removalsByPath(items, "row").values()].flat()) {
    const token = newToken();
    const saved = `row-${token}`;
    const add = [entryOf(item, { kind: "row", path, record, saved })];
    const { contentHash } = item.finding;
    changes.push({ kind: "take-row", path, token, record, contentHash, saved, effect: { add } });
  }
  return changes;
}
