// A jsPsych wug test that asks the service for the most telling item between trials, and fits its own log.

const SERVICE = "http://127.0.0.1:8000";
const TOKEN = null; // Participants can read this, so it must be a trial token.
const TRIALS = 10;
const PATIENCE = 2000; // milliseconds that a participant may wait for an item

const load = async (name) => (await fetch(name)).json();
const [items, rivals] = await Promise.all([load("items.json"), load("rivals.json")]);
const jsPsych = initJsPsych({ on_finish: showFit });
const log = () => jsPsych.data.get().filter({ task: "wug" });

async function post(path, body, signal) {
  const headers = TOKEN ? { Authorization: `Bearer ${TOKEN}` } : {};
  const response = await fetch(`${SERVICE}/v1/${path}`, { method: "POST", headers, body, signal });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

// The service keeps no state, so each call carries all the responses so far.
async function nextItem() {
  const responses = log().values().map(({ input, output }) => ({ input, output }));
  try {
    const request = JSON.stringify({ data: items, rivals, responses, repeat: false, top: 1 });
    const answer = await post("design", request, AbortSignal.timeout(PATIENCE));
    return { ...items.tableaux[answer.items[0].tableau], chosenBy: "service" };
  } catch (error) {
    console.warn("Choosing at random:", error);
    const unseen = items.tableaux.filter((item) => !responses.some(({ input }) => input === item.input));
    return { ...jsPsych.randomization.shuffle(unseen)[0], chosenBy: "chance" };
  }
}

async function fitLog() {
  const files = new FormData();
  files.append("files", new Blob([JSON.stringify(items)]), "items.json");
  files.append("files", new Blob([log().csv()]), "log.csv");
  const { data } = await post("import?item=input&response=output", files);
  return post("fit", JSON.stringify({ data, model: { framework: "maxent", prior: { sigma: 3 } } }));
}

async function showFit() {
  const report = Object.assign(document.createElement("pre"), { id: "fit", style: "text-align: left" });
  const save = Object.assign(document.createElement("button"), { textContent: "Save the log" });
  save.onclick = () => log().localSave("csv", "log.csv");
  jsPsych.getDisplayElement().append(save);
  report.textContent = await fitLog().then(
    (fit) => fit.summary,
    (error) => `The log could not be fitted: ${error.message}`,
  );
  jsPsych.getDisplayElement().append(report);
}

// jsPsych takes HTML, and a label such as <s> must stay text.
const asHtml = (text) => Object.assign(document.createElement("span"), { textContent: text }).outerHTML;

let item, forms;

const choose = {
  type: jsPsychCallFunction,
  async: true,
  func: async (done) => {
    item = await nextItem();
    forms = jsPsych.randomization.shuffle(item.candidates.map(({ output }) => output));
    done();
  },
};

const ask = {
  type: jsPsychHtmlButtonResponse,
  stimulus: () => `<p>Which sounds better for ${asHtml(item.input)}?</p>`,
  choices: () => forms.map(asHtml),
  on_finish: (trial) =>
    Object.assign(trial, {
      task: "wug",
      input: item.input,
      output: forms[trial.response],
      chosen_by: item.chosenBy,
    }),
};

jsPsych.run([{ timeline: [choose, ask], repetitions: TRIALS }]);
