export { MemsweepError } from "./core/errors.js";
export type { DetectOptions, Progress, ScanOptions } from "./core/options.js";
export type { Action, Evidence, Finding, JudgeSummary, Level, Owner, Provenance, Report } from "./core/report.js";
export { scan } from "./scan/scan.js";
export { scanText } from "./scan/text.js";
