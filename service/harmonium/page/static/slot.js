// A place on the page for one piece of work at a time: its progress, then its errors.

import { file, Problem } from "./api.js";
import { button, fill, h, save, words } from "./dom.js";

export class Slot {
  #controller = new AbortController();
  #outer;

  /** Work here also stops when `outer` does, so nothing arrives for data that have been replaced. */
  constructor(outer, element = h("div")) {
    this.#outer = outer ? [outer] : [];
    this.element = element;
    element.setAttribute("aria-live", "polite");
  }

  /** Aborted when this slot is cleared or used again. */
  get signal() {
    return AbortSignal.any([...this.#outer, this.#controller.signal]);
  }

  clear() {
    this.#controller.abort();
    this.#controller = new AbortController();
    fill(this.element);
  }

  /** Show the result of `work`, unless it has been overtaken. */
  async run(doing, work, show, fail = (errors) => this.say(errors)) {
    this.clear();
    const { signal } = this;
    const bar = h("progress", { "aria-label": doing });
    const detail = h("span", { "aria-live": "off" });
    const again = button("Try again", () => this.run(doing, work, show, fail));
    const stop = button("Stop", () => {
      this.clear();
      fill(this.element, h("p", { class: "controls quiet" }, "Stopped.", again));
    });
    fill(this.element, h("p", { class: "controls quiet" }, bar, `${doing}…`, detail, stop));
    const progress = ({ stage, done, total }) => {
      Object.assign(bar, { max: total, value: done });
      fill(detail, `${done} of ${total} ${stage}`);
    };
    try {
      const result = await work({ signal, progress });
      if (signal.aborted) return;
      fill(this.element);
      show(result);
    } catch (error) {
      if (signal.aborted) return;
      fail(error instanceof Problem ? error.errors : [{ pointer: "", detail: `${error}` }]);
      if (error.passing) this.element.append(again);
    }
  }

  say(errors) {
    fill(this.element, errors.map(({ detail }) => h("p", { class: "error", role: "alert" }, words(detail))));
  }
}

/** A row of buttons, each [text, operation, request, media type?], that save the answer as a file. */
export function downloads(signal, label, ...offers) {
  const slot = new Slot(signal);
  const buttons = offers.map(([text, operation, request, accept]) =>
    button(text, () =>
      slot.run("Making the file", (task) => file(operation, request, task, accept), (made) => save(made, made.name)),
    ),
  );
  return h("div", {}, h("p", { class: "controls" }, h("span", { class: "quiet" }, label), buttons), slot.element);
}
