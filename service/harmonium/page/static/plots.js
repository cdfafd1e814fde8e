// Plots, each with its choices and downloads.

import { file } from "./api.js";
import { fill, h, menu } from "./dom.js";
import { downloads, Slot } from "./slot.js";
import { factorsOf, outcomesOf } from "./tableaux.js";

// As many levels as the service draws along an axis, and as lines.
const MOST = { x: 40, lines: 20, outcomes: 50 };

/** `choices` are {member, label, options}; the request has each one's value, unless that is empty. */
export function plot(signal, title, about, request, choices = []) {
  const slot = new Slot(signal);
  const picture = h("div");
  const chosen = new Map(choices.map(({ member, options }) => [member, options[0][0]]));

  function draw() {
    const body = { ...request, ...Object.fromEntries([...chosen].filter(([, value]) => value)) };
    const formats = ["svg", "png", "pdf"].map((format) => [format.toUpperCase(), "plot", { ...body, format }]);
    fill(picture);
    slot.run("Drawing", (task) => file("plot", body, task), (made) => {
      const src = URL.createObjectURL(made);
      const { signal } = slot;
      signal.addEventListener("abort", () => URL.revokeObjectURL(src));
      fill(picture, h("img", { src, alt: `${title}. ${about}` }), downloads(signal, "Download:", ...formats));
    });
  }

  function choose(member, value) {
    // A factor cannot be both along the axis and among the lines, so the two change places.
    const other = { x: "lines", lines: "x" }[member];
    if (chosen.get(other) === value) {
      const { options } = choices.find((choice) => choice.member === other);
      const spare = options.map(([each]) => each).filter((each) => each !== value);
      chosen.set(other, spare.includes(chosen.get(member)) ? chosen.get(member) : spare[0]);
      menus.get(other).control.value = chosen.get(other);
    }
    chosen.set(member, value);
    draw();
  }

  const menus = new Map(
    choices
      .filter(({ options }) => options.length > 1)
      .map(({ member, label, options }) => [member, menu(label, options, options[0][0], (value) => choose(member, value))]),
  );
  draw();
  return h(
    "figure",
    {},
    h("figcaption", {}, h("h3", {}, title), h("span", { class: "quiet" }, about)),
    menus.size > 0 && h("div", { class: "controls" }, [...menus.values()]),
    slot.element,
    picture,
  );
}

/** The plots of predictions that these data and grammars allow. */
export function predictionPlots(signal, data, comparison, heading) {
  const same = (names) => names.map((name) => [name, name]);
  const factors = [...factorsOf(data)].reverse().sort(([, a], [, b]) => b - a);
  const upTo = (most) => factors.filter(([, levels]) => levels > 1 && levels <= most).map(([name]) => name);
  const along = upTo(MOST.x);
  const [others, first] = [false, true].map((is) => upTo(MOST.lines).filter((name) => (name === along[0]) === is));
  const x = { member: "x", label: "Along the axis", options: same(along) };
  const lines = { member: "lines", label: "A line for each", options: [...same(others), ["", "(one line)"], ...same(first)] };
  const labels = same(outcomesOf(data).slice(0, MOST.outcomes));
  const outcome = labels.length ? [{ member: "outcome", label: "Outcome", options: labels }] : [];
  const draw = (kind, title, about, choices) => plot(signal, title, about, { kind, data, comparison, title: heading }, choices);
  return [
    along.length > 0 &&
      draw("families", "Intersecting families", "The observed rates, beside each model’s.", [x, ...(along.length > 1 ? [lines] : []), ...outcome]),
    draw("scatter", "Observed against predicted", "A perfect fit lies on the diagonal. Larger points have more observations.", outcome),
    comparison.models.some(({ grammar }) => grammar?.weights) &&
      draw("sigmoids", "Sigmoids", "A candidate’s rate against its lead in harmony over its best rival.", [lines, ...outcome]),
  ];
}
