// Draws the draggable points. It sends `points` to Python, which answers with `view`.

const PLOT = { left: 72, top: 42, width: 435, height: 290 };
const [BLUE, VERMILION, INK] = ["#0072B2", "#D55E00", "#1A1A1A"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function add(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(node, attributes);
  node.textContent = text;
  return parent.appendChild(node);
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}

function drawAxes(svg, limits, toX, toY) {
  const middle = { "text-anchor": "middle" };
  for (let i = 0; i <= 4; i++) {
    const [area, rent] = limits.map((limit) => (limit * i) / 4);
    const d = `M${toX(area)} ${PLOT.top}v${PLOT.height}M${PLOT.left} ${toY(rent)}h${PLOT.width}`;
    add(svg, "path", { d, stroke: i ? "#E4E4E4" : INK });
    add(svg, "text", { x: toX(area), y: toY(0) + 19, ...middle }, area);
    add(svg, "text", { x: PLOT.left - 6, y: toY(rent) + 5, "text-anchor": "end" }, rent);
  }
  add(svg, "text", { x: toX(limits[0] / 2), y: 373, ...middle }, "living area (ft²)");
  const transform = `translate(18 ${toY(limits[1] / 2)}) rotate(-90)`;
  add(svg, "text", { transform, ...middle }, "rent ($)");
}

function drawEquations(group, view) {
  const block = (left, width, name, rows) => {
    const d = `M${left + 4} 230h-4v56h4M${left + width - 4} 230h4v56h-4`;
    add(group, "path", { d, fill: "none", stroke: INK });
    add(group, "text", { x: left + width / 2, y: 218, "text-anchor": "middle" }, name);
    rows.forEach((row, i) =>
      row.forEach((entry, j) => {
        const x = left + width - 4 - (row.length - 1 - j) * 88;
        add(group, "text", { x, y: 252 + 26 * i, "text-anchor": "end", "font-size": 15 }, entry);
      }),
    );
  };
  block(522, 143, "XᵀX", view.gram);
  block(669, 80, "θ", view.theta.map((entry) => [entry]));
  add(group, "text", { x: 753, y: 264 }, "=");
  block(767, 90, "Xᵀy", view.moments.map((entry) => [entry]));
}

function render({ model, el }) {
  const { start, limits, most, equations } = model.get("settings");
  const toX = (area) => PLOT.left + (area / limits[0]) * PLOT.width;
  const toY = (rent) => PLOT.top + (1 - rent / limits[1]) * PLOT.height;
  const inside = (point) => point.map((v, i) => Math.round(Math.min(Math.max(v, 0), limits[i])));
  const points = () => model.get("points");
  let selected = 0;
  let dragging = false;

  el.classList.add("lu-drag");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
  const buttons = el.appendChild(document.createElement("div"));
  const svg = add(el, "svg", { viewBox: "0 0 860 380", width: 860, "font-size": 16, fill: INK });
  svg.style.cssText = "max-width:100%;background:white;user-select:none;font-family:sans-serif";
  drawAxes(svg, limits, toX, toY);
  const box = [PLOT.left, PLOT.top, PLOT.width, PLOT.height];
  const frame = { x: box[0], y: box[1], width: box[2], height: box[3] };
  const fitted = add(svg, "svg", { ...frame, viewBox: box.join(" ") }); // clips line and squares
  const surface = add(svg, "rect", { ...frame, fill: "transparent", cursor: "copy" });
  const words = add(svg, "g", { class: "lu-words" });
  const dots = add(svg, "g", { cursor: "grab" });

  function send(next) {
    model.set("points", next);
    model.save_changes();
  }
  const moveTo = (point) => send(points().map((old, i) => (i === selected ? inside(point) : old)));
  const focus = () => dots.children[selected]?.focus({ preventScroll: true });

  function addPoint(point) {
    if (points().length >= most) return false;
    selected = points().length;
    send([...points(), inside(point)]);
    focus();
    return true;
  }

  function removePoint() {
    send(points().filter((_, i) => i !== selected));
    focus();
  }

  function pointerAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    const shares = [(x - PLOT.left) / PLOT.width, 1 - (y - PLOT.top) / PLOT.height];
    return shares.map((share, i) => share * limits[i]);
  }

  function drawPoints() {
    selected = Math.max(0, Math.min(selected, points().length - 1));
    // The circles are kept between frames, so that one being dragged keeps the focus.
    while (dots.children.length > points().length) dots.lastChild.remove();
    while (dots.children.length < points().length) {
      add(dots, "circle", { r: 8, tabindex: 0, stroke: "transparent", "stroke-width": 18 });
    }
    points().forEach(([area, rent], i) => {
      const label = `${area} square feet, ${rent} dollars. Arrow keys move it; Delete removes it.`;
      const stroke = i === selected ? `${BLUE}44` : "transparent";
      set(dots.children[i], { cx: toX(area), cy: toY(rent), stroke, "aria-label": label });
    });
    addButton.disabled = points().length >= most;
    removeButton.disabled = !points().length;
  }

  function drawFit() {
    const view = model.get("view");
    fitted.replaceChildren();
    words.replaceChildren();
    if (view.line.length) {
      const lineY = (area) => toY(view.line[0] + view.line[1] * area);
      for (const [area, rent] of points()) {
        const side = lineY(area) - toY(rent);
        const d = `M${toX(area)} ${toY(rent)}v${side}h${side}v${-side}z`;
        add(fitted, "path", { d, fill: `${VERMILION}44`, stroke: VERMILION, class: "lu-square" });
      }
      const d = `M${toX(0)} ${lineY(0)}L${toX(limits[0])} ${lineY(limits[0])}`;
      add(fitted, "path", { d, stroke: BLUE, "stroke-width": 4 });
    }
    add(words, "text", { x: 430, y: 25, "text-anchor": "middle", "font-size": 19 }, view.headline);
    view.details.forEach((line, i) => add(words, "text", { x: 530, y: 80 + 26 * i }, line));
    if (equations) drawEquations(words, view);
  }

  function addButtonFor(textContent, onclick) {
    const className = "jupyter-widgets jupyter-button widget-button";
    const button = Object.assign(document.createElement("button"), { textContent, className, onclick });
    button.style.cssText = "width:auto;font-size:15px";
    return buttons.appendChild(button);
  }
  addButtonFor("Reset", () => send(start));
  const addButton = addButtonFor("Add a point", () =>
    addPoint(limits.map((limit) => limit * (0.2 + 0.6 * Math.random()))),
  );
  const removeButton = addButtonFor("Remove the selected point", removePoint);

  const indexOf = (node) => [...dots.children].indexOf(node);
  dots.addEventListener("focusin", ({ target }) => {
    selected = indexOf(target);
    drawPoints();
  });
  svg.style.touchAction = "none";
  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (indexOf(event.target) >= 0) selected = indexOf(event.target);
    else if (event.target !== surface || !addPoint(pointerAt(event))) return;
    event.preventDefault();
    dragging = true;
    svg.setPointerCapture(event.pointerId);
    focus();
  });
  svg.addEventListener("pointermove", (event) => dragging && moveTo(pointerAt(event)));
  svg.addEventListener("lostpointercapture", () => (dragging = false));
  dots.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const stride = event.shiftKey ? 1 : 10;
    if (arrow) moveTo(points()[selected].map((value, i) => value + stride * arrow[i]));
    else if (event.key === "Delete" || event.key === "Backspace") removePoint();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  model.on("change:points", drawPoints);
  model.on("change:view", drawFit);
  drawPoints();
  drawFit();
}

export default { render };
