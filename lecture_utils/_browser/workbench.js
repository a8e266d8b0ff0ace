// Stands above the workbench, whose widgets need Python, and says when Python is gone.

import { KernelNotice } from "./kernel.js";
import { add, box } from "./page.js";

/**
 * @param {Element} element
 * @param {{still: string, alt: string}} description
 * @returns {(model: Model) => void}
 */
export function mount(element, { still, alt }) {
  const root = box(element, "lu-unlinked");
  const notice = new KernelNotice(root);
  const picture = add(root, "img", { src: `data:image/png;base64,${still}`, alt });
  notice.expectAnswer();

  return (model) => {
    notice.model = model;
    notice.answered();
    root.classList.remove("lu-unlinked");
    picture.remove();
    model.on("msg:custom", () => notice.answered());
    // On the whole page, since the output may not have its place in it yet.
    document.addEventListener("pointerdown", ask, true);
    document.addEventListener("change", ask, true);

    /** @param {Event} event */
    function ask({ target }) {
      if (!element.closest(".jp-OutputArea")?.contains(/** @type {Node} */ (target))) return;
      notice.expectAnswer();
      model.send({ question: "there?" });
    }
  };
}
