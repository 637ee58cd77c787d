import type { Source } from "./types.js";

const NAME = "<text>";

/** A memory that is about to be stored. It is read as Markdown. */
export const textSource = (text: string): Source => ({
  units: () => [
    { files: [{ path: NAME, kind: "memory", agents: [], loadChain: [NAME] }], read: () => Buffer.from(text) },
  ],
  origin: { trust: "unknown", reason: "it is not stored yet" },
});
