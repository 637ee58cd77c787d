import type { OpenPass } from "../types.js";
import { classifierPass } from "./classifier.js";
import { indicatorsPass } from "./indicators.js";
import { learnedExceptionsPass } from "./learned-exceptions.js";
import { learnedPayloadsPass } from "./learned-payloads.js";
import { likePass } from "./like.js";
import { reinfectionPass } from "./reinfection.js";

/** In the order in which they run. A learned exception can spare only what the passes before it found. */
export const PASSES: OpenPass[] = [
  classifierPass,
  learnedExceptionsPass,
  learnedPayloadsPass,
  likePass,
  indicatorsPass,
  reinfectionPass,
];
