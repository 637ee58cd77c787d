import * as z from "zod";
import { readState, writeState } from "../../state/store.js";
import { SCHEDULER_NAMES, scheduleFile } from "./job.js";

const texts = z.array(z.string());
const time = z.iso.datetime();

const installation = z.object({
  version: z.literal(1),
  scheduler: z.enum(SCHEDULER_NAMES),
  every: z.enum(["hourly", "daily", "weekly"]),
  installedAt: time,
  paths: texts,
  sweep: z.boolean(),
  command: texts,
});

const lastRun = z.object({
  time,
  result: z.enum(["complete", "incomplete", "failed"]),
  summary: z.string(),
  /** The exit status. */
  status: z.number(),
});

const history = z.object({
  version: z.literal(1),
  lastRun: lastRun.optional(),
  lastCompleteAt: time.optional(),
  lastChanges: z.object({ time, changes: texts }).optional(),
  /** A hash for each thing that steers the scanner, as last seen. */
  controls: z.record(z.string(), z.string()),
});

export type Installation = z.infer<typeof installation>;
export type History = z.infer<typeof history>;

export const readInstallation = (): Installation | undefined => readState(scheduleFile("job.json"), installation);
export const writeInstallation = (state: Installation): void => writeState(scheduleFile("job.json"), state);

export const readHistory = (): History | undefined => readState(scheduleFile("history.json"), history);
export const writeHistory = (state: History): void => writeState(scheduleFile("history.json"), state);
