import type { Finding } from "../../core/report.js";
import { safeLine } from "../safe.js";
import { number, WORST_FIRST } from "../wording.js";
import type { PageLabel } from "./korean.js";
import { label, type Markup, markup } from "./markup.js";

type Choice = [value: string, text: string];

const same = (value: string): Choice => [value, value];

const select = (name: string, title: PageLabel, choices: Choice[]): Markup =>
  markup`<label>${label(title)}<select name="${name}">${choices.map(([value, text]) => markup`<option value="${value}" data-t>${text}</option>`)}</select></label>`;

/** Hidden until the script has started. A filter's name is the `data-` attribute of the cards that it compares. */
export function filters(findings: Finding[]): Markup {
  const all: Choice = ["", "All"];
  const categories = [...new Set(findings.map(({ category }) => safeLine(category)))].sort();
  const total = number(findings.length);
  return markup`<form id="filters" role="search" autocomplete="off" hidden>
<label class="search">${label("Search")}<input type="search" name="query"></label>${[
    select("action", "Action", [all, ...WORST_FIRST.map(same)]),
    select("category", "Category", [all, ...categories.map(same)]),
    select("trust", "Origin", [all, ...["untrusted", "unknown", "trusted"].map(same)]),
    findings.some(({ baseline }) => baseline) &&
      select("baseline", "Baseline", [all, same("new"), ["open", "still open"]]),
    select("order", "Order", [
      ["", "Worst first"],
      ["date", "Oldest first"],
    ]),
  ]}<button type="button" id="clear" data-t>Clear</button>
<p class="status"><output id="count" data-total="${total}">${total} / ${total}</output><span><kbd>/</kbd> ${label("Search")} <kbd>j</kbd><kbd>k</kbd> ${label("next / previous")} <kbd>Enter</kbd> ${label("open / close")}</span></p></form>`;
}
