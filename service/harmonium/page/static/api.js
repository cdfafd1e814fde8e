// Calls to the service.

const NDJSON = "application/x-ndjson";
export const BASE = new URL(".", location.href).href;

/** The token stays in memory, so it goes when the tab does. `refused` hears when one is needed. */
export const access = { token: "", refused() {} };

/** A failure, as the service's list of {pointer, detail}. Unless the request was at fault, it may pass. */
export class Problem extends Error {
  constructor({ errors, status }) {
    super(errors[0].detail);
    this.errors = errors;
    this.passing = ![400, 413, 422].includes(status);
  }
}

const problem = (detail) => new Problem({ errors: [{ pointer: "", detail }] });

/** The response to a GET, or to a POST of a form or of JSON. */
export async function send(path, { body, accept = "*/*", signal } = {}) {
  const headers = { Accept: accept };
  if (access.token) headers.Authorization = `Bearer ${access.token}`;
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(BASE + path, { method: body ? "POST" : "GET", headers, body, signal }).catch(() => {
    throw problem(
      body instanceof FormData
        ? "The file could not be sent. If it has changed since you chose it, choose it again; otherwise check that the server is running."
        : "The server cannot be reached. Check that it is running, then try again.",
    );
  });
  if (response.ok) return response;
  if (response.status === 401) {
    access.refused();
    throw problem(access.token ? "The server does not accept this token." : "Enter a token at the top of the page first.");
  }
  const refusal = await response.json().catch(() => ({}));
  throw refusal.errors ? new Problem(refusal) : problem(`The server answered ${response.status} ${response.statusText}.`);
}

/** An operation's JSON answer. `progress` hears {stage, done, total} on the way. */
export async function call(operation, body, { signal, progress }) {
  const response = await send(`v1/${operation}`, { body, accept: NDJSON, signal });
  if (!response.headers.get("Content-Type").startsWith(NDJSON)) return response.json();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ""; ; ) {
    const { value } = await reader.read().catch(() => ({}));
    if (value === undefined) throw problem("The connection broke before the answer came. Try again.");
    const lines = value.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop();
    for (const message of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      if (message.result) return message.result;
      if (message.problem) throw new Problem(message.problem);
      if (message.progress) progress(message.progress);
    }
  }
}

/** An operation's answer as a file, under the name that the service gives it. */
export async function file(operation, body, { signal }, accept) {
  const response = await send(`v1/${operation}`, { body, accept, signal });
  const [, name] = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition")) ?? [];
  const blob = await response.blob();
  return new File([blob], name ?? operation, { type: blob.type });
}
