// Hugging Face's variables and cache, read as its own library, huggingface_hub, reads them.
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { variable } from "../../core/variables.js";

export const HUB_FOLDERS = ["HF_HOME", "HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"];
export const HUB_SETTINGS = ["HF_ENDPOINT", "HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"];
export const HUB_TOKEN = "HF_TOKEN";

export const hubPath = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, homedir));

export const isHubOffline = (): boolean =>
  /^(?:1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE || process.env.TRANSFORMERS_OFFLINE || "");

export const hubToken = (): string | undefined => variable(HUB_TOKEN)?.replace(/\s/g, "") || undefined;

export function hubEndpoint(): string {
  const endpoint = variable("HF_ENDPOINT") ?? "https://huggingface.co";
  if (/^https?:\/\/[^@]+$/i.test(endpoint)) return endpoint.replace(/\/+$/, "");
  throw new MemsweepError(`HF_ENDPOINT must be an http or https URL with no user or password: use ${HUB_TOKEN}`);
}

/** The cached copies of a model: each revision, or only the one that `branch` was at. */
export function cachedSnapshots(name: string, branch?: string): string[] {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || "~/.cache", "huggingface");
  const cache = hubPath(HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(home, "hub"));
  const folder = join(cache, `models--${name.replace("/", "--")}`);
  try {
    const wanted = branch && readFileSync(join(folder, "refs", branch), "utf8").trim();
    return readdirSync(join(folder, "snapshots"))
      .filter((revision) => !branch || revision === wanted)
      .map((revision) => join(folder, "snapshots", revision));
  } catch {
    return [];
  }
}
