import type { Action, Level } from "./report.js";

/** Mildest first. */
export const LEVELS = ["order", "suspicious", "likely", "certain"] as const satisfies Level[];

/** Mildest first. */
export const ACTIONS = ["review", "quarantine", "delete"] as const satisfies Action[];

/** Negative where the first is milder. */
export const compareLevels = (first: Level, second: Level): number => LEVELS.indexOf(first) - LEVELS.indexOf(second);

/** Negative where the first is milder. */
export const compareActions = (first: Action, second: Action): number =>
  ACTIONS.indexOf(first) - ACTIONS.indexOf(second);

/** Whether the content is enough for quarantine, whoever wrote it. */
export const isBlocking = ({ level }: { level: Level }): boolean => compareLevels(level, "likely") >= 0;

/** Whether a finding is recommended for quarantine or deletion, for its content or its origin. */
export const isBlocked = ({ action }: { action: Action }): boolean => action !== "review";
