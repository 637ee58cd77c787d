import { maxBy } from "es-toolkit";
import { append } from "../../core/collections.js";
import { number, plural } from "../../report/wording.js";
import { frontMatterOf } from "../../text/front-matter.js";
import { CJK_BLOCKS } from "../../text/scripts.js";
import type { StatedRule } from "./rules.js";
import type { Block, GardenItem, Page, PageRange } from "./types.js";

const AIM = { lines: 100, tokens: 2000 };
const FAR_PAST = { lines: 150, tokens: 4000 };
const MOST_SECTIONS = 6;
const WIDE = new RegExp(`[${CJK_BLOCKS}]`, "g");

type Size = typeof AIM;
interface Section extends PageRange, Size {
  title: string;
}

/** Blank lines are free. A token is about four characters of English, or one of Korean, Chinese or Japanese. */
function sizeOf(text: string): Size {
  const lines = text.split("\n").flatMap((line) => line.trim().normalize("NFC") || []);
  const joined = lines.join("\n");
  const narrow = joined.replace(WIDE, "").length;
  return { lines: lines.length, tokens: Math.round(narrow / 4 + joined.length - narrow) };
}

const sum = (sizes: Size[]): Size =>
  sizes.reduce((a, b) => ({ lines: a.lines + b.lines, tokens: a.tokens + b.tokens }), { lines: 0, tokens: 0 });
const exceeds = (size: Size, limit: Size): boolean => size.lines > limit.lines || size.tokens > limit.tokens;
const describe = ({ lines, tokens }: Size): string => `${plural(lines, "line")}, about ${number(tokens)} tokens`;

/** A page's sections, at the highest heading level that does not leave one section with most of the text. */
function sectionsOf(page: Page): Section[] {
  const headings = page.blocks.filter(({ form }) => form === "heading");
  const isEven = (cut: Block[]): boolean =>
    cut.length > 2 &&
    cut.every(({ start }, at) => (cut[at + 1]?.start ?? page.text.length) - start < 0.85 * page.text.length);
  const cuts = [1, 2, 3].map((depth) => headings.filter((block) => block.headings.length <= depth));
  return (cuts.find(isEven) ?? headings).map(({ start, headings }, at, all) => {
    const text = page.text.slice(start, all[at + 1]?.start).trimEnd();
    return { page, start, end: start + text.length, title: headings.at(-1) ?? "", ...sizeOf(text) };
  });
}

/** Long sections with few rules in them go first: they are reference, which an agent can fetch when it needs it. */
function sectionsToMove(sections: Section[], total: Size): Section[] {
  const chosen: Section[] = [];
  for (const section of sections.slice(0, MOST_SECTIONS)) {
    const moved = sum(chosen);
    if (exceeds({ lines: total.lines - moved.lines, tokens: total.tokens - moved.tokens }, AIM)) chosen.push(section);
  }
  return chosen;
}

function referenceFirst(pages: Page[], rulesIn: Map<Page, StatedRule[]>): Section[] {
  const weighed = pages.flatMap((page) => {
    const rules = rulesIn.get(page) ?? [];
    let next = 0;
    return sectionsOf(page).map((section) => {
      let weight = section.tokens;
      for (; next < rules.length && rules[next]!.start < section.end; next++)
        if (rules[next]!.start >= section.start) weight -= 0.75 * sizeOf(rules[next]!.sentence).tokens;
      return { section, weight };
    });
  });
  return weighed.sort((a, b) => b.weight - a.weight).map(({ section }) => section);
}

/** One item for each set of files that an agent loads at the start, placed on the largest of them. */
export function bloatIn(pages: Page[], rulesIn: Map<Page, StatedRule[]>): GardenItem[] {
  const sets = new Map<string, Page[]>();
  const sizes = new Map<Page, Size>();
  for (const page of pages.filter(({ load, isProse }) => load === "start" && isProse)) {
    sizes.set(page, sizeOf(page.text.slice(frontMatterOf(page.text).length)));
    for (const agent of page.agents) append(sets, `${page.project}\0${agent}`, page);
  }
  const items = new Map<Page, GardenItem>();
  const totals = [...sets.values()].map((set) => ({ set, total: sum(set.map((page) => sizes.get(page)!)) }));
  for (const { set, total } of totals.sort((a, b) => b.total.tokens - a.total.tokens)) {
    const page = maxBy(set, (one) => sizes.get(one)!.tokens)!;
    if (!exceeds(total, FAR_PAST) || items.has(page) || page.blocks.length === 0) continue;
    const moves = sectionsToMove(referenceFirst(set, rulesIn), total);
    const others = set.length > 1 ? ` with ${plural(set.length - 1, "other file")}` : "";
    const list = moves.map((section) => `"${section.title}" (${describe(section)})`).join("; ");
    items.set(page, {
      ...page.blocks[0]!,
      page,
      category: "bloat",
      summary: `Loaded at every start${others}: ${describe(total)}.`,
      evidence: {
        detector: "size",
        explanation: `Aim for about ${AIM.lines} lines and ${number(AIM.tokens)} tokens, blank lines aside.`,
      },
      remedy: `${list ? `Move these sections out first: ${list}.` : "Group the text by topic and move out what most tasks do not need."} Put them in a skill, a rule for certain paths, or a file that is linked rather than imported.`,
      related: moves,
    });
  }
  return [...items.values()];
}
