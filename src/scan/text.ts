import { MemsweepError } from "../core/errors.js";
import type { DetectOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { sha256 } from "../core/hash.js";
import { createDetector, type Detector } from "../detect/detector.js";
import { assembleReport } from "./assemble.js";
import { inspect } from "./inspect.js";
import { loadWrappers } from "./wrappers.js";

const NAME = "<text>";
const NO_ORIGIN = { trust: "unknown", reason: "it is not stored yet" } as const;

const detectors = new Map<string, Promise<Detector>>();

/**
 * Checks a memory before it is stored. The text is read as Markdown, and its findings have the path `<text>`.
 * The model and signatures stay loaded between calls.
 */
export async function scanText(text: string, options: DetectOptions = {}): Promise<Report> {
  if (typeof text !== "string") throw new MemsweepError(`scanText needs a string, not ${typeof text}`);
  const key = JSON.stringify(options);
  const pending = detectors.get(key) ?? createDetector(options);
  const plain = await pending;
  let detector: Detector = Object.create(plain);
  for (const wrapper of await loadWrappers(options)) detector = await wrapper.wrap(detector);
  const bytes = Buffer.from(text);
  const file = { path: NAME, kind: "memory", agents: [], loadChain: [NAME] };
  const { claims, gaps } = (await inspect([{ file, bytes }], detector))[0]!;
  // A model that could not be had is tried again next time.
  if (plain.modelFault) detectors.delete(key);
  else detectors.set(key, pending);

  const report = assembleReport(
    {
      root: process.cwd(),
      cases: claims.map((claim) => ({ claim, provenance: NO_ORIGIN, loadChain: [NAME] })),
      modelFault: plain.modelFault,
      scanned: [{ path: NAME, kind: "memory", sha256: sha256(bytes), agents: [] }],
      skipped: gaps.map((gap) => ({ path: NAME, ...gap })),
      notes: [],
    },
    options,
  );
  // Nothing is on disk, so there is nothing to run: the caller declines to store it.
  return { ...report, findings: report.findings.map((finding) => ({ ...finding, command: "" })) };
}
