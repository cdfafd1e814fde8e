// The page's comparison as a curl command and a Python script. Neither ever holds the token.

import { access, BASE } from "./api.js";
import { button, fill, h, save } from "./dom.js";

// A longer request is too much to paste into a terminal, and goes in a file.
const MOST_INLINE = 30_000;
const REQUEST_FILE = "harmonium-request.json";

/** JSON on one line, with no character that a terminal acts on or that reorders the text on screen. */
const json = (value) =>
  JSON.stringify(value).replace(
    /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return json(value);
  return `{${Object.entries(value).map(([key, item]) => `${json(key)}: ${literal(item)}`).join(", ")}}`;
}

function curl(body) {
  const parts = [`curl --fail-with-body '${BASE.replaceAll("'", "%27")}v1/compare'`, "-H 'Content-Type: application/json'"];
  if (access.token) parts.push('-H "Authorization: Bearer $HARMONIUM_TOKEN"');
  // The shell expands nothing after a quoted delimiter, and a line of JSON cannot be the delimiter.
  parts.push(body ? `--data-binary @- <<'JSON'\n${body}\nJSON` : `--data-binary @${REQUEST_FILE}`);
  return `${parts.join(" \\\n  ")}\n`;
}

function python({ example, files, options }, { models, folds }) {
  const keywords = (members) => Object.entries(members).map(([name, value]) => `${name}=${literal(value)}`);
  const data = example
    ? `requests.get(${json(BASE + example)}).json()`
    : `client.import_(${[...files.map(({ name }) => json(name)), ...keywords(options)].join(", ")})["data"]`;
  return [
    access.token && "import os",
    example && "import requests",
    "from harmonium_client import Client\n",
    `client = Client(${json(BASE)}${access.token ? ', token=os.environ["HARMONIUM_TOKEN"]' : ""})`,
    `data = ${data}`,
    `models = [\n${models.map((model) => `    ${literal(model)},\n`).join("")}]`,
    `comparison = client.compare(data=data, models=models${folds ? `, folds=${folds}` : ""})`,
    "print(comparison)\n",
  ]
    .filter(Boolean)
    .join("\n");
}

function snippet(language, text, advice) {
  const code = h("pre", { tabindex: 0, role: "region", "aria-label": `${language} code` }, text);
  const status = h("span", { class: "quiet", role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      fill(status, "Copied.");
    } catch {
      // Browsers keep the clipboard from pages that are served over plain HTTP.
      getSelection().selectAllChildren(code);
      fill(status, "Selected. Press Ctrl+C or ⌘C to copy.");
    }
  }
  return [h("h3", {}, language), advice, code, h("p", { class: "controls" }, button(`Copy ${language}`, copy), status)];
}

export function snippets(source, { data, ...rest }) {
  const body = json({ ...rest, data });
  const inline = body.length <= MOST_INLINE;
  const advice = (...children) => h("p", { class: "controls quiet" }, children);
  const download = button(`Download ${REQUEST_FILE}`, () => save(new Blob([body]), REQUEST_FILE));
  return [
    access.token ? advice("First put your token in the environment variable HARMONIUM_TOKEN.") : null,
    snippet("Python", python(source, rest), !source.example && advice("Run it in the folder that holds your data.")),
    snippet("curl", curl(inline && body), !inline && advice("Run it in the folder where you save the request:", download)),
  ];
}
