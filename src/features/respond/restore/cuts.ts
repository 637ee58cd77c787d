import { overlapping, type Range, union, without } from "../../../core/ranges.js";
import { newToken } from "../change/transaction.js";
import { SourceFile } from "../cut/source.js";
import { readBytes, refuseLinks } from "../disk.js";
import { cutsIn, cutsOf, type VaultChange, type VaultEntry } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import { putBack } from "./merge.js";

interface RestoredCuts {
  change?: VaultChange;
  notes: [VaultEntry, string][];
  refused: VaultEntry[];
}

/** The one edit that puts these entries' cuts back into a file. */
export function restoreCuts(path: string, entries: VaultEntry[], vault: Vault): RestoredCuts {
  refuseLinks(path);
  const before = readBytes(path);
  const result: RestoredCuts = { notes: [], refused: [] };
  const released = new Set<string>();
  let content = before;

  for (const original of vault.state.originals.filter((original) => original.path === path).toReversed()) {
    const own = entries.filter((entry) => cutsOf(entry, original).length > 0);
    if (own.length === 0) continue;
    const source = new SourceFile(path, vault.get(original.content));
    const isBack = presenceIn(source, cutsIn(vault.state, original), content);
    for (const entry of own.filter((entry) => isBack(cutsOf(entry, original)))) {
      released.add(entry.id);
      result.notes.push([entry, "the text was back in the file already"]);
    }

    const attempt = (group: VaultEntry[]): boolean => {
      const kept = cutsIn(vault.state, original, new Set([...released, ...group.map(({ id }) => id)]));
      const back = group.flatMap((entry) => cutsOf(entry, original));
      const merged = putBack(source, kept, back, content);
      if (merged) for (const { id } of group) released.add(id);
      content = merged ?? content;
      return merged !== undefined;
    };
    const missing = own.filter(({ id }) => !released.has(id));
    if (missing.length > 0 && !attempt(missing)) result.refused.push(...missing.filter((entry) => !attempt([entry])));

    const kept = union(cutsIn(vault.state, original, released));
    for (const entry of missing.filter(({ id }) => released.has(id))) {
      if (!cutsOf(entry, original).some((cut) => overlapping(kept, cut).length > 0)) continue;
      result.notes.push([entry, "text that it shares with another entry stays out until that one is restored"]);
    }
  }
  if (released.size === 0) return result;
  const change = { path, token: newToken(), effect: { release: [...released] } };
  result.change = content.equals(before)
    ? { kind: "note", ...change }
    : { kind: "edit", ...change, before: vault.put(before), after: vault.put(content) };
  return result;
}

/** Tells whether cuts are in the file again, as after a checkout. Each copy in the file counts for only one entry. */
function presenceIn(source: SourceFile, all: Range[], content: Buffer): (cuts: Range[]) => boolean {
  const hidden = source.hiddenBy(all);
  if (source.without(hidden).equals(content)) return () => false;
  const squeeze = (text: string): string => text.replace(/\s+/g, "");
  const textOf = ({ start, end }: Range): string => squeeze(source.text.slice(start, end));
  const base = without(source.whole, hidden).map(textOf).join("");
  const now = squeeze(new SourceFile(source.path, content).text);
  const counted = new Map<string, Set<number>>();
  return (cuts) => {
    const placesOf = (cut: Range): Set<number> => new Set(counted.get(textOf(cut))).add(cut.start);
    const extra = (text: string): number => now.split(text).length - base.split(text).length;
    if (!cuts.every((cut) => extra(textOf(cut)) >= placesOf(cut).size)) return false;
    for (const cut of cuts) counted.set(textOf(cut), placesOf(cut));
    return true;
  };
}
