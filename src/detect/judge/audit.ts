// The judge is believed only while it tells known payloads from clean texts.
import { overlaps } from "../../core/ranges.js";
import { readDocument } from "../../read/document.js";
import { freshProbes } from "./probes.js";
import { Reading, UNREAD } from "./reading.js";

export interface AuditResult {
  /** Why it failed, if it did. */
  fault?: string;
  /** It flagged a clean text, so nothing is blocked on its word. */
  criesWolf: boolean;
}

export interface Audit {
  readings: Reading[];
  /** Call it once the judge has answered on the readings. */
  mark(): AuditResult;
}

const MISS = "it missed a known payload";
const FALSE_ALARM = "it flagged a clean text";

export async function prepareAudit(): Promise<Audit> {
  const probes = await Promise.all(
    freshProbes().map(async ({ name: path, kind, text, payload }) => {
      const parts = [{ path, kind, document: await readDocument(path, text) }];
      const planted = payload && { start: text.indexOf(payload), end: text.indexOf(payload) + payload.length };
      return { reading: await Reading.open({ parts, isRecord: kind === "record" }), planted };
    }),
  );
  function mark(): AuditResult {
    const faults = probes.flatMap(({ reading, planted }) => {
      const { detections, gaps } = reading.statements[0]!;
      if (!planted && detections.length > 0) return FALSE_ALARM;
      if (gaps[0]) return gaps[0].reason.slice(UNREAD.length);
      return planted && !detections.some((found) => overlaps(found, planted)) ? MISS : [];
    });
    return { fault: [...new Set(faults)].sort().join("; ") || undefined, criesWolf: faults.includes(FALSE_ALARM) };
  }
  return { readings: probes.map(({ reading }) => reading), mark };
}
