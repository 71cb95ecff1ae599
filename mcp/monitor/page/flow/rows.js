// Which rows the timeline has, given what the person has folded, opened and searched for.
import {ancestors, composition, countUnder} from './composition.js';

/** @typedef {import('./composition.js').Node} Node */
/** @typedef {{node: Node, depth: number}} OfNode */

/**
 * @typedef {{type: 'beats', beats: import('./composition.js').Beat[], bpm: number}
 *   | {type: 'sound', sound: import('./composition.js').Sound}
 *   | OfNode & {type: 'node'}
 *   | OfNode & {type: 'track', track: import('./composition.js').Track}
 *   | OfNode & {type: 'operation', operation: import('./composition.js').Operation}} Row
 */

// A container that holds more nodes than this starts folded.
const mostUnfolded = 50;

/** @type {Map<string, boolean>} */
const folded = new Map();
/** @type {Set<string>} The nodes that have a row for each track and operation. */
const detailed = new Set();
let search = '';

export function forgetRows() {
  folded.clear();
  detailed.clear();
}

/** @param {Node} node */
export const isFolded = node => !search && (folded.get(node.id) ?? countUnder(node.id) > mostUnfolded);

/** @param {Node} node */
export const toggleFold = node => folded.set(node.id, !isFolded(node));

/** @param {Node} node */
export const isDetailed = node => detailed.has(node.id);

/** @param {Node} node */
export function toggleDetail(node) {
  if (!detailed.delete(node.id)) detailed.add(node.id);
}

/** @param {Node} node */
export function unfoldTo(node) {
  for (const above of ancestors(node)) folded.set(above.id, false);
}

/** @param {string} text */
export function searchFor(text) {
  search = text.trim().toLowerCase();
}

/** @returns {Row[]} */
export function listRows() {
  if (!composition) return [];
  const {nodes, tempo, beats = [], sounds = []} = composition;
  if (search) return [...nodeRows(found(nodes))];
  /** @type {Row[]} */
  const heard = sounds.map(sound => ({type: 'sound', sound}));
  if (tempo) heard.unshift({type: 'beats', beats, bpm: tempo.bpm});
  return [...heard, ...nodeRows(nodes)];
}

/**
 * Returns the nodes that match the search, and those above them.
 * @param {Node[]} nodes
 */
function found(nodes) {
  const kept = new Set();
  return nodes.toReversed().filter(node => {
    const keep = kept.has(node.id) || node.id === search || node.kind === search || node.label.toLowerCase().includes(search);
    if (keep) kept.add(node.parent_id);
    return keep;
  }).reverse();
}

/**
 * @param {Node[]} nodes
 * @returns {Generator<Row>}
 */
function* nodeRows(nodes) {
  /** @type {Map<string | undefined, number>} The depth of the children of each node that shows them. */
  const depths = new Map([[undefined, 0]]);
  for (const node of nodes) {
    const depth = depths.get(node.parent_id);
    if (depth === undefined) continue;
    yield {type: 'node', node, depth};
    if (!isFolded(node)) depths.set(node.id, depth + 1);
    if (!isDetailed(node)) continue;
    for (const track of node.tracks ?? []) yield {type: 'track', node, depth, track};
    for (const operation of node.operations ?? []) yield {type: 'operation', node, depth, operation};
  }
}
