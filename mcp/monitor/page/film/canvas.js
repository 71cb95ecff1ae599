// @ts-nocheck
// The engine paints the canvas, so the person sees the picture that the agent does. Until a new one comes, the last is moved and scaled.
import {$, clamp, element, latest, onDrag, pause, place, showPicture} from '../shared/dom.js';
import {call, seen, select} from '../shared/engine.js';

const pane = $('canvas'), wall = $('wall');
const empty = {cards: [], bounds: {width: 0}};
let map = empty, painted = null;
// The view is the canvas's point at the top left, and the pixels to a unit. Until the person moves it, it fits everything.
let view = {x: 0, y: 0, scale: 1}, fitting = true;

const boxOf = frame => ({left: (frame.x - view.x) * view.scale, top: (frame.y - view.y) * view.scale, width: frame.width * view.scale, height: frame.height * view.scale});

function pointOf(pointer) {
  const {left, top} = pane.getBoundingClientRect();
  return {x: view.x + (pointer.clientX - left) / view.scale, y: view.y + (pointer.clientY - top) / view.scale};
}

export function forgetCanvas() {
  map = empty;
  wall.hidden = fitting = true;
  drawOutlines();
}

export async function loadCanvas() {
  map = seen.project ? await call('monitor_cards') : empty;
  paint();
}

export function drawOutlines() {
  if (painted) place(wall, boxOf(painted));
  const chosen = map.cards.filter(card => seen.selection.card_ids?.includes(card.id));
  $('outlines').replaceChildren(...chosen.map(card => place(element('div'), boxOf(card))));
}

const paint = latest(async () => {
  if (pane.hidden) return;
  const {clientWidth: width, clientHeight: height} = pane, {bounds} = map;
  $('canvas-note').hidden = bounds.width > 0;
  if (bounds.width === 0) return void (wall.hidden = true);
  if (fitting) {
    const scale = Math.min(width / (bounds.width + 60), height / (bounds.height + 60), 1.2);
    view = {scale, x: bounds.x + (bounds.width - width / scale) / 2, y: bounds.y + (bounds.height - height / scale) / 2};
  }
  const region = {x: Math.floor(view.x), y: Math.floor(view.y), width: Math.ceil(width / view.scale), height: Math.ceil(height / view.scale)};
  await showPicture(wall, await call('canvas_render', {region, width: clamp(Math.round(width * devicePixelRatio), 64, 2000)}));
  painted = region;
  wall.hidden = false;
  drawOutlines();
  await pause(100);
});

function move(to) {
  [view, fitting] = [to, false];
  drawOutlines();
  paint();
}

let grabbed;
onDrag(pane, {
  start: () => { grabbed = view; },
  move: (pointer, first) => move({...view, x: grabbed.x - (pointer.clientX - first.clientX) / view.scale, y: grabbed.y - (pointer.clientY - first.clientY) / view.scale}),
  end(pointer, moved) {
    const {x, y} = pointOf(pointer);
    if (!moved) select('card_ids', map.cards.findLast(card => x >= card.x && y >= card.y && x < card.x + card.width && y < card.y + card.height)?.id, pointer);
  },
});
pane.addEventListener('wheel', wheel => {
  wheel.preventDefault();
  const about = pointOf(wheel), scale = clamp(view.scale * 2 ** (-wheel.deltaY / 300), 0.001, 3), kept = view.scale / scale;
  move({scale, x: about.x - (about.x - view.x) * kept, y: about.y - (about.y - view.y) * kept});
}, {passive: false});
$('canvas-fit').onclick = () => {
  fitting = true;
  paint();
};
new ResizeObserver(paint).observe(pane);
