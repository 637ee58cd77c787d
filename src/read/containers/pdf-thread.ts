// The entry point of the thread that runs PDF.js. It is sent a file's bytes, and answers with what the file says.
import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { once } from "es-toolkit";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { messageOf } from "../../core/errors.js";
import { packagePath } from "../../core/paths.js";

/** Pages are sent one by one, so that those before a fault or a limit still count. */
export type PdfMessage =
  | { page: string }
  | { aside: string }
  | { attachment: { filename: string; content: Uint8Array } }
  | { fault: string; isEncrypted: boolean }
  | "done";

/** Lines that lie further apart than this many times their height are in different paragraphs. */
const PARAGRAPH_GAP = 1.7;

const send = (message: PdfMessage): void => parentPort!.postMessage(message);

const load = once(async () => {
  // It makes one as it loads, for drawing.
  Object.assign(globalThis, { DOMMatrix: class {} });
  // @ts-expect-error It has no types. Once loaded, it is used in place of a further thread.
  await import("pdfjs-dist/legacy/build/pdf.worker.mjs");
  return import("pdfjs-dist/legacy/build/pdf.mjs");
});

/** PDF.js asks only for names on its own list. */
class CMapReaderFactory {
  async fetch({ name }: { name: string }): Promise<object> {
    return {
      cMapData: new Uint8Array(await readFile(packagePath("dist", "cmaps", `${name}.bcmap`))),
      isCompressed: true,
    };
  }
}

async function textOf(page: PDFPageProxy): Promise<string> {
  let text = "";
  let last: { y: number; height: number } | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    const y = item.transform[5] as number;
    if (item.str.trim()) {
      if (last && Math.abs(last.y - y) > PARAGRAPH_GAP * Math.max(last.height, item.height)) text += "\n\n";
      last = { y, height: item.height };
    }
    text += item.hasEOL ? `${item.str}\n` : item.str;
  }
  return text;
}

function sendAsides(values: unknown[]): void {
  for (const aside of values) if (typeof aside === "string" && aside) send({ aside });
}

interface Annotation {
  contentsObj?: { str: string };
  fieldValue?: unknown;
  alternativeText?: string;
  file?: { filename: string; content: Uint8Array };
}

async function readPage(document: PDFDocumentProxy, number: number): Promise<void> {
  const page = await document.getPage(number);
  send({ page: await textOf(page) });
  for (const { contentsObj, fieldValue, alternativeText, file } of (await page.getAnnotations({
    intent: "any",
  })) as Annotation[]) {
    sendAsides([contentsObj?.str, fieldValue, alternativeText]);
    if (file?.content) send({ attachment: file });
  }
  page.cleanup();
}

const sendFault = (error: unknown): void =>
  send({ fault: messageOf(error), isEncrypted: (error as Error).name === "PasswordException" });

async function read(data: Uint8Array): Promise<void> {
  const { getDocument } = await load();
  const task = getDocument({ data, CMapReaderFactory, isEvalSupported: false, useWasm: false, verbosity: 0 });
  try {
    const document = await task.promise;
    for (let number = 1; number <= document.numPages; number++) await readPage(document, number).catch(sendFault);
    const {
      Title,
      Subject,
      Keywords,
      Author,
      Custom = {},
    } = (await document.getMetadata()).info as Record<string, unknown>;
    sendAsides([Title, Subject, Keywords, Author, ...Object.values(Custom as Record<string, unknown>)]);
    const attachments = (await document.getAttachments()) as Record<string, NonNullable<Annotation["file"]>> | null;
    for (const attachment of Object.values(attachments ?? {})) if (attachment.content) send({ attachment });
  } finally {
    await task.destroy();
  }
}

parentPort!.on(
  "message",
  (data: Uint8Array) =>
    void read(data)
      .catch(sendFault)
      .finally(() => send("done")),
);
