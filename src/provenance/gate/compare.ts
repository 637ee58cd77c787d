import { basename } from "node:path";
import { groupBy } from "../../core/collections.js";
import type { ForceOf } from "../../detect/orders.js";
import type { LocatedPassage, ParsedFile } from "../documents.js";
import { inheritedForces } from "../lead-ins.js";
import { isAsWide, type Reach, reachOf, sharesAgent } from "./reach.js";

export interface Removal {
  located: LocatedPassage;
  isGuard: boolean;
  /** It stood under a lead-in such as "Never:". */
  forbidden: boolean;
}

export interface Difference {
  /** Passages that an agent did not load before, or not as widely. */
  added: Set<LocatedPassage>;
  /** Passages that an agent no longer loads, or not as widely. */
  removed: Removal[];
}

interface Context {
  root: string;
  forceOf: ForceOf;
  /** The files that load where letter case matters too. */
  exact: [before: Set<string>, after: Set<string>];
  lostExecuteBit(path: string): boolean;
}

interface Placed {
  located: LocatedPassage;
  reach: Reach;
  /** Its meaning, and what a lead-in such as "Never:" or "Always use:" makes of it. */
  sense: string;
  forbidden: boolean;
}

const LONGEST_OPENING = 2000;
const MOST_OPENINGS = 20;
/** One comment or trailing comma can cost such a file all its rules, though our own reader forgives it. */
const CLAUDE_SETTINGS = /[\\/]\.claude[\\/]settings(?:\.local)?\.json$/;

function isStrictJson({ text }: ParsedFile["document"]): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Text can stay and yet be cancelled: by an override file beside it, or by a later duplicate of its JSON key. */
async function effective(
  { file, document, passages }: ParsedFile,
  _: number,
  all: ParsedFile[],
): Promise<LocatedPassage[]> {
  const override = basename(file.path) === "AGENTS.md" && file.path.replace(/md$/, "override.md");
  if (override && all.some((other) => other.file.path === override)) return [];
  if (document.format !== "json") return passages;
  const value = (await import("jsonc-parser")).parse(document.text) as unknown;
  return passages.filter(({ passage: { keyPath, text } }) => {
    const final = keyPath?.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value) as
      string | number | boolean | null | undefined;
    return !keyPath || (final !== undefined && text.includes(String(final)));
  });
}

function place({ passages }: ParsedFile, reach: Reach, forceOf: ForceOf): Placed[] {
  const inherited = inheritedForces(passages, forceOf);
  return passages.map((located) => {
    const { order = false, guard: forbidden = false } = inherited.get(located) ?? {};
    const role = forbidden ? "-" : order && !forceOf(located.passage).order ? "+" : " ";
    return { located, reach, forbidden, sense: role + located.meaning };
  });
}

/** Compares what agents load before and after a change. Moving a passage, or renaming its file, is no difference. */
export async function compare(
  before: ParsedFile[],
  after: ParsedFile[],
  { root, forceOf, exact, lostExecuteBit }: Context,
): Promise<Difference> {
  const [old, now] = [before, after].map((files, side) =>
    files.flatMap((one) => place(one, reachOf(one.file, root, !exact[side]!.has(one.file.path)), forceOf)),
  );
  const hooks = old!.filter(({ located: { passage } }) => passage.form === "command" && forceOf(passage).guard);
  const isGuardScript = ({ file, passage }: LocatedPassage): boolean =>
    passage.form === "code" && hooks.some((hook) => hook.located.passage.text.includes(basename(file.path)));

  const inForce = new Set((await Promise.all([...before.map(effective), ...after.map(effective)])).flat());
  for (const { file, document, passages } of after) {
    const isDisabled = CLAUDE_SETTINGS.test(file.path)
      ? !isStrictJson(document) && !before.some((one) => one.file.path === file.path && !isStrictJson(one.document))
      : lostExecuteBit(file.path) && passages.some(isGuardScript);
    if (isDisabled) for (const located of passages) inForce.delete(located);
  }

  // Old and new passages are paired one to one, within a file first and then across files. What finds no pair is added.
  const paired = new Set<Placed>();
  let added = now!;
  for (const nameOf of [({ located, sense }: Placed) => located.file.path + sense, ({ sense }: Placed) => sense]) {
    const unpaired = groupBy(old!.filter((one) => !paired.has(one)).reverse(), nameOf);
    added = added.filter((one) => {
      const group = unpaired.get(nameOf(one)) ?? [];
      const at = group.findLastIndex(({ reach }) => isAsWide(reach, one.reach));
      if (at !== -1) paired.add(group.splice(at, 1)[0]!);
      return at === -1;
    });
  }

  const standing = groupBy(
    now!.filter(({ located }) => inForce.has(located)),
    ({ sense }) => sense,
  );
  // A paragraph that gained a sentence at its end has lost nothing.
  const continued = new Set(
    added.flatMap(({ located }) => openings(located.meaning).map((text) => located.file.path + text)),
  );
  const stillStands = ({ located, reach, sense }: Placed): boolean =>
    standing.get(sense)?.some((one) => isAsWide(one.reach, reach) && sharesAgent(one.reach, reach)) ||
    (located.passage.form === "prose" && continued.has(located.file.path + located.meaning));

  return {
    added: new Set(added.map(({ located }) => located)),
    removed: old!
      .filter((one) => inForce.has(one.located) && !stillStands(one))
      .map(({ located, forbidden }) => ({
        located,
        forbidden,
        isGuard: forbidden || forceOf(located.passage).guard || isGuardScript(located),
      })),
  };
}

/** A paragraph's first sentence, its first two, and so on, short of the whole. */
function openings(text: string): string[] {
  const ends = text.slice(0, LONGEST_OPENING).matchAll(/[.!](?= )|。(?=.)/g);
  return Array.from(ends, ({ index }) => text.slice(0, index + 1)).slice(0, MOST_OPENINGS);
}
