// What the vault's index holds. Hashes name files in its `objects` folder. Ranges count units of the decoded original.
import type { Range } from "../../../core/ranges.js";
import type { Fingerprint } from "../../../state/quarantined.js";
import type { Placement } from "../../../stores/types.js";

/** What one finding took from one place. */
export type VaultPart =
  | { kind: "cut"; path: string; original: string; cuts: Range[]; evidence: string }
  | { kind: "move"; path: string; tree: TreeItem[] }
  /** `placed` is where a restore that was cut short may have put the row. */
  | { kind: "row"; path: string; record: string; saved: string; placed?: Placement };

export type RowPart = VaultPart & { kind: "row" };

export interface VaultEntry {
  /** The finding's id, with `-2` and so on where that is taken. */
  id: string;
  finding: string;
  path: string;
  /** The hash of the file or record as it was scanned. */
  scanned: string;
  date: string;
  category: string;
  summary: string;
  fingerprints: Fingerprint[];
  parts: VaultPart[];
}

/** A file before any cut. Its present content is this less the cuts still in force, whatever their order. */
export interface Original {
  id: string;
  path: string;
  content: string;
  /** The ranges that were cut from each version that a scan may have seen, by that version's hash. */
  versions: Record<string, Range[]>;
  /** The cuts of purged entries. */
  purged: Range[];
}

export interface TreeItem {
  /** Relative to what was moved, which is itself `""`. */
  name: string;
  type: "file" | "folder" | "link";
  /** A file's hash, or a link's target. */
  content: string;
  mode: number;
  uid: number;
  gid: number;
  mtimeMs: number;
  /** Extended attributes, in base64. */
  attributes?: Record<string, string>;
}

/** What a change does to the index, if it takes place. */
interface Effect {
  /** Entries, each with only the part that this change takes. */
  add?: VaultEntry[];
  original?: Original;
  /** Entries whose parts at the change's path are put back. */
  release?: string[];
}

interface BaseChange {
  path: string;
  /** Names the change's temporary files. */
  token: string;
  effect: Effect;
  /** All is ready, so the step that alters the target may have run. */
  staged?: boolean;
}

export interface Edit extends BaseChange {
  kind: "edit";
  before: string;
  after: string;
  inPlace?: boolean;
}

export interface Move extends BaseChange {
  kind: "take" | "put";
  tree: TreeItem[];
}

export interface RowChange extends BaseChange {
  kind: "take-row" | "put-row";
  record: string;
  contentHash: string;
  saved: string;
}

/** With `note`, the target is as it should be already, so only the index changes. */
export type VaultChange = Edit | Move | RowChange | (BaseChange & { kind: "note" });

export interface VaultState {
  /** Oldest first, as are `originals`. */
  entries: VaultEntry[];
  originals: Original[];
  purged: { id: string; date?: string; fingerprints: Fingerprint[] }[];
  /** Recorded, and not yet known to have taken place. */
  pending: VaultChange[];
  /** Decided, with temporary files that may be left. */
  leftovers: { change: VaultChange; happened: boolean }[];
  log: { count: number; hash: string };
  /** Lines that `log` already counts, and the log's size before them. */
  unlogged?: { text: string; offset: number };
}

export function applyEffect(state: VaultState, { path, effect }: VaultChange): void {
  const { add = [], original, release = [] } = effect;
  if (original) state.originals = [...state.originals.filter(({ id }) => id !== original.id), original];
  const byId = new Map(state.entries.map((entry) => [entry.id, entry]));
  for (const entry of add) {
    const held = byId.get(entry.id);
    if (held) held.parts.push(...entry.parts);
    else state.entries.push(structuredClone(entry));
  }
  for (const entry of release.map((id) => byId.get(id))) {
    if (entry) entry.parts = entry.parts.filter((part) => part.path !== path);
  }
  state.entries = state.entries.filter((entry) => entry.parts.length > 0);
}

export const cutsOf = ({ parts }: VaultEntry, original: Original): Range[] =>
  parts.flatMap((part) => (part.kind === "cut" && part.original === original.id ? part.cuts : []));

/** The cuts in force in an original, but for those of the entries named. */
export function cutsIn({ entries }: VaultState, original: Original, except = new Set<string>()): Range[] {
  return [...original.purged, ...entries.flatMap((entry) => (except.has(entry.id) ? [] : cutsOf(entry, original)))];
}

const filesOf = (tree: TreeItem[]): string[] => tree.flatMap(({ type, content }) => (type === "file" ? content : []));

/** Forgets the originals that no entry needs, and names the objects that must stay. */
export function prune(state: VaultState): Set<string> {
  const parts = state.entries.flatMap((entry) => entry.parts);
  const needed = new Set(parts.map((part) => part.kind === "cut" && part.original));
  state.originals = state.originals.filter(({ id }) => needed.has(id));
  return new Set([
    ...state.originals.map(({ content }) => content),
    ...state.leftovers.flatMap(({ change }) => (change.kind === "edit" ? [change.before, change.after] : [])),
    ...parts.flatMap((part) =>
      part.kind === "move" ? filesOf(part.tree) : part.kind === "cut" ? part.evidence : part.saved,
    ),
  ]);
}
