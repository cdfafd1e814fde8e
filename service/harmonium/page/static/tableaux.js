// The data: how they were read, and the tableaux a few at a time.

import { button, count, fill, h, number, table, warnings } from "./dom.js";
import { downloads } from "./slot.js";

const MOST = { rows: 14, candidates: 20, constraints: 100, names: 30 };
const FORMATS = { otsoft: "OTSoft text", csv: "CSV", hgr: "HGR", xlsx: "Excel", xls: "Excel", praat: "Praat", json: "JSON" };
const ROLES = { output: "candidate", constraint: "constraints", factor: "factors" };

/** `source` is {read, note?}, where `read` is the answer of import. */
export function dataView({ read, note }, signal) {
  const { data } = read;
  const sizes = [
    count(read.n_tableaux, "tableau", "tableaux"),
    count(read.n_candidates, "candidate"),
    count(read.n_constraints, "constraint"),
  ];
  const formats = [["OTSoft (no factors)", "otsoft"], ["CSV", "csv"], ["Excel", "xlsx"], ["LaTeX", "latex"]];
  return [
    h("h3", {}, sizes.join(", ")),
    note ? h("p", { class: "quiet" }, note) : read.files.map(reading),
    read.prior && h("p", { class: "quiet" }, "The prior file applies to MaxEnt and Noisy HG."),
    warnings(read.warnings),
    pages(data),
    downloads(signal, "Download these tableaux:", ...formats.map(([text, format]) => [text, "export", { data, format, drop_labels: true }])),
  ];
}

function reading({ name, format, encoding, sheet, columns }) {
  const how = [FORMATS[format] ?? format, encoding, sheet && `sheet ${sheet}`].filter(Boolean).join(", ");
  const roles = [...Map.groupBy(columns, ({ role }) => role)].map(([role, members]) => {
    const shown = members.slice(0, MOST.names).map(({ name, letter }) => (name ? `${name} (${letter})` : `column ${letter}`));
    const more = members.length - shown.length;
    return [h("dt", {}, ROLES[role] ?? role), h("dd", {}, shown.join(", "), more > 0 && ` and ${more} more`)];
  });
  return h("dl", {}, h("dt", {}, "file"), h("dd", {}, `${name}, read as ${how}`), roles);
}

function pages({ constraints, tableaux }) {
  const starts = [];
  let rows = Infinity;
  tableaux.forEach(({ candidates }, place) => {
    if (rows >= MOST.rows) {
      starts.push(place);
      rows = 0;
    }
    rows += candidates.length;
  });
  const names = constraints.slice(0, MOST.constraints);
  const [body, place] = [h("div"), h("span", { "aria-live": "polite" })];
  const [back, next] = [button("Previous", () => turn(-1)), button("Next", () => turn(1))];
  let page = 0;

  function turn(step) {
    page += step;
    const [start, end] = [starts[page], starts[page + 1] ?? tableaux.length];
    const head = [
      ["Input", "Candidate"].map((text) => h("th", { scope: "col", class: "label" }, text)),
      ["Frequency", ...names].map((text) => h("th", { scope: "col" }, text)),
    ];
    fill(body, table("Tableaux", "tableaux", head, tableaux.slice(start, end).map((each) => tableau(each, names.length))));
    fill(place, `Tableaux ${number(start + 1, 0)} to ${number(end, 0)} of ${number(tableaux.length, 0)}`);
    [back.disabled, next.disabled] = [page === 0, page === starts.length - 1];
  }

  turn(0);
  return [
    body,
    names.length < constraints.length && h("p", { class: "quiet" }, `Only the first ${names.length} constraints are shown.`),
    starts.length > 1 && h("p", { class: "controls quiet" }, back, next, place),
  ];
}

function tableau({ input, candidates }, width) {
  const shown = candidates.slice(0, MOST.candidates);
  const rows = shown.map(({ output, frequency, violations }, row) =>
    h(
      "tr",
      {},
      row === 0 && h("th", { scope: "rowgroup", rowspan: shown.length }, input),
      h("th", { scope: "row" }, output),
      h("td", {}, cell(frequency)),
      violations.slice(0, width).map((value) => h("td", {}, value !== 0 && cell(value))),
    ),
  );
  const more = candidates.length - shown.length;
  const rest = h("td", { colspan: width + 3, class: "label quiet" }, `and ${count(more, "more candidate")}`);
  return h("tbody", {}, rows, more > 0 && h("tr", {}, rest));
}

const cell = (value) => `${Number.isInteger(value) ? value : Number(value.toPrecision(6))}`.replace("-", "−");

/** The factors that every tableau has, each with its number of levels. */
export function factorsOf({ tableaux }) {
  const complete = (name) => tableaux.every(({ factors }) => factors && Object.hasOwn(factors, name));
  const levels = (name) => new Set(tableaux.map(({ factors }) => factors[name])).size;
  return new Map(Object.keys(tableaux[0].factors ?? {}).filter(complete).map((name) => [name, levels(name)]));
}

export function outcomesOf({ tableaux }) {
  const labels = tableaux.flatMap(({ candidates }) => candidates.map(({ outcome }) => outcome));
  return [...new Set(labels)].filter((label) => label !== undefined);
}
