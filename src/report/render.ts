import type { Report } from "../core/report.js";
import type { RenderOptions } from "./options.js";

export const FORMATS = ["text", "json", "sarif", "markdown", "html"] as const;
export type Format = (typeof FORMATS)[number];

type Renderer = (report: Report, options: RenderOptions) => Iterable<string> | Promise<Iterable<string>>;

// Imported late, so that a small scan sets up only the format that it prints.
const RENDERERS: Record<Format, () => Promise<Renderer>> = {
  text: async () => (await import("./text/report.js")).renderText,
  json: async () => (await import("./json.js")).renderJson,
  sarif: async () => (await import("./sarif/log.js")).renderSarif,
  markdown: async () => (await import("./markdown/report.js")).renderMarkdown,
  html: async () => (await import("./html/page.js")).renderHtml,
};

/** The report in pieces, to be written in order: a large one need not fit in one string. */
export async function renderReport(
  report: Report,
  format: Format,
  options: RenderOptions = {},
): Promise<Iterable<string>> {
  return (await RENDERERS[format]())(report, options);
}
