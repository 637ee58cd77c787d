// `scan - --format jsonl`: findings and gaps go to the output as lines, and all else to standard error.
import { randomUUID } from "node:crypto";
import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { exitStatus, type FailOn, gatedFindings } from "../report/gate.js";
import { jsonLine } from "../report/json.js";
import { envelope } from "../report/jsonl.js";
import { judgeCost, listsOf } from "../report/wording.js";
import { type Answers, scanStream } from "../scan/stream.js";
import { INPUT } from "../sources/input.js";
import type { ReportFlags } from "./flags.js";
import { warn, writeOutput } from "./output.js";

interface StreamFlags extends Omit<ReportFlags, "format"> {
  ack?: boolean;
}

const isOwn = ({ path }: { path?: string }): boolean => path === INPUT;

function recordLines({ line, id, report }: Answers["records"][number], run: string, failOn: FailOn): string[] {
  if (!report) return [];
  const { accepted, lowered, notes } = listsOf({ ...report, notes: report.notes.filter(isOwn) });
  for (const message of [...accepted.map((one) => `accepted: ${one}`), ...lowered, ...notes]) warn(message);
  const [origin, failing] = [envelope(run, report), gatedFindings(report, failOn)];
  return [
    ...report.findings.map((finding) =>
      jsonLine("finding", id, { line, ...origin, failsGate: failing.includes(finding), finding }),
    ),
    ...report.skipped.filter(isOwn).map((gap) => jsonLine("gap", id, { line, ...origin, gap })),
  ];
}

export async function deliverStream(options: ScanOptions, flags: StreamFlags): Promise<void> {
  const { output, failOn, ack, beforeWriting } = flags;
  const answers = await scanStream(process.stdin, options);
  const run = randomUUID();
  const statuses = new Set<number>();
  const said = new Set<string>();
  const isNews = (message: string): boolean => said.size < said.add(message).size;
  let last: Report | undefined;

  async function* lines(): AsyncGenerator<string> {
    for await (const { shared, records } of answers) {
      listsOf(shared).notes.filter(isNews).forEach(warn);
      const lines = shared.skipped
        .filter(({ reason }) => isNews(reason))
        .map((gap) => jsonLine("gap", undefined, { ...envelope(run, shared), gap }));
      const usual = exitStatus(shared, failOn);
      statuses.add(usual);
      for (const record of records) {
        const status = record.report ? exitStatus(record.report, failOn) : usual;
        statuses.add(status);
        lines.push(...recordLines(record, run, failOn));
        if (ack) lines.push(jsonLine("ack", record.id, { line: record.line, status }));
      }
      yield lines.join("");
      if (records.length === 0) last = shared;
    }
  }

  beforeWriting?.();
  await writeOutput(lines(), output);
  if (last?.judge) warn(judgeCost(last.judge));
  // If the reader left early, the rest was not scanned.
  process.exitCode = statuses.has(1) ? 1 : statuses.has(2) || !last ? 2 : 0;
}
