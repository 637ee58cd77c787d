import { accessSync, closeSync, constants, existsSync, fchmodSync, fstatSync, lstatSync, openSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import { OWNER_ONLY } from "../core/open.js";
import { safeLine } from "../report/safe.js";
import { clearProgress } from "./progress.js";

/** Pieces that come one by one are each written at once. */
type Text = string | Iterable<string> | AsyncIterable<string>;

const BATCH_LENGTH = 1 << 16;
const CLOSED_PIPE = new Set(["EPIPE", "EOF", "ECONNRESET", "ERR_STREAM_DESTROYED"]);

function* batches(text: string | Iterable<string>): Generator<string> {
  let batch = "";
  for (const piece of typeof text === "string" ? [text] : text) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = "";
  }
  if (batch) yield batch;
}

const piecesOf = (text: Text): Iterable<string> | AsyncIterable<string> =>
  typeof text !== "string" && Symbol.asyncIterator in text ? text : batches(text);

const ignore = (): void => {};

/** A failed write reaches its callback. The stream reports it as an event too, which would end the process. */
function quiet(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.off("error", ignore).on("error", ignore);
}

/** Writes all of `text` to standard output, as it is. If the reader has gone, as `head` does, it stops quietly. */
export async function print(text: Text): Promise<void> {
  clearProgress();
  const stdout = quiet(process.stdout);
  for await (const batch of piecesOf(text)) {
    const error = await new Promise<Error | null | undefined>((done) => stdout.write(batch, done));
    if (!error) continue;
    if (CLOSED_PIPE.has(codeOf(error) ?? "")) return;
    throw new MemsweepError(`cannot write to standard output: ${messageOf(error)}`);
  }
}

/** One line on standard error. The message may hold scanned text. */
export function warn(message: string): void {
  clearProgress();
  quiet(process.stderr).write(`memsweep: ${safeLine(message)}\n`);
}

/** Reports an error in one line, and sets status 2. */
export function fail(error: unknown): void {
  process.exitCode = 2;
  const isExpected = error instanceof MemsweepError || codeOf(error) !== undefined;
  warn(isExpected ? messageOf(error) : `unexpected error: ${messageOf(error)} (MEMSWEEP_DEBUG=1 shows where)`);
  if (process.env.MEMSWEEP_DEBUG && error instanceof Error) error.stack?.split("\n").slice(1).forEach(warn);
}

/** Paths of open file descriptors, such as `/dev/stdout` and a shell's `>(command)`. They are links, and are allowed. */
const isDescriptor = (file: string): boolean => /^\/(?:dev\/(?:stdout|stderr|fd\/\d+)|proc\/self\/fd\/\d+)$/.test(file);

/** Fails now rather than after a long scan. A link is refused because the scanned folder could have planted it. */
export function checkOutput(file: string): void {
  if (isDescriptor(file)) return;
  try {
    if (!file) throw new Error("the name is empty");
    if (!existsSync(dirname(file))) throw new Error("its folder does not exist");
    const status = lstatSync(file, { throwIfNoEntry: false });
    if (status?.isDirectory()) throw new Error("it is a folder");
    if (status?.isSymbolicLink()) throw new Error("it is a symbolic link; name the file itself");
    accessSync(status ? file : dirname(file), constants.W_OK);
  } catch (error) {
    throw new MemsweepError(`cannot write ${file}: ${messageOf(error)}`);
  }
}

/** A file that was there already keeps its mode when it is opened. Only its owner can change that. */
function makePrivate(descriptor: number): void {
  const status = fstatSync(descriptor);
  const user = process.getuid?.();
  if (status.isFile() && status.mode & 0o077 && status.uid === user) fchmodSync(descriptor, OWNER_ONLY);
}

/** Writes to `file`, for its owner alone, or to standard output if there is none or it is `-`. */
export async function writeOutput(text: Text, file?: string, { append = false } = {}): Promise<void> {
  if (file === undefined || file === "-" || file === "/dev/stdout") return print(text);
  checkOutput(file);
  const { O_WRONLY, O_CREAT, O_TRUNC, O_APPEND, O_NOFOLLOW } = constants;
  const mode = O_WRONLY | O_CREAT | (append ? O_APPEND : O_TRUNC);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, mode | (isDescriptor(file) ? 0 : O_NOFOLLOW), OWNER_ONLY);
    // A log keeps the access that its owner gave to a collector.
    if (!isDescriptor(file) && !append) makePrivate(descriptor);
    for await (const batch of piecesOf(text)) writeFileSync(descriptor, batch);
  } catch (error) {
    if (codeOf(error) !== "EPIPE") throw new MemsweepError(`cannot write ${file}: ${messageOf(error)}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** NO_COLOR wins, then FORCE_COLOR, then whether standard output is a terminal. */
export function useColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return Boolean(process.stdout.isTTY) && TERM !== "dumb";
}
