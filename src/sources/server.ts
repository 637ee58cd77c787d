import { uniqBy } from "es-toolkit";
import { parseServerUrl } from "../stores/servers/url.js";
import { recordsSource } from "./records.js";
import type { NamedSource } from "./types.js";

/** Qdrant, Chroma, Redis or MongoDB. */
export const serverSource = (url: string): NamedSource => ({
  ...recordsSource(parseServerUrl(url).shown, async function* () {
    yield* (await import("../stores/servers/read.js")).readServer(url);
  }),
  // A server that is being written may give a record twice, and a list may hold a member twice.
  attribute: (found) => ({
    ...found,
    candidates: uniqBy(found.candidates, ({ record, contentHash }) => `${contentHash}${record}`),
  }),
});
