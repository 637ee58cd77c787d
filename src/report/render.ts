import type { Report } from "../core/report.js";
import type { RenderOptions } from "./text.js";

export const FORMATS = ["text", "json", "sarif", "markdown", "html", "jsonl"] as const;
export type Format = (typeof FORMATS)[number];

/** The report in pieces, to be written in order: a large one need not fit in one string. */
export async function renderReport(
  report: Report,
  format: Format,
  options: RenderOptions = {},
): Promise<Iterable<string>> {
  // Imported late, so that a small scan sets up the colours, Unicode patterns or hashes of only the format that it prints.
  if (format === "text") return (await import("./text.js")).renderText(report, options);
  if (format === "json") return (await import("./json.js")).renderJson(report);
  if (format === "jsonl") return (await import("./jsonl.js")).renderJsonl(report, options.failOn);
  if (format === "sarif") return (await import("./sarif.js")).renderSarif(report, options.failOn);
  if (format === "markdown") return (await import("./markdown.js")).renderMarkdown(report, options.failOn);
  return (await import("./html/page.js")).renderHtml(report, options.failOn);
}
