// What Flow adds to the viewer: a click that selects, the outlines of what is selected, and looping.
import {$, complain, place} from '../shared/dom.js';
import {call, select} from '../shared/engine.js';
import {playhead, setSpeed} from '../shared/viewer.js';
import {composition, findNode} from './composition.js';
import {icon, svgElement} from './icons.js';

/** @typedef {{id: string, shows: boolean, corners?: {x: number, y: number}[]}} Outlined */

// Its view box is the composition, which it fits to the screen just as the picture is fitted.
const overlay = /** @type {SVGSVGElement} */ (document.querySelector('svg#overlay'));
const video = /** @type {HTMLVideoElement} */ ($('video'));
/** @type {Outlined[]} */
let outlined = [];

export function fitStage() {
  overlay.setAttribute('viewBox', `0 0 ${composition?.width ?? 1} ${composition?.height ?? 1}`);
}

/** @param {Outlined[]} nodes */
export function outline(nodes) {
  outlined = nodes.filter(node => node.corners);
  overlay.replaceChildren(...outlined.flatMap(({corners = [], shows}) => {
    const points = corners.map(({x, y}) => `${x},${y}`).join(' ');
    return [svgElement('polygon', {points, class: 'halo'}), svgElement('polygon', {points, class: shows ? 'shown' : 'unseen'})];
  }));
  placeTag();
}

// The tag names the last node, above its highest corner.
function placeTag() {
  const node = outlined.at(-1);
  const toWindow = overlay.getScreenCTM();
  $('tag').hidden = !node;
  if (!node?.corners || !toWindow) return;
  $('tag').textContent = findNode(node.id)?.label ?? node.id;
  const corners = node.corners.map(corner => DOMPoint.fromPoint(corner).matrixTransform(toWindow));
  const highest = corners.reduce((best, corner) => corner.y < best.y - 1 ? corner : best);
  const room = $('screen').getBoundingClientRect();
  place($('tag'), {left: Math.max(highest.x - room.left - 1, 0), top: Math.max(highest.y - room.top - $('tag').offsetHeight - 3, 0)});
}

/** @param {MouseEvent} click */
async function pick(click) {
  const reachOnScreen = 4;
  const toComposition = overlay.getScreenCTM()?.inverse();
  if (!composition || !toComposition) return;
  setSpeed(0);
  const {x, y} = new DOMPoint(click.clientX, click.clientY).matrixTransform(toComposition);
  const inFrame = x >= 0 && y >= 0 && x < composition.width && y < composition.height;
  const {id} = inFrame ? await call('monitor_pick', {at: playhead(), x, y, reach: reachOnScreen * toComposition.a}) : {id: ''};
  await select('node_ids', id, click);
}

export function toggleLoop() {
  video.loop = !video.loop;
  $('loop').ariaPressed = String(video.loop);
}

$('screen').onclick = click => pick(click).catch(complain);
$('loop').append(icon('loop'));
$('loop').onclick = toggleLoop;
new ResizeObserver(placeTag).observe($('screen'));
