// A button that sends a file to Python in pieces, since Jupyter drops any message over 10 MB.

import { add, button, write } from "./page.js";

/**
 * @param {Element} element
 * @param {{label: string}} description
 * @returns {(model: Model) => void}
 */
export function mount(element, { label }) {
  /** @type {HTMLInputElement} */
  const input = add(element, "input", { type: "file", hidden: "" });
  const opener = button(element, label, () => input.click());
  opener.className = "jupyter-button";

  return (model) => {
    /** @type {File | undefined} */
    let file;
    let turn = 0; // tells a file from one that was chosen before it had all arrived
    input.onchange = () => {
      file = input.files?.[0];
      input.value = ""; // so that the same file can be chosen again
      turn = Math.random();
      if (file) model.send({ turn, name: file.name, size: file.size });
    };
    model.on("msg:custom", async ({ turn: asked, from, to }) => {
      if (!file || asked !== turn) return;
      if (to === undefined) return write(opener, label);
      write(opener, `Sent ${Math.round((100 * from) / file.size)}%`);
      const piece = await file
        .slice(from, to)
        .arrayBuffer()
        .catch(() => new ArrayBuffer(0));
      model.send({ turn: asked }, undefined, [piece]);
    });
  };
}
