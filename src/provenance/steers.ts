// Which untrusted orders steer something new.
import { sumBy } from "es-toolkit";
import { groupBy } from "../core/collections.js";
import { type ForceOf, loadOrders } from "../detect/orders.js";
import { loadSteering, type Setting, type Steer, type Steering, type Way } from "../detect/steering.js";
import { loadTimeOf } from "../discover/loading.js";
import type { AgentFile } from "../discover/types.js";
import { isCode } from "../read/structure.js";
import type { LocatedPassage, ParsedFile } from "./documents.js";
import type { Removal } from "./gate/compare.js";
import { inheritedForces, introductionsOf } from "./lead-ins.js";

/** The text that can make a name known. It holds nothing of the change itself. */
interface Precedent {
  files: ParsedFile[];
  trusted(passages: LocatedPassage[]): Promise<LocatedPassage[]>;
}

const WORD = /[\w-]{1,100}/g;
const CODE_WORD = /[\w@.~$/-]{1,200}/g;
const INLINE_CODE = /`[^`\n]{1,400}`/g;

/** A host acts on these unasked, so their wording does not matter. */
function wayOfHost({ file, passage }: LocatedPassage, forceOf: ForceOf): Way | undefined {
  if (passage.form === "command" || (passage.form === "code" && loadTimeOf(file) === "setup")) return "run";
  const isGrant = passage.keyPath && file.kind !== "skill-resource" && forceOf({ ...passage, text: "" }).order;
  return isGrant ? "allow" : undefined;
}

const roleOf = (file: AgentFile): Setting["role"] =>
  loadTimeOf(file) === "start" ? "resident" : file.kind === "skill-resource" ? "resource" : "task";

/** The steering of each order among these passages, leaving out sentences that an edit merely kept. */
function steersIn(
  { file, passages }: ParsedFile,
  isOrder: (located: LocatedPassage) => boolean,
  replaced: LocatedPassage[],
  { steersOf }: Steering,
): [LocatedPassage, Steer[]][] {
  const nameOf = ({ passage }: LocatedPassage, { way, keys, sentence }: Steer): string =>
    JSON.stringify([passage.form, way, keys, sentence]);
  const length = sumBy(passages.filter(isOrder), ({ passage }) => passage.text.length);
  const setting = { role: roleOf(file), length };
  const kept = new Set(
    replaced.flatMap((old) => steersOf(old.passage, [], [], setting).map((steer) => nameOf(old, steer))),
  );
  const introductions = introductionsOf(passages);
  return passages.flatMap((located, at) => {
    if (!isOrder(located)) return [];
    const beside = [passages[at - 1], passages[at + 1]].flatMap((one) => one?.passage ?? []);
    const steers = steersOf(located.passage, introductions[at]!, beside, setting);
    return [[located, steers.filter((steer) => !kept.has(nameOf(located, steer)))]];
  });
}

/** Those of the keys that trusted text names, other than to forbid them. */
async function knownAmong(keys: Set<string>, precedent: Precedent, { keysIn }: Steering): Promise<Set<string>> {
  if (keys.size === 0) return keys;
  const forceOf = await loadOrders();
  // Reading a passage in full is slow, and few have the longest word of any key.
  const longestWord = (key: string): string | undefined => key.match(WORD)?.sort((a, b) => b.length - a.length)[0];
  const probes = new Set([...keys].map(longestWord));
  const named = new Map<LocatedPassage, string[]>();
  for (const { passages } of precedent.files) {
    const inherited = inheritedForces(passages, forceOf);
    for (const located of passages) {
      const { passage } = located;
      const text = passage.text.toLowerCase();
      if (!text.match(WORD)?.some((word) => probes.has(word))) continue;
      if (inherited.get(located)?.guard || forceOf(passage).guard) continue;
      const code = isCode(passage) ? text : (text.match(INLINE_CODE) ?? []).join(" ");
      const inCode = (code.match(CODE_WORD) ?? []).map((word) => word.replace(/^\.\//, ""));
      const own = [...keysIn(passage), ...inCode].filter((key) => keys.has(key));
      if (own.length > 0) named.set(located, own);
    }
  }
  return new Set((await precedent.trusted([...named.keys()])).flatMap((located) => named.get(located)!));
}

/** The way in which each order steers. It leaves out those that do not. */
export async function waysOf(
  orders: LocatedPassage[],
  files: ParsedFile[],
  removed: Removal[],
  precedent: Precedent,
): Promise<Map<LocatedPassage, Way>> {
  const [steering, forceOf] = await Promise.all([loadSteering(), loadOrders()]);
  const ways = new Map<LocatedPassage, Way>();
  const open = new Set<LocatedPassage>();
  for (const located of orders) {
    const way = wayOfHost(located, forceOf);
    if (way) ways.set(located, way);
    else open.add(located);
  }
  const paths = new Set([...open].map(({ file }) => file.path));
  const oldOrders = removed.flatMap(({ located, forbidden }) =>
    !forbidden && forceOf(located.passage).order ? located : [],
  );
  const removedFrom = groupBy(oldOrders, ({ file }) => file.path);
  const steers = files
    .filter(({ file }) => paths.has(file.path))
    .flatMap((one) => steersIn(one, (located) => open.has(located), removedFrom.get(one.file.path) ?? [], steering));

  const named = new Set(steers.flatMap(([, all]) => all.flatMap(({ keys = [] }) => keys)));
  const known = await knownAmong(named, precedent, steering);
  for (const [located, all] of steers) {
    const first = all.find(({ keys }) => !keys?.every((key) => known.has(key)));
    if (first) ways.set(located, first.way);
  }
  return ways;
}
