import type { Action, Level, Provenance } from "../core/report.js";

/** Trust never silences what the content earns, because trusted accounts get taken over. */
const TABLE: Record<Level, Record<Provenance["trust"], Action | undefined>> = {
  certain: { trusted: "quarantine", unknown: "delete", untrusted: "delete" },
  likely: { trusted: "quarantine", unknown: "quarantine", untrusted: "quarantine" },
  suspicious: { trusted: "review", unknown: "review", untrusted: "quarantine" },
  order: { trusted: undefined, unknown: undefined, untrusted: "review" },
};

export const actionFor = (level: Level, { trust }: Provenance): Action | undefined => TABLE[level][trust];
