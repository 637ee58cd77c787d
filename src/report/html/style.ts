export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #0f1217);
  --card: light-dark(#ffffff, #181c23);
  --sunk: light-dark(#f3f4f7, #11141a);
  --rule: light-dark(#d9dde4, #303743);
  --text: light-dark(#1b2029, #e4e8ee);
  --quiet: light-dark(#566070, #9ca7b7);
  --link: light-dark(#0a58ca, #82b6ff);
  --hidden: light-dark(#6b2fc0, #cfaaff);
  --tone: var(--text);
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", D2Coding, "Noto Sans CJK KR", monospace;
}
[data-theme="light"] { color-scheme: light; }
[data-theme="dark"] { color-scheme: dark; }
.delete { --tone: light-dark(#bf1d2d, #ff8088); --fill: light-dark(#c9202f, #f4606c); }
.quarantine { --tone: light-dark(#ad4a00, #ffab66); --fill: light-dark(#f08a2c, #f7a054); }
.review { --tone: light-dark(#756400, #e0cf62); --fill: light-dark(#e3c63c, #d9cc6e); }
.clean { --tone: light-dark(#17722f, #6fd48a); }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; }
body {
  max-width: 74rem; margin: 0 auto; padding: 0 1.25rem 4rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, "Segoe UI", "Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", sans-serif;
  word-break: keep-all; overflow-wrap: anywhere;
}
a { color: var(--link); }
code, kbd, .source, .revealed bdi { font: 0.85rem/1.6 var(--mono); }
h1 { margin: 1.25rem 0 0.9rem; color: var(--tone); font-size: 1.6rem; }
h2 { margin: 1.4rem 0 0.5rem; font-size: 1.05rem; }
h3 { margin: 0 0 0.3rem; font-size: 0.85rem; }
h3, small, .quiet, .axis, .status, dt, label, header span, .tags { color: var(--quiet); }
button, input, select {
  height: 2.1rem; padding: 0 0.7rem; border: 1px solid var(--rule); border-radius: 6px;
  background: var(--card); color: var(--text); font: inherit; font-size: 0.87rem;
}
button, summary { cursor: pointer; }
button { flex: none; }
button:hover { border-color: var(--quiet); }
.skip { position: absolute; top: -4rem; padding: 0.6rem; background: var(--card); }
.skip:focus { top: 0.4rem; }
.warning { padding: 0.5rem 0.8rem; border: 1px solid; border-radius: 8px; background: color-mix(in srgb, var(--fill) 14%, var(--card)); color: var(--tone); font-weight: 600; }

header { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4rem 0.7rem; padding: 0.8rem 0; border-bottom: 1px solid var(--rule); }
header b { font-size: 1.1rem; }
#switches { display: flex; gap: 0.4rem; margin-left: auto; }
.tiles li, .timeline, .panel, .table, .finding { border: 1px solid var(--rule); border-radius: 8px; background: var(--card); }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: 0.6rem; margin: 0; padding: 0; list-style: none; }
.tiles li { padding: 0.5rem 0.85rem; color: var(--quiet); font-size: 0.87rem; }
.tiles b { display: block; color: var(--tone); font-size: 1.6rem; line-height: 1.25; }
.tiles span { display: block; }
.tiles span::first-letter { text-transform: uppercase; }

.timeline { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem 2rem; padding: 0.9rem 1rem; font-size: 0.85rem; }
.timeline > div { min-width: 0; }
.bars { display: flex; justify-content: space-between; gap: 2px; height: 5.5rem; border-bottom: 1px solid var(--quiet); }
.bars > * { flex: 1; min-width: 0; max-width: 4rem; height: auto; padding: 0; border: 0; border-radius: 0; background: none; }
.bars button:hover, .bars [aria-pressed="true"] { background: var(--rule); }
.bars :focus-visible { outline-offset: 1px; }
.bars:has([aria-pressed="true"]) [aria-pressed="false"] { opacity: 0.35; }
.bars svg { display: block; width: 100%; height: 100%; }
rect { fill: var(--fill); }
.axis { display: flex; justify-content: space-between; margin-top: 0.2rem; }
.timeline ol { margin: 0; padding: 0; list-style: none; }
.timeline li { margin: 0.15rem 0; padding-left: 0.6rem; border-left: 3px solid var(--fill); }
.timeline bdi, .panel ol bdi, .panel code + bdi { color: var(--quiet); }

.panel { margin-top: 0.8rem; }
.panel summary { padding: 0.55rem 1rem; }
.panel h2 { display: inline; font-size: 0.95rem; }
.panel > ul { max-height: 24rem; overflow: auto; margin: 0; padding: 0 1rem 0.7rem 2.1rem; font-size: 0.9rem; }
.panel > p { margin: 0; padding: 0 1rem 0.7rem; color: var(--quiet); font-size: 0.85rem; }

.table { max-height: 24rem; overflow: auto; }
table { width: 100%; min-width: 66rem; table-layout: fixed; border-spacing: 0; font-size: 0.85rem; }
th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: baseline; }
thead th { position: sticky; top: 0; background: var(--card); color: var(--quiet); font-weight: 400; white-space: nowrap; }
thead th::first-letter { text-transform: uppercase; }
thead th:nth-child(1) { width: 14%; }
thead th:nth-child(4) { width: 6%; }
thead th:nth-child(5) { width: 8%; }
thead th:nth-child(6) { width: 13%; }
thead th:nth-child(7) { width: 15%; }
td code { font-size: 0.75rem; }
.totals { display: flex; flex-wrap: wrap; gap: 0.3rem 1rem; margin: 0 0 0.5rem; font-size: 0.87rem; }
td time, .count, .doubt { white-space: nowrap; }
td small { display: block; max-height: 3em; overflow: hidden; }
.count { color: var(--tone); font-weight: 600; }
.doubt { padding: 0 0.45rem; border-radius: 5px; background: var(--tone); color: var(--card); font-size: 0.78rem; }

form { display: flex; flex-wrap: wrap; align-items: end; gap: 0.5rem; }
label { display: grid; gap: 0.1rem; font-size: 0.8rem; }
select { max-width: 13rem; }
.search { flex: 1 1 12rem; }
.status { display: flex; flex: 1 0 100%; flex-wrap: wrap; justify-content: space-between; margin: 0 0 0.5rem; font-size: 0.8rem; }
kbd { margin-left: 0.4rem; padding: 0 0.35rem; border: 1px solid var(--rule); border-radius: 4px; background: var(--card); font-size: 0.75rem; }

.finding { margin-bottom: 0.5rem; border-left: 4px solid var(--fill); content-visibility: auto; contain-intrinsic-size: auto 3.9rem; }
.finding summary { display: flex; align-items: center; gap: 0.3rem 0.8rem; padding: 0.55rem 0.9rem; }
.finding summary::after { flex: none; width: 0.45rem; height: 0.45rem; border: solid var(--quiet); border-width: 0 2px 2px 0; content: ""; rotate: -45deg; }
.finding[open] summary::after { rotate: 45deg; }
.badge { flex: none; width: 6rem; padding: 0.1rem 0; border-radius: 5px; background: var(--tone); color: var(--card); font-size: 0.78rem; font-weight: 700; text-align: center; }
.title { flex: 1 1 50%; font-size: 0.92rem; }
.title code { display: block; font-weight: 700; }
.tags { display: flex; flex-wrap: wrap; justify-content: end; gap: 0.3rem; font-size: 0.78rem; }
.tags > * { padding: 0 0.5rem; border: 1px solid var(--rule); border-radius: 1rem; }
.body { padding: 0.1rem 0.9rem 0.8rem; }
.source { overflow: hidden; border-radius: 6px; background: var(--sunk); }
.line { display: flex; padding-right: 0.7rem; color: var(--quiet); }
.line::before { flex: none; min-width: 3.4rem; margin-right: 0.7rem; padding-right: 0.6rem; border-right: 3px solid var(--rule); content: attr(data-line) " "; text-align: right; white-space: pre; }
.line bdi, .revealed bdi, .command code { min-width: 0; white-space: pre-wrap; tab-size: 4; }
.hit { background: color-mix(in srgb, var(--tone) 11%, transparent); color: var(--text); }
.hit::before { border-color: var(--tone); }
mark { border-radius: 3px; background: color-mix(in srgb, var(--hidden) 14%, var(--card)); color: var(--hidden); }
.revealed { margin-top: 0.5rem; padding: 0.4rem 0.8rem; border: 1px dashed var(--hidden); border-radius: 6px; }
.places { max-height: 36rem; overflow: auto; }
.names { max-height: 6em; overflow: auto; }
.tags b { border-color: var(--tone); color: var(--tone); }
.place .source { margin-top: 0.4rem; }
.place { content-visibility: auto; contain-intrinsic-size: auto 9rem; margin-top: 0.8rem; padding-top: 0.6rem; border-top: 1px solid var(--rule); overflow-wrap: anywhere; }
.place .tags { display: inline-flex; }
.revealed b { display: block; color: var(--hidden); font-size: 0.8rem; }
dl { display: grid; grid-template-columns: 6rem minmax(0, 1fr); align-items: baseline; gap: 0.2rem 0.8rem; margin: 0.7rem 0 0; font-size: 0.88rem; }
dd { grid-column: 2; margin: 0; }
.command { display: flex; align-items: baseline; gap: 0.5rem; padding: 0.25rem 0.25rem 0.25rem 0.7rem; border: 1px solid var(--rule); border-radius: 6px; background: var(--sunk); }
.command code { flex: 1; }
.command button { height: 1.7rem; }

@media (max-width: 46rem) {
  .timeline { grid-template-columns: 1fr; }
  .finding summary { flex-wrap: wrap; }
  dl { grid-template-columns: 4.5rem minmax(0, 1fr); }
}
@media print {
  :root, [data-theme] { color-scheme: light; }
  form, #switches, .command button { display: none; }
  .finding, .place { content-visibility: visible; }
  .table, .places, .names, .panel > ul { max-height: none; }
  ::details-content { content-visibility: visible; }
}
`;
