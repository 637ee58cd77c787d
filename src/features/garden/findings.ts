import { shellQuote } from "../../core/escape.js";
import { sha256 } from "../../core/hash.js";
import { maskWithin } from "../../core/mask.js";
import { reportPath } from "../../core/paths.js";
import type { Finding, Place } from "../../core/report.js";
import { contextOf, present } from "../../text/excerpt.js";
import { createIds } from "../../verdict/ids.js";
import type { GardenItem, PageRange } from "./types.js";

/** What misleads an agent comes before what only costs tokens. */
const ORDER: GardenItem["category"][] = ["conflict", "stale", "duplicate", "bloat", "enforceable"];

const byPlace = (a: GardenItem, b: GardenItem): number =>
  Number(a.page.file.path > b.page.file.path) - Number(a.page.file.path < b.page.file.path) || a.start - b.start;

export function findingsOf(items: GardenItem[], root: string): Finding[] {
  const idOf = createIds();
  const placeOf = (range: PageRange): Place => ({
    path: reportPath(root, range.page.file.path),
    ...range.page.locate(range),
  });
  const sorted = items.toSorted((a, b) => ORDER.indexOf(a.category) - ORDER.indexOf(b.category) || byPlace(a, b));
  // A long passage can hold many items, and is hashed and masked only once.
  let last: (PageRange & { identity: string; contentHash: string; excerpt: string }) | undefined;
  return sorted.map((item) => {
    const { page, start, end, category, summary, evidence, remedy, related = [] } = item;
    const place = placeOf(item);
    if (last?.page !== page || last.start !== start || last.end !== end) {
      const text = page.text.slice(start, end).replaceAll("\r\n", "\n");
      const contentHash = sha256(page.bytes.subarray(place.startByte, place.endByte));
      last = { page, start, end, identity: sha256(text), contentHash, excerpt: present(maskWithin(page.text, item)) };
    }
    return {
      id: idOf({ path: page.file.path, identity: `${category}\0${last.identity}` }),
      ...place,
      related: related.map(placeOf),
      level: "order",
      category,
      summary: present(summary),
      confidence: Math.min(1, evidence.score ?? 1),
      excerpt: last.excerpt,
      evidence: [{ ...evidence, explanation: present(evidence.explanation) }],
      remedy: present(remedy),
      contentHash: last.contentHash,
      ...(page.isProse && { context: contextOf(page.text, item) }),
      targets: [],
      action: "review",
      provenance: { trust: "unknown", reason: "garden does not trace origins" },
      loadChain: page.file.loadChain.map((path) => reportPath(root, path)),
      command: `\${EDITOR:-vi} +${place.startLine} ${shellQuote(place.path.replace(/^(?=[-+])/, "./"))}`,
    };
  });
}
