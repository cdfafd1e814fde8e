// The comparison, and each model's grammar.

import { call } from "./api.js";
import { fill, h, menu, number, table, warnings, words } from "./dom.js";
import { plot, predictionPlots } from "./plots.js";
import { downloads, Slot } from "./slot.js";
import { snippets } from "./snippets.js";

const COLUMNS = [
  { member: "log_likelihood", text: "Log likelihood", plotted: true },
  { member: "n_parameters", text: "Parameters", digits: 0 },
  { member: "aic", text: "AIC", plotted: true },
  { member: "bic", text: "BIC", plotted: true },
  { member: "akaike_weight", text: "Akaike weight", digits: 3 },
  { member: "cv_log_likelihood", text: "Cross-validated", plotted: true },
];
const STATUSES = { at_bound: "at its bound", fixed: "fixed", unidentified: "not identified", prior_only: "set by the prior" };

export function resultsView(source, request, comparison, signal) {
  // A downloaded plot of made-up data must say so itself.
  const title = source.example?.includes("simulated") ? "Simulated data" : undefined;
  const fitted = comparison.models.filter(({ grammar }) => grammar).sort((a, b) => (a.aic ?? 1e99) - (b.aic ?? 1e99));
  const columns = COLUMNS.filter(({ member }) => comparison.models.some((model) => model[member] != null));
  const options = columns.filter(({ plotted }) => plotted).map(({ member, text }) => [member, text]);
  options.sort(([a], [b]) => (b === "aic") - (a === "aic"));
  const criterion = { member: "criterion", label: "Criterion", options };
  return [
    section(
      "Comparison",
      h("p", { class: "quiet" }, source.note ?? `For ${source.files.map(({ name }) => name).join(" and ")}.`),
      comparisonTable(comparison, columns, fitted.length > 1 && fitted[0].aic != null && fitted[0]),
      fitted.length > 0 && [
        h(
          "p",
          { class: "quiet" },
          "A higher log likelihood is a closer fit. AIC and BIC also count parameters, and lower is better; the ",
          "lowest AIC is marked. The perfect model matches every observed rate, so no grammar fits more closely.",
        ),
        warnings(comparison.warnings),
        downloads(signal, "Download the table:", ["CSV", "compare", request, "text/csv"]),
      ],
      fitted.length > 1 && options.length > 0 &&
        plot(signal, "Models compared", "The best comes first.", { kind: "comparison", comparison, title }, [criterion]),
    ),
    fitted.length > 0 && [
      section("Grammars", grammars(request, comparison, fitted, title, signal)),
      section("Predictions", predictionPlots(signal, request.data, comparison, title)),
    ],
    section("Do the same from a script", snippets(source, request)),
  ];
}

const section = (title, ...children) => h("section", { "aria-label": title }, h("h2", { tabindex: -1 }, title), children);
const headings = (...texts) => texts.map((text) => h("th", { scope: "col" }, text));

function figure(model, { member, digits }) {
  const error = model[`${member}_standard_error`];
  return h("td", {}, number(model[member], digits), error > 0 && ` (simulation error ${number(error)})`);
}

function comparisonTable({ models, baseline }, columns, best) {
  const row = (model) =>
    h(
      "tr",
      { class: model === best && "best" },
      h("th", { scope: "row" }, model.name),
      model.error
        ? h("td", { colspan: columns.length || 1, class: "words" }, h("p", { class: "error" }, words(model.error)))
        : columns.map((column) => figure(model, column)),
    );
  const rows = [...models, ...(columns.length ? [{ name: "Perfect model", ...baseline }] : [])];
  return table("Models", "figures", headings("Model", ...columns.map(({ text }) => text)), h("tbody", {}, rows.map(row)));
}

/** A comparison has no standard errors, so the chosen model is fitted again, with the same lapse and seed. */
function grammars({ data, models }, { settings: { lapse }, seed }, fitted, title, signal) {
  const slot = new Slot(signal);
  const body = h("div");

  function choose(name) {
    const { model, grammar } = models.find((each) => each.name === name);
    const work = (task) =>
      model ? call("fit", { data, model, lapse, seed, predictions: false }, task) : { grammar, warnings: [] };
    fill(body);
    slot.run("Examining the grammar", work, (fit) => fill(body, grammarView(data, fit, title, slot.signal)));
  }

  choose(fitted[0].name);
  const options = fitted.map(({ name }) => [name, name]);
  return [h("div", { class: "controls" }, menu("Model", options, fitted[0].name, choose)), slot.element, body];
}

function grammarView(data, fit, title, signal) {
  const { grammar } = fit;
  if (!grammar) return warnings(fit.warnings);
  const values = Object.entries(grammar.weights ?? grammar.ranking_values ?? {});
  const parameters = fit.parameters?.length ? fit.parameters : values.map(([name, estimate]) => ({ name, estimate }));
  const strata = grammar.strata ?? grammar.ranking?.map((name) => [name]);
  const exported = (text, format) => [text, "export", { data, grammar, format, drop_labels: true }];
  return [
    parameters.length > 0 && parametersTable(parameters),
    strata && h("p", {}, strata.map((names) => (names.length > 1 ? `{${names.join(", ")}}` : names[0])).join(" ≫ ")),
    warnings(fit.warnings),
    downloads(
      signal,
      "Download:",
      ["Predictions (CSV)", "predict", { data, grammar }, "text/csv"],
      exported("Tableaux (HTML)", "html"),
      exported("Tableaux (LaTeX)", "latex"),
      ...(values.length ? [exported("Praat (no factors)", "praat")] : []),
    ),
    parameters.length > 0
      ? plot(signal, "Estimates", "The largest comes first.", { kind: "weights", fit, title })
      : plot(signal, "Hasse diagram", "Each constraint stands above those that it dominates.", { kind: "hasse", fit, title }),
  ];
}

function parametersTable(parameters) {
  const rows = parameters.map(({ name, estimate, standard_error, status }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      [estimate, standard_error].map((value) => h("td", {}, number(value, 3))),
      h("td", { class: "words quiet" }, STATUSES[status]),
    ),
  );
  const head = [headings("Parameter", "Estimate", "Standard error"), h("th", { scope: "col", class: "words" }, "Note")];
  return table("Parameters", "figures", head, h("tbody", {}, rows));
}
