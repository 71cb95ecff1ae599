// The ruler, the playhead, and the stretch of time that is in view. Only that is drawn, so a film of any length scrolls alike.
import {$, clamp, element, onDrag, place} from './dom.js';
import {clock} from './time.js';
import {playhead, playing, seek, settle, viewer} from './viewer.js';

/** @typedef {{start: number, end: number}} Span In seconds. */
/** @typedef {Span & {scale: number}} View Its scale is in pixels to the second. */
/** @typedef {{at: number, name: string, kind?: string, note?: string}} Marker */
/** @typedef {{id: string, duration: number, frames: number, markers?: Marker[]}} Measured */

const closest = 1200; // pixels to the second
const tickSteps = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const scrollBar = /** @type {HTMLInputElement} */ ($('scroll'));

/** @type {Measured | null} */
let film = null;
/** @type {number | null} With none, the whole film fits. */
let zoom = null;
let start = 0;
let due = false;
/** @type {(view: View) => void} */
let drawRows;

const width = () => $('ruler').clientWidth;
const length = () => Math.max(film?.duration ?? 0, 1) * 1.02;
const scale = () => zoom ?? width() / length();
const spare = () => Math.max(length() - width() / scale(), 0);
/** @param {number} time */
const x = time => (time - start) * scale();
/** @param {MouseEvent} pointer */
const timeAt = pointer => start + (pointer.clientX - $('ruler').getBoundingClientRect().left) / scale();

/** @param {(view: View) => void} draw Draws what the app has under the ruler. */
export function drawRowsWith(draw) {
  drawRows = draw;
}

/** @param {Measured | null} next */
export function showAlongRuler(next) {
  if (next?.id !== film?.id) zoom = null;
  film = next;
  redraw();
}

export function redraw() {
  if (!due) requestAnimationFrame(draw);
  due = true;
}

function draw() {
  due = false;
  start = clamp(start, 0, spare());
  scrollBar.disabled = zoom === null;
  scrollBar.valueAsNumber = start / (spare() || 1);
  const view = {start, scale: scale(), end: start + width() / scale()};
  $('ruler').replaceChildren(...film ? [...ticks(view), ...momentsInView(film.markers ?? [], view).map(flag)] : []);
  drawRows(view);
  placePlayhead();
}

/**
 * Of things so small that they share a pixel or two, the first stands for the rest. They must be in order of time.
 * @template {Span} Thing
 * @param {Thing[]} things
 * @param {View} view
 */
export function inView(things, view) {
  let drawnTo = -Infinity;
  return things.filter(thing => {
    const shown = thing.end >= view.start && thing.start <= view.end && thing.end > drawnTo;
    if (shown) drawnTo = Math.max(thing.end, thing.start + 2 / view.scale);
    return shown;
  });
}

/**
 * The same for things that take no time, and need some room.
 * @template {{at: number}} Moment
 * @param {Moment[]} moments
 * @param {View} view
 */
export function momentsInView(moments, view, pixels = 2) {
  let drawnTo = -Infinity;
  return moments.filter(({at}) => {
    const shown = at >= view.start && at <= view.end && at > drawnTo;
    if (shown) drawnTo = at + pixels / view.scale;
    return shown;
  });
}

/** @type {(span: Span, view: View) => {left: number, width: number}} */
export function boxOf(span, view) {
  const from = Math.max(span.start, view.start);
  const to = Math.min(span.end, view.end);
  return {left: (from - view.start) * view.scale, width: Math.max((to - from) * view.scale, 2)};
}

/** @param {View} view */
function* ticks(view) {
  const step = tickSteps.find(seconds => seconds * view.scale >= 70) ?? 7200;
  for (let n = Math.floor(view.start / step); n * step < view.end; n++) {
    yield place(element('span', {className: 'tick'}, clock(n * step)), {left: x(n * step)});
  }
}

/** @param {Marker} marker */
function flag({at, name, kind = '', note = name}) {
  return place(element('span', {className: `marker label ${kind}`, title: note}, name), {left: x(at)});
}

function placePlayhead() {
  const at = x(playhead());
  $('playhead').hidden = !film?.frames || at < 0 || at > width();
  place($('playhead'), {left: $('ruler').offsetLeft + at});
}

/** @param {number} times */
export function zoomBy(times, about = playhead()) {
  const at = clamp(x(about), 0, width());
  const next = Math.min(scale() * times, closest);
  zoom = next > width() / length() ? next : null;
  scrollTo(about - at / scale());
}

/** @param {number} time */
function scrollTo(time) {
  start = time;
  redraw();
}

// The steps of a drag that moves the playhead.
export const scrub = {move: (/** @type {MouseEvent} */ pointer) => seek(timeAt(pointer)), end: settle};

viewer.addEventListener('moved', () => {
  const outside = x(playhead()) < 0 || x(playhead()) > width();
  if (outside && playing()) scrollTo(playhead() - 0.1 * width() / scale());
  placePlayhead();
});
new ResizeObserver(redraw).observe($('ruler'));
onDrag($('ruler'), {...scrub, start: scrub.move});
$('timeline').addEventListener('wheel', wheel => {
  const across = wheel.shiftKey ? wheel.deltaX + wheel.deltaY : wheel.deltaX;
  // A trackpad that scrolls the rows also strays a little to the side.
  const sideways = wheel.shiftKey || Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY);
  if (wheel.ctrlKey || wheel.metaKey) zoomBy(2 ** (-wheel.deltaY / 200), timeAt(wheel));
  else if (sideways) scrollTo(start + across / scale());
  else return;
  wheel.preventDefault();
}, {passive: false});
scrollBar.oninput = () => scrollTo(scrollBar.valueAsNumber * spare());
$('zoom-in').onclick = () => zoomBy(2);
$('zoom-out').onclick = () => zoomBy(0.5);
$('zoom-fit').onclick = () => zoomBy(0);
