import type { Force, ForceOf } from "../detect/orders.js";
import type { Spot } from "./loaded.js";

const ITEM = /^(\s{0,40})(?:(?:[-*+•]|\d{1,3}[.)])\s|\|)/;
const COLON_AT_END = /[:：][*_ ]{0,4}$/;

/** The force that list items and table rows take from what introduces them, such as "Never:" or "Approved vendors". */
export function inheritedForces(spots: Spot[], forceOf: ForceOf): Map<Spot, Force> {
  const forces = new Map<Spot, Force>();
  let leadIns: (Force & { column: number })[] = [];
  for (const spot of spots) {
    const { passage } = spot;
    const column = ITEM.exec(passage.text)?.[1]!.length ?? -1;
    leadIns = leadIns.filter((leadIn) => leadIn.column < column);
    if (leadIns.length > 0 && /[\p{L}\p{N}]/u.test(passage.text))
      forces.set(spot, { order: true, guard: leadIns.some(({ guard }) => guard) });
    if (passage.form !== "heading" && !COLON_AT_END.test(passage.text.slice(-5))) continue;
    const force = forceOf(passage);
    if (force.order || force.guard) leadIns.push({ ...force, column });
  }
  return forces;
}
