// The frameworks on offer, and what each asks the service for.

import { h } from "./dom.js";
import { factorsOf, outcomesOf } from "./tableaux.js";

const plain = (framework) => () => ({ model: { framework } });
const weighted = (framework) => ({ prior }) => ({ model: { framework, ...(prior && { prior }) } });

function tree({ data }) {
  const [factors, [target]] = [[...factorsOf(data).keys()], outcomesOf(data)];
  const suits = factors.length > 1 && target && data.tableaux.every(({ candidates }) => candidates.length === 2);
  return suits && { model: { framework: "decision_tree", factors, target } };
}

// `entry` gives a member of compare's `models` from import's answer, or nothing if the data do not suit.
const FRAMEWORKS = [
  { name: "MaxEnt", entry: weighted("maxent"), ticked: true, about: "Weights; probability falls exponentially with harmony." },
  { name: "Noisy HG", entry: weighted("noisy_hg"), ticked: true, about: "Weights, with noise added at each evaluation." },
  { name: "Stochastic OT", entry: plain("stochastic_ot"), ticked: true, about: "Ranking values, with noise added at each evaluation." },
  { name: "Stratified OT", entry: plain("stratified_ot"), about: "Ranked strata, in free order within each." },
  { name: "Partial order OT", entry: plain("partial_order_ot"), about: "Some rankings are fixed, and the rest vary freely." },
  { name: "Decision tree", entry: tree, about: "A product of rates. Needs two factors, and two outcomes a tableau." },
  { name: "Harmonic Grammar", entry: plain("harmonic_grammar"), about: "Weights, for data without variation." },
  { name: "Classical OT", entry: plain("classical_ot"), about: "One ranking, for data without variation." },
  { name: "The file’s grammar", entry: ({ grammar }) => grammar && { grammar }, rare: true, about: "Scored as it is, without fitting." },
];

export class Choices {
  #boxes = FRAMEWORKS.map(({ ticked }) => h("input", { type: "checkbox", checked: Boolean(ticked) }));
  labels = FRAMEWORKS.map(({ name, about, rare }, place) =>
    h("label", { class: rare ? "tick rare" : "tick" }, this.#boxes[place], h("strong", {}, name), h("small", {}, about)),
  );

  /** Offer only what suits the data. */
  suit(read) {
    FRAMEWORKS.forEach(({ entry }, place) => {
      const box = this.#boxes[place];
      box.disabled = !entry(read);
      box.checked &&= !box.disabled;
    });
  }

  models(read) {
    const ticked = FRAMEWORKS.filter((_, place) => this.#boxes[place].checked);
    return ticked.map(({ name, entry }) => ({ name, ...entry(read) }));
  }
}
