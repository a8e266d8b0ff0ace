// Sphinx cuts a search result's summary out of the page's text, where formulas are still LaTeX.
// Each is swapped for one private character before the cut, and typeset after it.

/* global Search, MathJax */
document.addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  const summarise = Search.makeSearchSummary;

  /** @type {(html: string, ...rest: unknown[]) => HTMLElement | null} */
  Search.makeSearchSummary = (html, ...rest) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const formulas = [...page.querySelectorAll("span.math")].map((node, place) => {
      const latex = node.textContent;
      node.textContent = String.fromCharCode(0xe000 + place);
      return latex;
    });
    for (const node of page.querySelectorAll("div.math, .cell")) node.remove();
    const summary = summarise(page.documentElement.outerHTML, ...rest);
    if (!summary) return null;
    const restore = (/** @type {string} */ mark) => formulas[mark.charCodeAt(0) - 0xe000] ?? "";
    summary.replaceChildren(
      ...summary.textContent.split(/([\ue000-\uf8ff])/).map((part, place) => {
        if (place % 2 === 0) return part;
        // Sphinx does not highlight words inside this class, which would break the formula.
        const look = { className: "nohighlight", textContent: restore(part) };
        return Object.assign(document.createElement("span"), look);
      }),
    );
    MathJax.Hub.Queue(["Typeset", MathJax.Hub, summary]);
    return summary;
  };
});
