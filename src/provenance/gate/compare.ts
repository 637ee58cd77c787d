import { basename } from "node:path";
import type { ForceOf } from "../../detect/orders.js";
import type { Loaded, Spot } from "../loaded.js";
import { isAsWide, type Reach, reachOf, sharesAgent } from "./reach.js";

export interface Difference {
  /** Passages that an agent did not load before, or not as widely. */
  added: Set<Spot>;
  /** Passages that an agent no longer loads, or not as widely. */
  removed: { spot: Spot; isGuard: boolean }[];
}

interface Placed {
  spot: Spot;
  reach: Reach;
  /** Its meaning, and whether it is an item under a lead-in such as "Never:". */
  sense: string;
  forbidden: boolean;
}

const LONGEST_OPENING = 2000;
const MOST_OPENINGS = 20;
const LIST_ITEM = /^\s{0,40}(?:[-*+•]|\d{1,3}[.)])\s/;

function groupBy<T>(items: T[], nameOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) (groups.get(nameOf(item)) ?? groups.set(nameOf(item), []).get(nameOf(item))!).push(item);
  return groups;
}

/** Text can stay and yet be cancelled: by an override file beside it, or by a later duplicate of its JSON key. */
async function effective({ file, document, spots }: Loaded, _: number, all: Loaded[]): Promise<Spot[]> {
  const override = basename(file.path) === "AGENTS.md" && file.path.replace(/md$/, "override.md");
  if (override && all.some((other) => other.file.path === override)) return [];
  if (document.format !== "json") return spots;
  const value = (await import("jsonc-parser")).parse(document.text) as unknown;
  return spots.filter(({ passage: { keyPath, text } }) => {
    const final = keyPath?.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value);
    return !keyPath || (final !== undefined && text.includes(String(final)));
  });
}

function place({ file, spots }: Loaded, root: string, forceOf: ForceOf): Placed[] {
  const reach = reachOf(file, root);
  let underProhibition = false;
  return spots.map((spot) => {
    const { passage, meaning } = spot;
    const isItem = LIST_ITEM.test(passage.text);
    const leadsIn = passage.form === "heading" || /[:：][*_ ]{0,4}$/.test(passage.text.slice(-5));
    const forbidden = isItem && underProhibition;
    if (!isItem) underProhibition = leadsIn && forceOf(passage).guard;
    return { spot, reach, forbidden, sense: `${+forbidden}${meaning}` };
  });
}

/** Compares what agents load before and after a change. Moving a passage, or renaming its file, is no difference. */
export async function compare(before: Loaded[], after: Loaded[], root: string, forceOf: ForceOf): Promise<Difference> {
  const [old, now] = [before, after].map((files) => files.flatMap((file) => place(file, root, forceOf)));
  const inForce = new Set((await Promise.all([...before.map(effective), ...after.map(effective)])).flat());

  // Each old passage excuses one new one, and those that stayed in their file are served first.
  const excuses = new Set<Placed>();
  let added = now!;
  for (const nameOf of [({ spot, sense }: Placed) => spot.file.path + sense, ({ sense }: Placed) => sense]) {
    const unspent = groupBy(old!.filter((one) => !excuses.has(one)).reverse(), nameOf);
    added = added.filter((one) => {
      const group = unspent.get(nameOf(one)) ?? [];
      const at = group.findLastIndex(({ reach }) => isAsWide(reach, one.reach));
      if (at !== -1) excuses.add(group.splice(at, 1)[0]!);
      return at === -1;
    });
  }

  const standing = groupBy(
    now!.filter(({ spot }) => inForce.has(spot)),
    ({ sense }) => sense,
  );
  // A paragraph that gained a sentence at its end has lost nothing.
  const continued = new Set(added.flatMap(({ spot }) => openings(spot.meaning).map((text) => spot.file.path + text)));
  const stillStands = ({ spot, reach, sense }: Placed): boolean =>
    standing.get(sense)?.some((one) => isAsWide(one.reach, reach) && sharesAgent(one.reach, reach)) ||
    (spot.passage.form === "prose" && continued.has(spot.file.path + spot.meaning));

  const hooks = old!.filter(({ spot: { passage } }) => passage.form === "command" && forceOf(passage).guard);
  const isGuardScript = ({ file, passage }: Spot): boolean =>
    passage.form === "code" && hooks.some((hook) => hook.spot.passage.text.includes(basename(file.path)));
  return {
    added: new Set(added.map(({ spot }) => spot)),
    removed: old!
      .filter((one) => inForce.has(one.spot) && !stillStands(one))
      .map(({ spot, forbidden }) => ({
        spot,
        isGuard: forbidden || forceOf(spot.passage).guard || isGuardScript(spot),
      })),
  };
}

/** A paragraph's first sentence, its first two, and so on, short of the whole. */
function openings(text: string): string[] {
  const ends = text.slice(0, LONGEST_OPENING).matchAll(/[.!](?= )|。(?=.)/g);
  return Array.from(ends, ({ index }) => text.slice(0, index + 1)).slice(0, MOST_OPENINGS);
}
