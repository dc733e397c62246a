// The Map tab: drag to zoom, and click a cell to open its run.

import { button, element, make, select } from "./dom.js";
import { axes } from "./grid.js";
import { chart, finerMap, survey } from "./replies.js";
import { rounded } from "./scale.js";
import { AT_REST, change, changeOptions, nameOf, state } from "./state.js";
import { watch } from "./store.js";

/** @import { Fields } from "./api.js" */

/** A press that moves fewer pixels than this is a click. */
const SLIP = 8;
/** Figures in a cell's values. */
const FIGURES = 6;

/** The request behind the map on show, if that is up to date. @returns {Fields | undefined} */
const onShow = () => (finerMap.fresh ? finerMap.request : chart.fresh && chart.request?.[0].request);

/** The value in the cell at a share of a side's length. */
function valueAt(/** @type {Fields} */ { from, to, count, scale }, /** @type {number} */ share) {
  const along = Math.max(0, Math.min(count - 1, Math.floor(share * count))) / (count - 1);
  return rounded(scale === "log" ? from * (to / from) ** along : from + along * (to - from), FIGURES);
}

function openCell(/** @type {Fields} */ { x, y, optimizer, rate_scale, steps }, /** @type {number[]} */ [across, up]) {
  const [value, name, scaled] = [valueAt(y, up), nameOf(optimizer) ?? "", y.vary.split("rate_scale.")[1]];
  const varied = scaled
    ? { rate_scale: { ...rate_scale, [scaled]: value } }
    : { optimizer: { [name]: { ...optimizer[name], [y.vary]: value } } };
  change({ ...varied, steps, learning_rate: valueAt(x, across) }, { ...AT_REST, view: "path" });
}

function zoom(/** @type {Fields} */ request, /** @type {number[][]} */ corners) {
  const [x, y] = [request.x, request.y].map((side, place) => {
    const [from, to] = corners.map((corner) => valueAt(side, corner[place])).sort((a, b) => a - b);
    return { scale: side.scale, ...(from < to ? { from, to } : { from: side.from, to: side.to }) };
  });
  changeOptions({ map: { vary: request.y.vary, x, y } });
}

function onPress(/** @type {PointerEvent} */ press) {
  const [box, frame] = [element("chart"), element("selection")];
  if (press.button || !(press.target instanceof SVGElement) || !press.target.classList.contains("cells")) return;
  const area = press.target.getBoundingClientRect();
  const shares = (/** @type {PointerEvent} */ { clientX, clientY }) => [
    (clientX - area.left) / area.width,
    (area.bottom - clientY) / area.height,
  ];
  const listening = new AbortController();
  const on = (
    /** @type {"pointermove" | "pointerup" | "pointercancel"} */ type,
    /** @type {(event: PointerEvent) => void} */ react,
  ) => box.addEventListener(type, react, { signal: listening.signal });
  const stop = () => (listening.abort(), (frame.hidden = true));
  box.setPointerCapture(press.pointerId);
  on("pointermove", ({ clientX, clientY }) => {
    const [x, y] = [
      Math.max(area.left, Math.min(area.right, clientX)),
      Math.max(area.top, Math.min(area.bottom, clientY)),
    ];
    const sides = {
      left: Math.min(x, press.clientX),
      top: Math.min(y, press.clientY),
      width: Math.abs(x - press.clientX),
      height: Math.abs(y - press.clientY),
    };
    Object.entries(sides).forEach(([name, pixels]) => frame.style.setProperty(name, `${pixels}px`));
    frame.hidden = false;
  });
  on("pointercancel", stop);
  on("pointerup", (release) => {
    stop();
    const request = onShow();
    if (!request) return;
    if (Math.hypot(release.clientX - press.clientX, release.clientY - press.clientY) < SLIP)
      openCell(request, shares(press));
    else zoom(request, [shares(press), shares(release)]);
  });
}

export function setUpMap() {
  const menu = select("map-axis");
  menu.onchange = () => changeOptions({ map: { vary: menu.value } });
  button("zoom-out").onclick = () => changeOptions({ map: { vary: menu.value } });
  watch(
    () => ({ offered: axes(survey().names), map: state.options.map }),
    ({ offered, map }) => {
      menu.replaceChildren(
        ...offered.map(({ vary, label }) => make("option", { value: vary, selected: vary === map?.vary }, label)),
      );
      button("zoom-out").disabled = !map?.x;
    },
  );
  element("chart").addEventListener("pointerdown", onPress);
}
