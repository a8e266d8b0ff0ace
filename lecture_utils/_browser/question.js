// A prediction: take the reader's choice or number, once, and only then show the result.

import { add, box, button, set, write } from "./page.js";

/**
 * @param {string} typed such as −0.5, 13,000, 0,5, $80 or 35%
 * @returns {number} NaN if it is no number
 */
function numberIn(typed) {
  const text = typed.replace(/[\s$%]/g, "").replace(/[−–]/, "-");
  const inThousands = /^-?[1-9]\d{0,2}(,\d{3})+(\.|$)/.test(text);
  return text ? Number(text.replaceAll(",", inThousands ? "" : ".")) : NaN;
}

/** @param {HTMLElement} element the question as it reads without a script */
export function mount(element) {
  /** @type {Replies} */
  const { choices, answer, close, low, high } = JSON.parse(element.dataset.replies ?? "");
  const result = /** @type {HTMLElement} */ (element.querySelector("details > div"));
  const root = box(element, "lu-prediction");
  const label = { class: "lu-controls", role: "group", "aria-label": "Your prediction" };
  const row = add(root, "div", label);
  const reply = add(root, "p", { role: "status" });
  root.append(Object.assign(result, { hidden: true }));

  /** @param {string} sentence */
  function reveal(sentence) {
    write(reply, sentence);
    for (const part of row.children) set(part, { "aria-disabled": "true" });
    result.hidden = false;
  }

  root.addEventListener("reveal", () => reveal(`Answer: ${answer}.`));

  for (const [choice, sentence] of choices ?? []) {
    const chosen = button(row, choice, () => {
      if (!result.hidden) return;
      chosen.classList.add("lu-chosen");
      const isRight = choice === answer;
      reveal(isRight ? `✓ Right. ${sentence}` : `✗ Not so. ${sentence} The answer is “${answer}”.`);
    });
  }
  if (choices) return;

  /** @type {HTMLInputElement} */
  const field = add(add(row, "label", {}, "Your number"), "input", { type: "text", size: 10 });
  function commit() {
    const guess = numberIn(field.value);
    if (!result.hidden) return;
    if (!Number.isFinite(guess)) return write(reply, "Type a number first. A guess will do.");
    const sentence = guess < close[0] ? low : guess > close[1] ? high : "That is close.";
    field.readOnly = true;
    reveal(`You said ${field.value.trim()}, and the answer is ${answer}. ${sentence}`);
  }
  button(row, "Commit", commit);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && commit());
}
