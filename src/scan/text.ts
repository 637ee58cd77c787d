import { omit } from "es-toolkit";
import { MemsweepError } from "../core/errors.js";
import type { DetectOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { openEngine } from "../detect/engine.js";
import type { Resources } from "../detect/types.js";
import { chooseJudge } from "../policy/judge.js";
import { textSource } from "../sources/text.js";
import { assembleReport } from "./assemble.js";
import { configure } from "./configure.js";
import { closeJudge, openJudge } from "./judge.js";
import { inspect } from "./runner/inspect.js";

const loaded = new Map<string, Resources>();

/**
 * Checks a memory before it is stored. The text is read as Markdown, and its findings have the path `<text>`.
 * Learned entries apply if they are promoted to all projects. The model and signatures stay loaded between calls.
 */
export async function scanText(text: string, options: DetectOptions = {}): Promise<Report> {
  if (typeof text !== "string") throw new MemsweepError(`scanText needs a string, not ${typeof text}`);
  const key = JSON.stringify(omit(options, ["judge", "judgeBudget"]));
  const { config } = await configure(options, { targets: [] });
  const judge = await openJudge(await chooseJudge(options, undefined, []), options);
  const engine = await openEngine(config, loaded.get(key));
  const found = await closeJudge(judge, await inspect(textSource(text), { engine, judge, workers: 0 }));
  // A model that could not be had is tried again next time.
  if (engine.model.fault) loaded.delete(key);
  else loaded.set(key, engine);
  // Nothing is on disk, so there is no command to run: the caller declines to store it.
  return assembleReport(found, { root: process.cwd(), options, engine, commandFor: () => "" });
}
