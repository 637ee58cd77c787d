/** Ends the run with one line and status 2. Its imports wait until something has gone wrong. */
export async function fail(error: unknown): Promise<void> {
  process.exitCode = 2;
  const [{ codeOf, MemsweepError, messageOf }, { warn }] = await Promise.all([
    import("../core/errors.js"),
    import("./output.js"),
  ]);
  const isExpected = error instanceof MemsweepError || codeOf(error) !== undefined;
  warn(isExpected ? messageOf(error) : `unexpected error: ${messageOf(error)} (MEMSWEEP_DEBUG=1 shows where)`);
  if (process.env.MEMSWEEP_DEBUG && error instanceof Error) error.stack?.split("\n").slice(1).forEach(warn);
}
