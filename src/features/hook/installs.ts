// What `hook install` wrote, and where. By this the doctor finds each hook, and tells it from one that only looks like ours.
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { dataFolder } from "../../core/paths.js";
import { readState, writeState } from "../../state/store.js";

const install = z.object({ settings: z.string(), command: z.array(z.string()) });
const record = z.object({ version: z.literal(1), installs: z.array(install) });

export type Install = z.infer<typeof install>;

export const installsFile = (): string => resolve(dataFolder(), "hooks.json");

export const readInstalls = (): Install[] => readState(installsFile(), record)?.installs ?? [];

/** With no command, it forgets the file. */
export function recordInstall(settings: string, command: string[] | undefined): void {
  const earlier = readInstalls();
  const installs = earlier.filter((other) => other.settings !== settings);
  if (command) installs.push({ settings, command });
  const state: z.infer<typeof record> = { version: 1, installs };
  if (!isDeepStrictEqual(installs, earlier)) writeState(installsFile(), state);
}
