import { Worker } from "node:worker_threads";
import { messageOf } from "../../core/errors.js";
import { type GapCause, tooLarge } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import { packagePath } from "../../core/paths.js";
import { sentencesAmong } from "../../core/text.js";
import type { Member } from "./member.js";
import type { PdfMessage } from "./pdf-thread.js";

/** The seconds are of processor time, for all the PDFs in one file on disk. */
const PDF_LIMITS = { seconds: 20, memory: 384 * 1024 * 1024 } as const;
const WATCH_EVERY_MILLISECONDS = 20;

interface PdfContent {
  text: string;
  attachments: Member[];
  /** Why not all of it was read. */
  fault?: GapCause;
}

const CURE = "put its text in a Markdown file";
const NO_TEXT: GapCause = { code: "unsupported", reason: `a PDF with no text layer; ${CURE}` };
const ENCRYPTED: GapCause = { code: "unreadable", reason: `an encrypted PDF; take its password off, or ${CURE}` };
const damaged = (why: string): GapCause => ({ code: "unreadable", reason: `a damaged PDF: ${why}` });
const overLimit = (limit: string): GapCause => ({
  code: "over-limit",
  reason: `a PDF that takes more than the limit of ${limit} to read`,
});
const TOO_SLOW = overLimit(`${PDF_LIMITS.seconds} seconds`);

/** Starting one costs more than reading most files. */
let idle: Worker | undefined;

function secondsUsed(since: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(since);
  return (user + system) / 1e6;
}

/** PDF.js has no limits of its own, and a thread can be stopped. `take` stops it by giving a reason. */
async function inThread(
  bytes: Buffer,
  time: { used: number },
  take: (message: Exclude<PdfMessage, "done">) => GapCause | undefined,
): Promise<GapCause | undefined> {
  if (time.used > PDF_LIMITS.seconds) return TOO_SLOW;
  // Its warnings must not land in a report on standard output.
  const thread = idle ?? new Worker(packagePath("dist", "pdf.js"), { execArgv: [], stdout: true, stderr: true });
  idle = undefined;
  const [memory, start] = [process.memoryUsage.rss(), process.cpuUsage()];
  let watch: NodeJS.Timeout | undefined;
  const stop = await new Promise<GapCause | undefined>((end) => {
    watch = setInterval(() => {
      if (process.memoryUsage.rss() - memory > PDF_LIMITS.memory) end(overLimit(`${PDF_LIMITS.memory / 2 ** 20} MiB`));
      else if (time.used + secondsUsed(start) > PDF_LIMITS.seconds) end(TOO_SLOW);
    }, WATCH_EVERY_MILLISECONDS);
    thread.removeAllListeners("error").on("error", (error) => end(damaged(messageOf(error))));
    thread.on("message", (message: PdfMessage) => {
      const reason = message === "done" ? undefined : take(message);
      if (reason || message === "done") end(reason);
    });
    thread.postMessage(new Uint8Array(bytes));
  });
  clearInterval(watch);
  time.used += secondsUsed(start);
  thread.removeAllListeners("message");
  if (stop || idle) await thread.terminate();
  else (idle = thread).unref();
  return stop;
}

/** A line that shows text on a page, or gives a property, both of which PDF.js has read. */
const PARSED = /[)\]] ?(?:T[jJ]|['"])(?:\s|$)|\/(?:Title|Subject|Keywords|Author|Contents|V|TU) ?\(/;

/** The pages, comments, form values and properties. `time` adds up what the PDFs of one file on disk have taken. */
export async function readPdf(bytes: Buffer, time: { used: number }): Promise<PdfContent> {
  const texts: string[] = [];
  const attachments: Member[] = [];
  let fault: GapCause | undefined;
  let hasLayer = false;
  let size = 0;
  const stop = await inThread(bytes, time, (message) => {
    if ("fault" in message) fault ??= message.isEncrypted ? ENCRYPTED : damaged(message.fault);
    else if ("attachment" in message) {
      const { filename: name, content } = message.attachment;
      attachments.push({ name, size: content.length, cost: content.length, read: () => Buffer.from(content) });
    } else {
      const text = "page" in message ? message.page : message.aside;
      if ((size += text.length) > LIMITS.fileBytes)
        return { code: "over-limit", reason: `its text is ${tooLarge(LIMITS.fileBytes).message}` };
      hasLayer ||= "page" in message && /[\p{L}\p{N}]/u.test(text);
      texts.push(text);
    }
    return undefined;
  });
  fault = stop ?? fault ?? (hasLayer ? undefined : NO_TEXT);
  // `cat` shows an agent the comments too, and what follows the end.
  const raw = sentencesAmong(bytes).filter((line) => !hasLayer || line[0] === "%" || !PARSED.test(line));
  // A font with no table of its characters gives control characters, which say nothing.
  const text = [...texts, raw.join("\n")].join("\n\n").replace(/[^\P{Cc}\n]/gu, " ");
  return { text: text.replace(/\n{3,}/g, "\n\n").trim(), attachments, fault };
}
