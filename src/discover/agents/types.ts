import type { FileKind } from "../../core/report.js";

/** Globs by the kind of file that they match. They may use `**`, `{a,b}` and one `*` in each name. */
export type Surfaces = Partial<Record<FileKind, string[]>>;

export interface Agent {
  id: string;
  name: string;
  /** Relative to a project's folder. */
  project?: Surfaces;
  /** Relative to a home folder. */
  user?: Surfaces;
  /** Names too common to count by themselves. They count in a folder that also holds one of the markers. */
  beside?: { markers: string[]; surfaces: Surfaces };
  /** System folders and `$VARIABLES` that a live sweep reads as if they lay at this path in the home folder. */
  elsewhere?: Record<string, string[]>;
}
