import { groupBy } from "../core/collections.js";
import type { Finding, Report } from "../core/report.js";

/** The report's field: what the findings name, each once, in the order of the findings. */
export function indicatorList(findings: Finding[]): Pick<Report, "indicators"> {
  const named = findings.flatMap(({ id, indicators = [] }) => indicators.map((indicator) => ({ indicator, id })));
  const indicators = [...groupBy(named, ({ indicator: { kind, value } }) => `${kind} ${value}`).values()].map(
    (uses) => ({ ...uses[0]!.indicator, findings: [...new Set(uses.map(({ id }) => id))] }),
  );
  return indicators.length > 0 ? { indicators } : {};
}
