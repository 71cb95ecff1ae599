// The tree of nodes, beside their times. Only the rows in view exist, so thousands scroll as a few do.
import {$, element, onDrag, place} from '../shared/dom.js';
import {select} from '../shared/engine.js';
import {drawRowsWith, redraw, scrub} from '../shared/ruler.js';
import {seek} from '../shared/viewer.js';
import {countUnder, findNode, lastSelected, selectedIds} from './composition.js';
import {icon, iconOf} from './icons.js';
import {laneOf, rowHeight} from './lanes.js';
import {isDetailed, isFolded, listRows, searchFor, toggleDetail, toggleFold, unfoldTo} from './rows.js';

/** @typedef {import('./rows.js').Row} Row */
/** @typedef {import('./composition.js').Node} Node */

const indent = 14;
// Deeper nodes are indented no further, or their names would have no room.
const deepest = 9;
const filter = /** @type {HTMLInputElement} */ ($('filter'));
/** @type {Row[]} */
let rows = [];

export function refreshTree() {
  rows = listRows();
  place($('tree'), {height: rows.length * rowHeight});
  $('tree').classList.toggle('unmatched', rows.length === 0 && filter.value !== '');
  redraw();
}

// Brings the row of the node that was last selected into view.
export function revealSelection() {
  const node = lastSelected();
  if (node) unfoldTo(node);
  refreshTree();
  const index = rows.findIndex(row => row.type === 'node' && row.node === node);
  const {scrollTop, clientHeight} = $('rows');
  const top = index * rowHeight;
  if (index >= 0 && (top + rowHeight <= scrollTop || top >= scrollTop + clientHeight - rowHeight / 2)) {
    $('rows').scrollTop = top - Math.floor(clientHeight / rowHeight / 2) * rowHeight;
  }
}

drawRowsWith(view => {
  const spare = 4;
  const {scrollTop, clientHeight} = $('rows');
  const first = Math.max(Math.floor(scrollTop / rowHeight) - spare, 0);
  const shown = rows.slice(first, Math.ceil((scrollTop + clientHeight) / rowHeight) + spare);
  $('tree').replaceChildren(...shown.map((row, i) => place(drawRow(row, view), {top: (first + i) * rowHeight, height: rowHeight})));
});

/** @type {(row: Row, view: import('../shared/ruler.js').View) => HTMLElement} */
function drawRow(row, view) {
  const name = element('div', {className: 'name'}, ...nameOf(row));
  const line = element('div', {className: `row of-${row.type}`}, name, element('div', {className: 'lane'}, ...laneOf(row, view)));
  if (row.type === 'sound') line.classList.toggle('off', row.sound.muted === true);
  if (!('node' in row)) return line;
  const selected = selectedIds().includes(row.node.id);
  line.dataset.node = row.node.id;
  line.classList.toggle('selected', selected);
  line.classList.toggle('off', row.node.hidden === true);
  name.style.setProperty('--indent', `${Math.min(row.depth, deepest) * indent}px`);
  if (row.type === 'node') Object.assign(line, {role: 'treeitem', ariaLevel: String(row.depth + 1), ariaSelected: String(selected)});
  return line;
}

/** @type {(row: Row) => (Element | false)[]} */
function nameOf(row) {
  /** @type {(text: string, title?: string) => HTMLElement} */
  const label = (text, title = text) => element('span', {className: 'words', title}, text);
  switch (row.type) {
    case 'beats':
      return [icon('beats'), label('Beats'), element('small', {}, `${Number(row.bpm.toFixed(1))} bpm`)];
    case 'sound':
      return [icon('sound'), label(row.sound.name), element('small', {}, row.sound.muted ? 'muted' : row.sound.role)];
    case 'track':
      return [label(row.track.property)];
    case 'operation':
      return [label(row.operation.label, row.operation.id)];
    case 'node':
      return [foldButton(row.node), iconOf(row.node), label(row.node.label, `${row.node.label} (${row.node.id})`), ...extras(row.node)];
  }
}

/** @param {Node} node */
function foldButton(node) {
  if (countUnder(node.id) === 0) return false;
  const title = isFolded(node) ? 'Unfold (Enter)' : 'Fold (Enter)';
  const ariaExpanded = String(!isFolded(node));
  return element('button', {className: 'fold', title, ariaExpanded, onclick: () => change(toggleFold, node)}, icon('chevron'));
}

/** @param {Node} node */
function extras(node) {
  const under = countUnder(node.id);
  const title = 'Show each keyed property and each animation (U)';
  const ariaPressed = String(isDetailed(node));
  return [
    under > 0 && isFolded(node) && element('small', {}, under.toLocaleString()),
    Boolean(node.tracks ?? node.operations) &&
      element('button', {className: 'detail', title, ariaPressed, onclick: () => change(toggleDetail, node)}, icon('key')),
  ];
}

/** @type {(toggle: (node: Node) => void, node?: Node) => void} */
function change(toggle, node) {
  if (node) toggle(node);
  refreshTree();
}

/** @param {number} way Down is 1, and up -1. */
function selectNext(way) {
  const ids = rows.flatMap(row => row.type === 'node' ? [row.node.id] : []);
  const next = ids[Math.max(ids.indexOf(lastSelected()?.id ?? '') + way, 0)];
  if (next) select('node_ids', next, {});
}

/** @type {import('../shared/keys.js').Keys} */
export const treeKeys = {
  arrowup: () => selectNext(-1),
  arrowdown: () => selectNext(1),
  escape: () => select('node_ids', findNode(lastSelected()?.parent_id)?.id, {}),
  enter: () => change(toggleFold, lastSelected()),
  u: () => change(toggleDetail, lastSelected()),
  '/': () => filter.focus(),
};

// A press selects its row's node. In a lane it also moves the playhead, which lands exactly on a key or a beat.
onDrag($('tree'), {...scrub, start(pointer) {
  const target = /** @type {HTMLElement} */ (pointer.target);
  const row = /** @type {HTMLElement | null} */ (target.closest('[data-node]'));
  filter.blur();
  if (row) select('node_ids', row.dataset.node, pointer);
  if (!target.closest('.lane')) return false;
  if (target.dataset.at) seek(Number(target.dataset.at));
  else scrub.move(pointer);
  return true;
}});
$('rows').onscroll = redraw;
new ResizeObserver(redraw).observe($('rows'));
filter.oninput = () => {
  searchFor(filter.value);
  $('rows').scrollTop = 0;
  if (filter.value) refreshTree();
  else revealSelection();
};
