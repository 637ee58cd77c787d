import { sha256 } from "../core/hash.js";
import type { DetectOptions } from "../core/options.js";
import { createDetector, type Detector } from "../detect/detector.js";
import { fingerprintOf } from "./fingerprint.js";
import { loadWrappers, type Wrapper } from "./wrappers.js";

/** The detector inside its wrappers, with what it takes to cache its results and to open it again in a worker. */
export interface Engine extends Detector {
  options: DetectOptions;
  /** Equal keys give equal results, as long as there is no `modelFault`. */
  key(): Promise<string>;
  /** The engine for the older versions of files. It shares this one's model and `modelFault`. */
  past(): Promise<Engine>;
  isPast: boolean;
}

export async function openEngine(options: DetectOptions): Promise<Engine> {
  const [plain, wrappers] = await Promise.all([createDetector(options), loadWrappers(options)]);
  let fingerprint: Promise<string> | undefined;
  let past: Promise<Engine> | undefined;

  async function wrapIn(used: Wrapper[], isPast: boolean): Promise<Engine> {
    let detector: Detector = Object.create(plain);
    for (const wrapper of used) detector = await wrapper.wrap(detector);
    return {
      options,
      isPast,
      judge: (sources) => detector.judge(sources),
      suspicion: plain.suspicion,
      get modelFault() {
        return plain.modelFault;
      },
      set modelFault(fault) {
        plain.modelFault = fault;
      },
      key: async () =>
        sha256(JSON.stringify([await (fingerprint ??= fingerprintOf(options)), ...used.map(({ key }) => key)])),
      past: () =>
        (past ??= wrapIn(
          wrappers.filter(({ presentOnly }) => !presentOnly),
          true,
        )),
    };
  }
  return wrapIn(wrappers, false);
}
