import type { DetectOptions } from "../core/options.js";
import type { Detector } from "../detect/detector.js";
import { loadReinfectionCheck, withReinfections } from "../detect/reinfection.js";

/** Adds to what the detector finds. */
export interface Wrapper {
  /** Changes whenever the wrapper's answers may. It joins the result cache's key. */
  key: string;
  /** Gets a detector of its own, so it may change `judge` in place. Only a source's name, kind and text may count. */
  wrap(detector: Detector): Detector | Promise<Detector>;
  /** Not for the older versions of files that git holds. */
  presentOnly?: boolean;
}

/** Gives nothing where it has nothing to add. Every worker process calls it too, with the options as JSON carries them. */
type LoadWrapper = (options: DetectOptions) => Wrapper | undefined | Promise<Wrapper | undefined>;

const reinfections: LoadWrapper = () => {
  const check = loadReinfectionCheck();
  return check && { key: check.key, wrap: withReinfections, presentOnly: true };
};

const learned: LoadWrapper = async (options) => {
  const { lessons } = options;
  if (!lessons?.length) return undefined;
  const { withLearning } = await import("../detect/learned/apply.js");
  return { key: JSON.stringify(lessons), wrap: (detector) => withLearning(detector, options) };
};

const hunt: LoadWrapper = async (options) => {
  const { hunted } = options;
  if (!hunted?.length) return undefined;
  const { withHunt } = await import("../detect/examples/hunt.js");
  return { key: JSON.stringify(hunted), wrap: (detector) => withHunt(detector, hunted, options) };
};

/** Innermost first. Only the detector's own findings can be spared. */
const LOADERS: LoadWrapper[] = [learned, hunt, reinfections];

export async function loadWrappers(options: DetectOptions): Promise<Wrapper[]> {
  const wrappers = await Promise.all(LOADERS.map((load) => load(options)));
  return wrappers.filter((wrapper) => wrapper !== undefined);
}
