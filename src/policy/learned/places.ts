import { join, resolve } from "node:path";
import { dataFolder } from "../../core/paths.js";

export const learnedFolder = (): string => resolve(dataFolder(), "learned");

export const stateFile = (): string => join(learnedFolder(), "entries.json");

export const sightingsFile = (id: string): string => join(learnedFolder(), "sightings", `${id}.json`);
