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
    element.closest(".jp-OutputArea")?.addEventListener("pointerdown", ask);
    element.closest(".jp-OutputArea")?.addEventListener("change", ask);

    function ask() {
      notice.expectAnswer();
      model.send({ question: "there?" });
    }
  };
}
