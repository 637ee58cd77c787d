import { KOREAN } from "./korean.js";

/** Runs in the page. It only shows, hides, orders and relabels what is already there. */
export const SCRIPT = String.raw`
"use strict";
const KOREAN = new Map(${JSON.stringify(Object.entries(KOREAN))});
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const translate = (text) => (root.lang === "ko" && KOREAN.get(text)) || text;

const searchTexts = new Map();
let labels;
function setLanguage(language) {
  labels ??= all("[data-t]").map((element) => [element, element.textContent]);
  root.lang = language;
  for (const [element, text] of labels) element.textContent = translate(text);
  Object.assign(byId("language"), language === "ko" ? { lang: "en", textContent: "English" } : { lang: "ko", textContent: "한국어" });
  searchTexts.clear();
}
if (navigator.language.startsWith("ko")) setLanguage("ko");
byId("language").onclick = () => setLanguage(root.lang === "ko" ? "en" : "ko");
byId("theme").onclick = () => {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
};
byId("switches").hidden = false;

const form = byId("filters");
const cards = all(".finding");
// A card of repeats holds several findings, each with its own origin and date.
const placesOf = new Map(cards.map((card) => [card, card.querySelector(".place") ? [...card.querySelectorAll(".place")] : [card]]));
const rows = all("tr[data-machine]");
const bars = all("[data-period]");
let period = "";
let order = "";

// A Mac stores Korean file names decomposed, and nobody types them that way.
const fold = (text) => text.normalize("NFKC").toLowerCase();
// Of a card with several places, only what holds for them all, so that a search for one does not find the others.
function sharedPart(card) {
  const copy = card.cloneNode(true);
  for (const part of copy.querySelectorAll(".title code, .names, .places")) part.remove();
  return copy;
}
function searchText(element) {
  if (!searchTexts.has(element))
    searchTexts.set(element, fold((element.querySelector(".place") ? sharedPart(element) : element).textContent));
  return searchTexts.get(element);
}

function applyFilters() {
  const { query, order: wanted, ...choices } = Object.fromEntries(new FormData(form));
  const words = fold(query).split(/\s+/).filter(Boolean);
  const chosen = Object.entries(choices).filter(([, value]) => value);
  let count = 0;
  for (const card of cards) {
    const own = placesOf.get(card);
    const missing = words.filter((word) => !searchText(card).includes(word));
    const before = count;
    for (const place of own) {
      const matches =
        missing.every((word) => searchText(place).includes(word)) &&
        place.dataset.date.startsWith(period) &&
        chosen.every(([name, value]) => place.dataset[name] === value);
      if (place.hidden === matches) place.hidden = !matches;
      if (matches) count++;
    }
    if (own[0] !== card) card.toggleAttribute("hidden", count === before);
  }
  for (const row of rows) row.toggleAttribute("hidden", Boolean(choices.machine) && row.dataset.machine !== choices.machine);
  if (wanted !== order) {
    order = wanted;
    const earlier = (least, place) => Math.min(least, Date.parse(place.dataset.date) || least);
    const time = (card) => placesOf.get(card).reduce(earlier, Number.MAX_SAFE_INTEGER);
    const ordered = document.createDocumentFragment();
    for (const card of order ? [...cards].sort((a, b) => time(a) - time(b)) : cards) ordered.append(card);
    byId("list").append(ordered);
  }
  for (const bar of bars) bar.setAttribute("aria-pressed", bar.dataset.period === period);
  byId("count").textContent = count.toLocaleString("en") + " / " + byId("count").dataset.total + (period && " · " + period);
  byId("nothing").hidden = count > 0;
}

function clearFilters() {
  form.reset();
  period = "";
  applyFilters();
}

function reveal(target) {
  const holder = target?.closest("details");
  if (!holder) return;
  if (holder.hidden || target.hidden) clearFilters();
  holder.open = true;
  (target.querySelector("summary") ?? target).focus();
  target.scrollIntoView();
}

function move(way) {
  const shown = all(".finding:not([hidden])");
  const at = shown.indexOf(document.activeElement.closest(".finding"));
  shown[at < 0 ? 0 : at + way]?.querySelector("summary").focus();
}

async function copy(button) {
  const command = button.previousElementSibling;
  // Selected first, so that it can be copied by hand where the browser refuses.
  getSelection().selectAllChildren(command);
  const isCopied = await navigator.clipboard?.writeText(command.textContent).then(() => true, () => false);
  if (!isCopied) return;
  button.textContent = translate("Copied");
  setTimeout(() => (button.textContent = translate("Copy")), 1500);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-copy], [data-period], a");
  if (!control) return;
  if (control.dataset.pick) {
    form.reset();
    form.elements.machine.value = control.dataset.pick;
    period = "";
    return applyFilters();
  }
  if (control.hash) return reveal(byId(control.hash.slice(1)));
  if (!control.dataset.period) return copy(control);
  period = period === control.dataset.period ? "" : control.dataset.period;
  applyFilters();
});

if (form) {
  form.hidden = false;
  form.oninput = applyFilters;
  form.onsubmit = (event) => event.preventDefault();
  byId("clear").onclick = clearFilters;
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    // With a Korean keyboard layout, j and k arrive as other letters.
    const key = /^[ -~]+$/.test(event.key) && event.key !== "Process" ? event.key : { KeyJ: "j", KeyK: "k" }[event.code];
    const isTyping = event.target.matches("input, select");
    if (key === "Enter" && event.target.matches("input")) move(1);
    else if (key === "/" && !isTyping) form.elements.query.focus();
    else if ((key === "j" || key === "k") && !isTyping) move(key === "j" ? 1 : -1);
    else return;
    event.preventDefault();
  });
  reveal(byId(location.hash.slice(1)));
}
`;
