import { MemsweepError } from "../../../core/errors.js";
import { PLAIN_WORD } from "../../../core/own-command.js";
import { AT, attempt, insist, type JobDefinition, type Scheduler, withEnv } from "./types.js";

const MARK = "# memsweep-schedule";
/** Vixie cron and its heirs cut or refuse a longer command. */
const LONGEST_COMMAND = 990;
const TIMES = {
  hourly: `${AT.minute} * * * *`,
  daily: `${AT.minute} ${AT.hour} * * *`,
  weekly: `${AT.minute} ${AT.hour} * * 1`,
};

/**
 * cron ends a command at a bare `%`, and crons differ on whether they take the backslash off `\%` and `\\`.
 * So a `%` stands outside the quotes, where the shell reads it the same either way, and no backslash meets another.
 */
function quote(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  return word.replace(/[%'\\]|[^%'\\]+/g, (piece) => (piece === "%" ? "\\%" : piece === "'" ? `"'"` : `'${piece}'`));
}

function lineFor(plan: JobDefinition): string {
  const command = `${withEnv(plan).map(quote).join(" ")} ${MARK}`;
  if (Buffer.byteLength(command) > LONGEST_COMMAND) {
    throw new MemsweepError("the command is too long for cron; name a folder that holds several of these paths");
  }
  return `${TIMES[plan.every]} ${command}\n`;
}

/** As Latin-1, which keeps every byte of the user's own lines. */
function readLines(): string[] {
  const { ok, output, fault } = attempt("crontab", ["-l"]);
  // Any other failure must stop us, or we would write over a table that we could not read.
  if (!ok && !/no crontab for|can't open .*No such file/i.test(fault))
    throw new MemsweepError(`crontab -l failed: ${fault}`);
  return ok ? (output.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? []) : [];
}

const isOurs = (line: string): boolean => line.trimEnd().endsWith(MARK);

function replaceOurs(lines: string[], ours: string): void {
  const others = lines.filter((line) => !isOurs(line)).map((line) => (line.endsWith("\n") ? line : `${line}\n`));
  insist("crontab", ["-"], Buffer.concat([Buffer.from(others.join(""), "latin1"), Buffer.from(ours)]));
}

export const cron: Scheduler = {
  describe: (plan) => [{ place: "crontab", text: lineFor(plan) }],
  install: (plan) => replaceOurs(readLines(), lineFor(plan)),
  isActive: () =>
    String(attempt("crontab", ["-l"]).output)
      .split("\n")
      .some((line) => isOurs(line) && !line.trimStart().startsWith("#")),
  remove() {
    const lines = readLines();
    if (lines.some(isOurs)) replaceOurs(lines, "");
  },
};
