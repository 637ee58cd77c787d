import { isGitUrl } from "../git/url.js";
import { isPostgresUrl } from "../stores/postgres/url.js";
import { isServerUrl } from "../stores/servers/url.js";
import { inputSource, isInput } from "./input.js";
import { repositorySource } from "./package/named.js";
import { serverSource } from "./server.js";
import { postgresSource } from "./store.js";
import type { NamedSource } from "./types.js";

/** What `scan` takes besides files and folders. */
const NAMED_SOURCES: { accepts(target: string): boolean; open(target: string): NamedSource }[] = [
  { accepts: isPostgresUrl, open: postgresSource },
  { accepts: isInput, open: inputSource },
  { accepts: isServerUrl, open: serverSource },
  { accepts: isGitUrl, open: repositorySource },
];

/** Nothing, for a file or folder. */
export const sourceNamed = (target: string): NamedSource | undefined =>
  NAMED_SOURCES.find(({ accepts }) => accepts(target))?.open(target);
