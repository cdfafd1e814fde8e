// The steps of the page. Changing one clears, and stops, everything that follows from it.

import { access, call, send } from "./api.js";
import { byId, fill } from "./dom.js";
import { Choices } from "./frameworks.js";
import { resultsView } from "./results.js";
import { Slot } from "./slot.js";
import { dataView } from "./tableaux.js";

const FOLDS = 5;
const NOTES = {
  tagalog: "Nasal substitution in Tagalog: the seven tableaux whose counts Zuraw & Hayes print.",
  simulated:
    "Simulated data, not observations: 60 words a tableau, drawn from Zuraw & Hayes’s MaxEnt grammar for Tagalog.",
};

const [admitting, reading, running] = ["token", "data", "run"].map((id) => new Slot(null, byId(`${id}-status`)));
const choices = new Choices();
let files = [];
let source = null; // {read, and either example and note, or files and options}

function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.target);
  });
}

function clearResults() {
  running.clear();
  fill(byId("results"));
}

function importFiles(chosen, options, task) {
  const form = new FormData();
  for (const file of chosen) form.append("files", file);
  return call(`import?${new URLSearchParams(options)}`, form, task);
}

function load(origin, work) {
  source = null;
  clearResults();
  fill(byId("data"));
  byId("run").disabled = true;
  byId("options").hidden = !origin.files;
  const fail = (errors) => {
    reading.say(errors);
    for (const { pointer } of errors) {
      const field = byId("options-form").elements.namedItem(pointer.slice(1));
      field?.setAttribute("aria-invalid", "true");
      byId("options").open ||= Boolean(field);
    }
  };
  for (const field of byId("options-form").elements) field.removeAttribute("aria-invalid");
  const show = (read) => {
    if (!read.data) return reading.say([{ detail: "This file holds no tableaux. Choose it together with them." }]);
    source = { ...origin, read };
    fill(byId("data"), dataView(source, reading.signal));
    choices.suit(read);
    byId("run").disabled = false;
  };
  reading.run("Reading", work, show, fail);
}

function readFiles() {
  const given = [...new FormData(byId("options-form"))].map(([name, value]) => [name, value.trim()]);
  const options = Object.fromEntries(given.filter(([, value]) => value));
  load({ files, options }, (task) => importFiles(files, options, task));
}

function chooseFiles(chosen) {
  if (!chosen.length) return;
  files = [...chosen];
  byId("files").value = ""; // so that the same file can be chosen again after it is edited
  byId("options-form").reset();
  readFiles();
}

function chooseExample(name) {
  const example = `page/examples/${name}.json`;
  load({ example, note: NOTES[name] }, async (task) => {
    const response = await send(example, task);
    return importFiles([new File([await response.blob()], `${name}.json`)], {}, task);
  });
}

function compare() {
  clearResults();
  const models = choices.models(source.read);
  if (!models.length) return running.say([{ detail: "Tick at least one framework." }]);
  const request = { data: source.read.data, models, ...(byId("folds").checked && { folds: FOLDS }) };
  const named = ({ pointer, detail }) => {
    const model = models[/^\/models\/(\d+)/.exec(pointer)?.[1]];
    return { detail: model ? `${model.name}: ${detail}` : detail };
  };
  const show = (comparison) => {
    const heading = fill(byId("results"), resultsView(source, request, comparison, running.signal)).querySelector("h2");
    heading.focus({ preventScroll: true });
    heading.parentElement.scrollIntoView();
  };
  running.run("Fitting", (task) => call("compare", request, task), show, (errors) => running.say(errors.map(named)));
}

access.refused = () => (byId("access").hidden = false);
onSubmit("token-form", () => {
  access.token = byId("token").value.trim();
  if (/[^!-~]/.test(access.token)) {
    access.token = "";
    return admitting.say([{ detail: "A token has no spaces or accented letters. Copy it again." }]);
  }
  admitting.run("Checking", (task) => send("v1/limits", task), () => (byId("access").hidden = true));
});
send("v1/limits").catch(() => {}); // to learn at once whether a token is needed

byId("files").addEventListener("change", ({ target }) => chooseFiles(target.files));
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", type === "dragover");
    if (type === "drop") chooseFiles(event.dataTransfer.files);
  });
}
for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => chooseExample(button.dataset.example));
}
onSubmit("options-form", readFiles);

fill(byId("frameworks"), choices.labels);
byId("models-form").addEventListener("change", clearResults);
onSubmit("models-form", compare);
