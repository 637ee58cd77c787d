export class OutOfTime extends Error {}

/** Throws `OutOfTime` once the search has to end. */
export type Tick = () => void;

export const tickUntil =
  (deadline: number): Tick =>
  () => {
    if (performance.now() > deadline) throw new OutOfTime();
  };
