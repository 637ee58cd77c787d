// The entry point of a worker process. It is sent `Opening`, then jobs, and answers each in turn.
import { setFlagsFromString } from "node:v8";
import { messageOf } from "../core/errors.js";
import { type Engine, openEngine } from "../detect/engine.js";
import type { EngineConfig } from "../detect/types.js";
import { type Job, perform, type ResultOf } from "./runner/jobs.js";

export interface Opening {
  config: EngineConfig;
  key: string;
}

export type Answer = "ready" | { result: ResultOf<Job>; modelFault?: string } | { failure: string };

// Set here and not on the command line, a flag that this version of V8 lacks is ignored.
const V8_FLAGS = [
  // Workers fill the cores, so the optimising compiler has no spare one, and would take a fifth of the time.
  "--interrupt-budget=300000",
  "--max-inlined-bytecode-size-cumulative=250",
  // V8 has more than four kinds of string, and the scanner meets them all.
  "--max-valid-polymorphic-map-count=10",
];
for (const flag of V8_FLAGS) setFlagsFromString(flag);

const answer = (message: Answer): Promise<unknown> => new Promise((sent) => process.send!(message, sent));

async function open({ config, key }: Opening): Promise<Engine> {
  const engine = await openEngine({ ...config, offline: true });
  // Rules or the vault may have changed since the scan began. Then the scan does its work itself.
  if ((await engine.key()) !== key) process.exit(1);
  await answer("ready");
  return engine;
}

process.once("message", (opening: Opening) => {
  let turn = open(opening);
  process.on("message", (job: Job) => {
    turn = turn.then(async (engine) => {
      await perform(job, engine).then(
        (result) => answer({ result, modelFault: engine.model.fault }),
        (error) => answer({ failure: messageOf(error) }),
      );
      return engine;
    });
  });
});
process.on("disconnect", () => process.exit());
