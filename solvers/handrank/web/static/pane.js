// A pane shows the answer to one question, and keeps it in step with the fields.

import { button, element, patchChildren } from "./dom.js";
import { ask } from "./server.js";

const PATIENT_MILLISECONDS = 250; // A quicker answer needs no progress bar.

export class Pane {
  /** `page` gets what the server says of the fields, and any errors in them. */
  constructor(question, page) {
    this.question = question;
    this.page = page;
    this.asked = undefined;
    this.error = null;
    this.bar = element("progress", { max: 1, "aria-label": "Progress" });
    this.doing = element("span");
    this.status = element("div", { class: "status", hidden: true }, this.bar, this.doing);
    this.status.append(button("Stop", () => this.stopByHand()));
    this.message = element("div", { role: "status" });
    this.answers = element("div", { class: "answers" });
    this.element = element("section", { class: "pane" }, this.status, this.message, this.answers);
  }

  /** Asks about these fields, unless it has already. With null, there is nothing to ask. */
  update(fields) {
    const asked = JSON.stringify(fields);
    if (asked === this.asked) return;
    this.asked = asked;
    this.stop();
    this.setError(null);
    this.say("");
    if (fields) {
      this.run(fields);
    } else {
      this.clear();
      this.say(this.question.whenEmpty ?? "");
    }
  }

  forget() {
    this.asked = undefined;
  }

  /** An outdated answer fades, and is hidden if the next takes long. It keeps its room on the page. */
  setOutdated(isOutdated) {
    this.isOutdated = isOutdated;
    this.answers.classList.toggle("outdated", isOutdated);
  }

  stop() {
    this.job?.abort();
    clearTimeout(this.timer);
    this.status.hidden = true;
    this.element.removeAttribute("aria-busy");
  }

  stopByHand() {
    this.stop();
    if (this.isOutdated) this.clear();
    const again = button("Start again", () => {
      this.forget();
      this.page.refresh();
    });
    this.say("Stopped. ", again);
    again.focus();
  }

  async run(fields) {
    const job = (this.job = new AbortController());
    this.setOutdated(true);
    this.element.setAttribute("aria-busy", "true");
    this.showProgress({});
    this.timer = setTimeout(() => (this.status.hidden = false), PATIENT_MILLISECONDS);
    try {
      for await (const message of ask(this.question.name, fields, job.signal)) {
        if (job.signal.aborted) return;
        this.receive(message);
      }
    } catch (error) {
      if (job.signal.aborted) return;
      this.receive({ error: error.message, field: "" });
    }
    if (!job.signal.aborted) this.stop();
  }

  receive(message) {
    if (message.described) {
      this.page.describe(message.described);
    } else if (message.progress) {
      this.showProgress(message.progress);
    } else if (message.answers) {
      this.showAnswers(message);
    } else {
      this.clear();
      this.setError({ field: message.field, text: message.error });
    }
  }

  showProgress({ done, doing }) {
    if (done === undefined) {
      this.bar.removeAttribute("value");
    } else {
      this.bar.value = done;
    }
    this.doing.textContent = `${doing ?? "working"}…`;
  }

  showAnswers({ answers, notes }) {
    const remarks = notes.map((note) => element("p", { class: "remark" }, `Note: ${note}`));
    patchChildren(this.answers, [...answers.map(answerElement), ...remarks]);
    this.setOutdated(false);
    if (!answers.length) this.say(this.question.whenEmpty ?? "");
    this.question.onAnswer?.(this.answers);
  }

  setError(error) {
    this.error = error;
    if (error && this.page.hasField(error.field)) {
      const goThere = button("Show it", () => this.page.goToError(error.field));
      this.say("There is no answer until the field marked in red is put right. ", goThere);
    } else if (error) {
      this.say(element("span", { class: "error" }, error.text));
    }
    this.page.showErrors();
  }

  clear() {
    this.answers.replaceChildren();
    this.setOutdated(false);
  }

  say(...contents) {
    const isEmpty = !contents.some(Boolean);
    this.message.replaceChildren(
      ...(isEmpty ? [] : [element("p", { class: "message" }, contents)]),
    );
  }
}

function answerElement({ title, html, command, key }) {
  const body = element("div", { class: "handrank" });
  body.innerHTML = html; // The server has escaped all of the user's text.
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(code.textContent);
    copy.textContent = "Copied";
  });
  const save = element(
    "a",
    { class: "button", href: `saved/${key}`, download: true },
    "Save as a page",
  );
  const code = element("code", { tabindex: 0, "aria-label": "The same, as a command" }, command);
  return element(
    "article",
    {},
    element("div", { class: "title" }, element("h2", {}, title), save),
    element("div", { class: "command" }, code, copy),
    body,
  );
}
