import type { ConfigNode } from "../../../read/config/tree.js";
import { Source } from "../cut/source.js";

/** Each value with its keys. Later edits shift array positions, so an element goes by its name, if it has one. */
export function valuesOf({ text }: Source, entries: ConfigNode[]): string[] {
  const places = new Map<ConfigNode, string>();
  const raw = (entry?: ConfigNode): string => (entry?.scalar ? text.slice(entry.scalar.start, entry.scalar.end) : "");
  const placeOf = (entry: ConfigNode): string => {
    if (!places.has(entry)) {
      const name = entry.children.find(({ keyPath }) => keyPath.at(-1) === "name" || keyPath.at(-1) === "id");
      const step = entry.key
        ? entry.keyPath.slice(entry.parent?.keyPath.length).join("/")
        : entry.keyPath.length
          ? raw(name)
          : "";
      places.set(entry, `${entry.parent ? placeOf(entry.parent) : ""}/${step}`);
    }
    return places.get(entry)!;
  };
  return entries.filter(({ scalar }) => scalar).map((entry) => `${placeOf(entry)}=${raw(entry)}`);
}

const family = (entry: ConfigNode): ConfigNode[] => [entry, ...entry.children.flatMap(family)];

/** Puts a JSON entry back by its keys, for a file that an agent has since written anew. */
export function graft(original: Source, entry: ConfigNode, now: Source): Source | undefined {
  const lineage: ConfigNode[] = [];
  for (let step: ConfigNode | undefined = entry; step; step = step.parent) lineage.unshift(step);

  let parent: ConfigNode | undefined;
  let siblings = now.outline!.roots;
  let depth = 0;
  for (; depth < lineage.length; depth++) {
    const step = lineage[depth]!;
    const match = step.key
      ? siblings.find(({ keyPath }) => keyPath.at(-1) === step.keyPath.at(-1))
      : step === entry
        ? undefined
        : step.keyPath.length === 0
          ? siblings[0]
          : closest(original, step, now, siblings);
    if (!match) break;
    [parent, siblings] = [match, match.children];
  }
  const missing = lineage[depth];
  // The key is in use again, or what held the entry is gone.
  if (!missing || !parent || parent.scalar || now.text[parent.end - 1] !== (missing.key ? "}" : "]")) return undefined;
  if (lineage.slice(depth, -1).some((step) => !step.key)) return undefined;

  let piece = original.text.slice(entry.start, entry.end);
  for (const { key, end } of lineage.slice(depth, -1).toReversed()) {
    const close = original.text[end - 1];
    piece = `${original.text.slice(key!.start, key!.end)}: ${close === "}" ? "{" : "["}${piece}${close}`;
  }
  const last = siblings.at(-1);
  const at = last?.end ?? parent.end - 1;
  const gap = last ? `,${now.text.slice(now.text.slice(0, last.start).trimEnd().length, last.start)}` : "";
  const [head, tail] = [now.slice({ start: 0, end: at }), now.slice({ start: at, end: now.text.length })];
  return new Source(now.path, now.framed([head, now.encode(gap + piece), tail]));
}

/** The array element that shares most values with what it was. */
function closest(original: Source, element: ConfigNode, now: Source, candidates: ConfigNode[]): ConfigNode | undefined {
  const values = new Set(valuesOf(original, family(element)));
  let best: { entry?: ConfigNode; shared: number } = { shared: 0 };
  for (const entry of candidates) {
    const shared = valuesOf(now, family(entry)).filter((value) => values.has(value)).length;
    if (shared > best.shared) best = { entry, shared };
  }
  return best.entry;
}
