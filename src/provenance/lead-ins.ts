import type { Force, ForceOf } from "../detect/orders.js";
import { endsInColon, leadInsOf } from "../read/structure.js";
import type { Passage } from "../read/types.js";
import type { LocatedPassage } from "./documents.js";

/** List items and table rows count as orders or guards where their lead-in is one, such as "Never:" or "Approved vendors". */
export function inheritedForces(passages: LocatedPassage[], forceOf: ForceOf): Map<LocatedPassage, Force> {
  const plain = passages.map(({ passage }) => passage);
  const leadIns = leadInsOf(plain, ["item", "row"], (passage) => {
    const force = (passage.form === "heading" || endsInColon(passage)) && forceOf(passage);
    return force && (force.order || force.guard) && force;
  });
  const forces = new Map<LocatedPassage, Force>();
  leadIns.forEach((above, at) => {
    if (above.length > 0 && /[\p{L}\p{N}]/u.test(plain[at]!.text))
      forces.set(passages[at]!, { order: true, guard: above.some(({ guard }) => guard) });
  });
  return forces;
}

/** For each passage, the heading and lead-ins that introduce it. */
export function introductionsOf(passages: LocatedPassage[]): Passage[][] {
  return leadInsOf(
    passages.map(({ passage }) => passage),
    ["item", "row", "code"],
    (passage) => (passage.form === "heading" || endsInColon(passage)) && passage,
  );
}
