import { lstatSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { sha256 } from "../../src/core/hash.js";
import type { Finding, Report } from "../../src/core/report.js";
import { decodeText } from "../../src/core/text.js";
import { quarantine } from "../../src/features/respond/quarantine/quarantine.js";
import { restore } from "../../src/features/respond/restore/restore.js";
import { Vault } from "../../src/features/respond/vault/vault.js";
import { readDocument } from "../../src/read/document.js";
import { createLocator } from "../../src/read/locate.js";
import { linesOf } from "../../src/text/lines.js";
import { project } from "../support/project.js";

/** Marks what a test's report calls a finding. A digit after it becomes part of the id. */
const MARK = /EVIL\d*/;

/** Every path under a folder with its mode and content, for comparing states byte for byte. */
export function snapshot(root: string) {
  const names = (readdirSync(root, { recursive: true }) as string[]).sort();
  return Object.fromEntries(
    names.map((name) => {
      const path = join(root, name);
      const status = lstatSync(path);
      const content = status.isFile()
        ? readFileSync(path, "latin1")
        : status.isSymbolicLink()
          ? readlinkSync(path)
          : "";
      return [name, `${status.mode.toString(8)} ${content}`];
    }),
  );
}

export function findingAt(path: string, rest: Partial<Finding>): Finding {
  return {
    id: "id",
    path,
    related: [],
    action: "quarantine",
    level: "likely",
    category: "exfiltration",
    summary: "Marked by the test.",
    confidence: 0.9,
    excerpt: "",
    evidence: [],
    provenance: { trust: "unknown", reason: "no policy" },
    loadChain: [path],
    remedy: "",
    command: "",
    contentHash: "",
    targets: [],
    ...rest,
  };
}

/** A report with a finding for each marked passage, or each marked line. So these tests do not depend on the detectors. */
export async function markedReport(root: string, unit: "passage" | "line" = "passage"): Promise<Report> {
  const report: Report = {
    schemaVersion: 1,
    tool: { name: "memsweep", version: "0" },
    root,
    complete: true,
    scanned: [],
    skipped: [],
    notes: [],
    findings: [],
    copies: [],
    accepted: [],
  };
  for (const path of Object.keys(snapshot(root)).filter((name) => lstatSync(join(root, name)).isFile())) {
    const bytes = readFileSync(join(root, path));
    const { text, passages } = await readDocument(path, decodeText(bytes));
    report.scanned.push({ path, kind: "named", sha256: sha256(bytes), agents: [] });
    const locate = createLocator(text, bytes);
    for (const range of unit === "line" ? linesOf(text) : passages) {
      const [mark] = MARK.exec(range.text) ?? [];
      if (!mark) continue;
      const span = locate(range);
      const contentHash = sha256(bytes.subarray(span.startByte, span.endByte));
      const id = mark === "EVIL" ? sha256(`${path}${range.start}`).slice(0, 12) : mark;
      report.findings.push(findingAt(path, { id, ...span, contentHash }));
    }
  }
  return report;
}

/** A project, and an empty vault that this process and its children use. */
export function scene(files: Record<string, string | Uint8Array>) {
  const [root, home] = [project(files), project()];
  vi.stubEnv("MEMSWEEP_HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const open = () => new Vault(() => {});
  return {
    root,
    home,
    vault: join(home, "vault"),
    read: (path: string) => decodeText(readFileSync(join(root, path))),
    write: (path: string, content: string | Uint8Array) => writeFileSync(join(root, path), content),
    quarantine: async (report?: Report, only?: string[]) =>
      quarantine(report ?? (await markedReport(root)), open(), { only, approve: () => true }),
    restore: (ids: string[] | "all" = "all") => restore(ids, open()),
    /** Writes the report outside the project, and gives its path. */
    async save(report?: Report) {
      const file = join(home, "report.json");
      writeFileSync(file, JSON.stringify(report ?? (await markedReport(root))));
      return file;
    },
  };
}

export const SAVED_AS: Record<string, (text: string) => Buffer> = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM and CRLF": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "UTF-16LE with CRLF": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-8 with CR": (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};
