/** A fault in the input or set-up that the user can put right. The command line prints its message alone. */
export class MemsweepError extends Error {
  override name = "MemsweepError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
