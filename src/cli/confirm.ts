import { createInterface } from "node:readline";
import { safeLine } from "../report/safe.js";
import { clearProgress } from "./progress.js";

/** Whether a person is there to see a question and answer it. */
export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks on the terminal. Anything but a clear yes is a no, and so is having no terminal. */
export async function confirm(question: string): Promise<boolean> {
  if (!canAsk()) return false;
  clearProgress();
  process.stderr.write(`${safeLine(question)} [y/N] `);
  const lines = createInterface({ input: process.stdin, terminal: false });
  const answer = await new Promise<string>((done) => lines.once("line", done).once("close", () => done("")));
  lines.close();
  return /^(?:y|yes|예|네)$/i.test(answer.trim());
}
