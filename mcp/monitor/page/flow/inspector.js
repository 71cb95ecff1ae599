// The properties of the node that was last selected, as they are at the playhead. With none, those of the composition.
import {$, element, latest, pause, whenChanged} from '../shared/dom.js';
import {call, seen} from '../shared/engine.js';
import {playhead, playing, viewer} from '../shared/viewer.js';
import {composition, findNode, selectedIds} from './composition.js';
import {icon, iconOf} from './icons.js';
import {during, seconds} from './lanes.js';
import {outline} from './stage.js';

/** @typedef {import('./composition.js').Property} Property */
/** @typedef {import('./composition.js').Node} Node */
/** @typedef {import('./stage.js').Outlined & {box?: Record<string, number>, properties?: Property[]}} Inspected */

/** @type {Record<string, string>} The heading of each group of properties whose own name is not one. */
const headings = {
  Placement: 'Position', Rotating: 'Transform', Arrangement: 'Layout', Typography: 'Text', Masking: 'Mask', Lens: 'Camera',
  Visibility: 'Appearance', Filled: 'Appearance', Stroked: 'Appearance', Rounded: 'Appearance',
  Figure: 'Path', Symbol: 'Icon', Cursor: 'Pointer', Sized: 'Position',
};

export const inspect = latest(async () => {
  const asked = {node_ids: selectedIds(), at: playhead()};
  if (!composition || asked.node_ids.length === 0) {
    outline([]);
    draw({properties: composition ? summary(composition) : []});
    return;
  }
  if (!seen.connected) return;
  /** @type {{nodes?: Inspected[]}} */
  const {nodes = []} = await call('monitor_inspect', asked);
  const last = nodes.at(-1);
  const node = findNode(last?.id);
  if (last && node) showNode(node, last);
  // An outline would trail behind a picture that is playing.
  outline(playing() ? [] : nodes);
  if (playing()) await pause(120);
});

viewer.addEventListener('moved', inspect);

/** @type {(group: string, values: Record<string, string>) => Property[]} */
const lines = (group, values) => Object.entries(values).map(([name, value]) => ({name, group, value}));

/** @param {import('./composition.js').Composition} whole */
function summary({width, height, duration, nodes, theme}) {
  const always = 2; // the root and the camera
  const format = {size: `${width} × ${height}`, duration: seconds(duration), nodes: (nodes.length - always).toLocaleString()};
  return [...lines('Format', format), ...theme];
}

/** @type {(node: Node, inspected: Inspected) => void} */
function showNode(node, {shows, box, properties = []}) {
  const span = node.end > node.start ? during(node) : 'never';
  const measured = box ? lines('At the playhead', {
    corner: `${Math.round(box.x)}, ${Math.round(box.y)}`,
    size: `${Math.round(box.width)} × ${Math.round(box.height)}`,
    shows: shows ? span : `not now (${span})`,
  }) : [];
  const animations = (node.operations ?? []).map(operation => ({
    name: operation.label, group: 'Animations', value: during(operation), doc: operation.id,
  }));
  draw({node, properties: [...measured, ...properties, ...animations]});
}

const draw = whenChanged((/** @type {{node?: Node, properties: Property[]}} */ {node, properties}) => {
  $('inspected').replaceChildren(
    node ? iconOf(node) : icon('composition'),
    element('span', {className: 'words'}, node?.label ?? 'Properties'),
    element('small', {}, node?.id),
  );
  /** @type {Map<string, HTMLElement>} */
  const lists = new Map();
  for (const property of properties) {
    const heading = headings[property.group] ?? property.group;
    const list = lists.get(heading) ?? element('dl');
    list.append(...line(property));
    lists.set(heading, list);
  }
  $('properties').replaceChildren(...[...lists].flatMap(([heading, list]) => [element('h3', {}, heading), list]));
});

/** @param {Property} property */
function line(property) {
  const swatch = element('i');
  swatch.style.background = property.swatch ?? '';
  const value = element('dd', {title: property.value},
    Boolean(property.swatch) && element('span', {className: 'swatch'}, swatch),
    element('span', {className: 'value'}, property.value),
    property.keyed && icon('key'));
  value.classList.toggle('animated', Boolean(property.keyed ?? property.moved));
  value.classList.toggle('faint', property.default === true);
  return [element('dt', {title: property.doc ?? ''}, property.name), value];
}
