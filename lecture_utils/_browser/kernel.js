// Say so when something needs Python, and Python does not answer.

import { add, write } from "./page.js";

const PATIENCE = 2500; // milliseconds
const GONE = "This needs Python, which is not running here. In Jupyter, run this cell again.";
const SILENT =
  "Python has not answered: it is busy, or it has stopped. If it has stopped, run this cell again.";

export class KernelNotice {
  /** @param {Element} parent */
  constructor(parent) {
    /** @type {HTMLElement} */
    this.node = add(parent, "div", { class: "lu-notice", role: "alert" });
    /** @type {Model | null} */
    this.model = null;
    this.timer = 0;
  }

  expectAnswer() {
    this.timer ||= window.setTimeout(() => write(this.node, this.model ? SILENT : GONE), PATIENCE);
  }

  answered() {
    window.clearTimeout(this.timer);
    this.timer = 0;
    write(this.node, "");
  }
}
