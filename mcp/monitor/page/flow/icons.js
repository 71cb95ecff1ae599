/** @type {Record<string, string>} Strokes on a grid of 16, for each kind of node and a few things more. */
const drawings = {
  container: 'M5 2.5h6A2.5 2.5 0 0 1 13.5 5v6a2.5 2.5 0 0 1-2.5 2.5H5A2.5 2.5 0 0 1 2.5 11V5A2.5 2.5 0 0 1 5 2.5z',
  text: 'M3.5 5V3h9v2M8 3v10M6 13h4',
  image: 'M2.5 3h11v10h-11zM2.5 11 6 7.5l3 3 1.5-1.5 3 3M10.5 6h.01',
  path: 'M2.5 13C9 13 7 3 13.5 3',
  icon: 'm8 2 1.7 4.3L14 8l-4.3 1.7L8 14 6.3 9.7 2 8l4.3-1.7z',
  pointer: 'm3.5 2.5 9 5-4 1.5-1.5 4.5z',
  chart: 'M3.5 13V8.5M8 13V3M12.5 13V6',
  code: 'M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5',
  camera: 'M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2',
  composition: 'M5 2v12M11 2v12M2 5h12M2 11h12',
  sound: 'M2 7v2M5 4.5v7M8 2.5v11M11 5.5v5M14 7v2',
  beats: 'M6.5 2.5h3l3 11h-9zM8 10.5l5-6',
  chevron: 'm6.5 4.5 3.5 3.5-3.5 3.5',
  key: 'm8 3.5 4.5 4.5L8 12.5 3.5 8z',
  loop: 'M2.5 8V7a2.5 2.5 0 0 1 2.5-2.5h8M11 2.5l2 2-2 2M13.5 8v1a2.5 2.5 0 0 1-2.5 2.5H3M5 9.5l-2 2 2 2',
};

/** @type {(tag: string, attributes: Record<string, string>) => SVGElement} */
export function svgElement(tag, attributes) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @param {string} name */
export function icon(name) {
  const picture = svgElement('svg', {class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': 'true'});
  picture.append(svgElement('path', {d: drawings[name] ?? drawings.container}));
  return picture;
}

/** @param {import('./composition.js').Node} node */
export const iconOf = node => icon(node.id === 'root' ? 'composition' : node.kind);
