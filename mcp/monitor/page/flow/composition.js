// The composition as it was last read, and the nodes that are selected in it.
import {seen} from '../shared/engine.js';

/** @typedef {import('../shared/ruler.js').Span} Span */
/** @typedef {{property: string, times: number[]}} Track */
/** @typedef {Span & {id: string, label: string, role?: string}} Operation */
/** @typedef {{at: number, bar?: number}} Beat */

/**
 * @typedef {object} Node
 * @property {string} id
 * @property {string} kind
 * @property {string} label
 * @property {string} [parent_id]
 * @property {number} start
 * @property {number} end
 * @property {boolean} [hidden]
 * @property {Track[]} [tracks]
 * @property {Operation[]} [operations]
 */

/**
 * @typedef {object} Sound
 * @property {string} asset_id
 * @property {string} stamp
 * @property {string} name
 * @property {string} role
 * @property {number} at
 * @property {number} end
 * @property {number} in
 * @property {boolean} [muted]
 */

/**
 * @typedef {object} Property
 * @property {string} name
 * @property {string} group
 * @property {string} value
 * @property {string} [doc]
 * @property {string} [swatch]
 * @property {boolean} [keyed]
 * @property {boolean} [moved]
 * @property {boolean} [default]
 */

/**
 * @typedef {object} Contents
 * @property {Node[]} nodes Each comes before its children.
 * @property {Property[]} theme
 * @property {import('../shared/ruler.js').Marker[]} [markers]
 * @property {{bpm: number}} [tempo]
 * @property {Beat[]} [beats]
 * @property {Sound[]} [sounds]
 */

/** @typedef {import('../shared/shell.js').Film & Contents} Composition */

/** @type {Composition | null} */
export let composition = null;
/** @type {Map<string, Node>} */
let nodes = new Map();
/** @type {Map<string, number>} */
let descendants = new Map();

/** @param {Composition | null} next */
export function setComposition(next) {
  composition = next;
  nodes = new Map(next?.nodes.map(node => [node.id, node]));
  descendants = new Map();
  for (const node of next?.nodes.toReversed() ?? []) {
    if (node.parent_id) descendants.set(node.parent_id, countUnder(node.parent_id) + countUnder(node.id) + 1);
  }
}

/** @param {string} [id] */
export const findNode = (id = '') => nodes.get(id);

/** @param {string} id */
export const countUnder = id => descendants.get(id) ?? 0;

/**
 * Yields the nodes above one, from its parent outwards.
 * @param {Node} node
 */
export function* ancestors(node) {
  for (let above = findNode(node.parent_id); above; above = findNode(above.parent_id)) yield above;
}

export const selectedIds = () => /** @type {{playhead: number, node_ids: string[]}} */ (seen.selection).node_ids;

export const lastSelected = () => findNode(selectedIds().at(-1));
