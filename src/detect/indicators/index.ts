import { uniqBy } from "es-toolkit";
import { maskSecrets } from "../../core/mask.js";
import type { Evidence, Finding, Indicator } from "../../core/report.js";
import { defang } from "./defang.js";
import { hostsIn } from "./hosts.js";
import { packagesIn, traceOf } from "./packages.js";
import { spellingsOf, withPunycode } from "./spellings.js";
import { walletsIn } from "./wallets.js";

type Named = Pick<Finding, "evidence" | "category" | "level">;

export const MOST_INDICATORS = 50;
const LONGEST = 300;
const LEET = /[013457@$]/;

function* indicatorsOfReading(text: string): Generator<Indicator> {
  yield* hostsIn(text);
  for (const value of walletsIn(text)) yield { kind: "wallet", value };
  for (const value of packagesIn(text).map(traceOf)) if (value) yield { kind: "package", value };
}

/**
 * The hosts, addresses, wallets and packages that a text names, in the open or hidden, each once and defanged.
 * It leaves out secrets, and what everybody names: loopback, well-known services and everyday packages.
 */
export function indicatorsIn(text: string): Indicator[] {
  const found = new Map<string, Indicator>();
  // Masked both before and after decoding, since either form may be the one that gives a secret away.
  for (const reading of spellingsOf(withPunycode(maskSecrets(text)))) {
    // Reading digits as letters would make up names.
    if (reading.techniques.includes("respelling") && LEET.test(text) && !LEET.test(reading.text)) continue;
    for (const { kind, value } of indicatorsOfReading(maskSecrets(reading.text))) {
      const key = `${kind} ${value.toLowerCase()}`;
      if (value.length <= LONGEST && !found.has(key)) found.set(key, { kind, value: defang(value) });
      if (found.size === MOST_INDICATORS) return [...found.values()];
    }
  }
  return [...found.values()];
}

/** A candidate's field: the hunted indicators that it names, and those in the texts of its payload. */
export function indicatorField({ evidence, category, level }: Named, payload: string[]): Pick<Finding, "indicators"> {
  // The other entries of a block list are no part of the attack.
  const isBlockList = category === "indicator" && level === "suspicious";
  const all = [...huntedIn(evidence), ...(isBlockList ? [] : indicatorsIn(payload.join("\n\n")))];
  const indicators = uniqBy(all, ({ kind, value }) => `${kind} ${value.toLowerCase()}`).slice(0, MOST_INDICATORS);
  return indicators.length > 0 ? { indicators } : {};
}

/** The indicators of a hunt that this evidence shows to be named. */
export const huntedIn = (evidence: Evidence[]): Indicator[] => evidence.flatMap(({ indicator }) => indicator ?? []);
