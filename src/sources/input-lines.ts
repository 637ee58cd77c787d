// Cuts a stream of bytes into numbered lines, and tells when its writer stops to wait.
import { ReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { type GapCause, tooLarge } from "../core/gaps.js";
import { LIMITS } from "../core/limits.js";
import { PAUSE, type Pause } from "./types.js";

export type Line = { number: number } & ({ text: string } | { fault: GapCause });

/** In milliseconds: a wait that shows the writer to be idle, and the sum of shorter ones that shows it to be slow. */
const WAIT = { idle: 5, slow: 500 };
const LINE_FEEDS = { "utf-8": [10], "utf-16le": [10, 0], "utf-16be": [0, 10] };

async function isLate(next: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, WAIT.idle, true)));
  return Promise.race([late, next.then(() => false)]).finally(() => clearTimeout(timer));
}

async function* chunksIn(input: Readable): AsyncGenerator<Buffer | Pause> {
  const chunks: AsyncIterator<Buffer> = input[Symbol.asyncIterator]();
  // A file on a slow disk has no writer that waits.
  const isFile = input instanceof ReadStream;
  let waited = 0;
  try {
    for (;;) {
      const [next, start] = [chunks.next(), performance.now()];
      if (!isFile && ((await isLate(next)) || (waited += performance.now() - start) > WAIT.slow)) {
        waited = 0;
        yield PAUSE;
      }
      const chunk = await next;
      if (chunk.done) return;
      yield chunk.value;
    }
  } finally {
    input.destroy();
  }
}

/** Holds one line at most, and none that is past the limit. */
class LineCutter {
  private readonly feed: Buffer;
  private readonly decoder: InstanceType<typeof TextDecoder>;
  private parts: Buffer[] = [];
  private length = 0;
  private number = 0;

  constructor(private readonly encoding: keyof typeof LINE_FEEDS) {
    this.feed = Buffer.from(LINE_FEEDS[encoding]);
    this.decoder = new TextDecoder(encoding, { fatal: true });
  }

  /** Gives the lines that end in these bytes, and half a UTF-16 unit if that is left over. */
  cut(bytes: Buffer): { lines: Line[]; rest: Buffer } {
    const { feed } = this;
    const lines: Line[] = [];
    let start = 0;
    for (let at = bytes.indexOf(feed); at !== -1; at = bytes.indexOf(feed, at + 1)) {
      if (at % feed.length !== 0) continue;
      lines.push(this.end(bytes.subarray(start, at)));
      start = at + feed.length;
    }
    const end = bytes.length - (bytes.length % feed.length);
    this.add(bytes.subarray(start, end));
    return { lines, rest: bytes.subarray(end) };
  }

  end(last: Buffer): Line {
    this.add(last);
    const { parts, length } = this;
    const number = ++this.number;
    [this.parts, this.length] = [[], 0];
    if (length > LIMITS.fileBytes)
      return { number, fault: { code: "over-limit", reason: `is ${tooLarge(LIMITS.fileBytes).message}` } };
    try {
      return { number, text: this.decoder.decode(parts.length === 1 ? parts[0] : Buffer.concat(parts)) };
    } catch {
      return { number, fault: { code: "unreadable", reason: `is not valid ${this.encoding.toUpperCase()}` } };
    }
  }

  private add(bytes: Buffer): void {
    if ((this.length += bytes.length) > LIMITS.fileBytes) this.parts = [];
    else this.parts.push(bytes);
  }
}

/** UTF-8, or UTF-16 where a byte order mark says so. Each line is given as soon as it ends. */
export async function* linesIn(input: Readable): AsyncGenerator<Line[] | Pause> {
  let cutter: LineCutter | undefined;
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunksIn(input)) {
    if (chunk === PAUSE) {
      yield PAUSE;
      continue;
    }
    rest = Buffer.concat([rest, chunk]);
    // One byte could be half a mark.
    if (!cutter && rest.length < 2) continue;
    cutter ??= new LineCutter(getBOMEncoding(rest) ?? "utf-8");
    const cut = cutter.cut(rest);
    rest = cut.rest;
    yield cut.lines;
  }
  yield [(cutter ?? new LineCutter("utf-8")).end(rest)];
}
