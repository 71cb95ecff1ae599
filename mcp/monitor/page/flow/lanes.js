// Draws what a row has along the ruler.
import {element, place} from '../shared/dom.js';
import {boxOf, inView, momentsInView} from '../shared/ruler.js';
import {drawWave, wave} from '../shared/waves.js';

/** @typedef {import('../shared/ruler.js').View} View */

export const rowHeight = 24;

/** @param {number} time */
export const seconds = time => `${Number(time.toFixed(2))} s`;

/** @param {import('../shared/ruler.js').Span} span */
export const during = ({start, end}) => `${Number(start.toFixed(2))} – ${seconds(end)}`;

/** @type {(row: import('./rows.js').Row, view: View) => HTMLElement[]} */
export function laneOf(row, view) {
  switch (row.type) {
    case 'beats':
      return beatMarks(row.beats, view);
    case 'sound':
      return inView([{start: row.sound.at, end: row.sound.end}], view).map(span => soundBar(row.sound, span, view));
    case 'node':
      return [
        ...spanBars(row.node, view),
        ...operationBars(row.node.operations ?? [], view),
        ...keyMarks(row.node.tracks ?? [], view),
      ];
    case 'track':
      return [...trackLines(row.track, view), ...keyMarks([row.track], view)];
    case 'operation':
      return operationBars([row.operation], view);
  }
}

/** @type {(at: number, view: View) => {left: number}} */
const placeOf = (at, view) => ({left: (at - view.start) * view.scale});

/** @type {(node: import('./composition.js').Node, view: View) => HTMLElement[]} */
function spanBars(node, view) {
  if (node.end <= node.start) return [];
  return inView([node], view).map(span => place(element('div', {className: 'span', title: during(span)}), boxOf(span, view)));
}

/** @type {(operations: import('./composition.js').Operation[], view: View) => HTMLElement[]} */
function operationBars(operations, view) {
  const leastLabelled = 40;
  // The shorter are drawn later, so that a long loop hides nothing.
  return operations
    .filter(operation => operation.end >= view.start && operation.start <= view.end)
    .sort((a, b) => (b.end - b.start) - (a.end - a.start))
    .map(operation => {
      const box = boxOf(operation, view);
      const title = `${operation.label}, ${during(operation)} (${operation.id})`;
      const label = box.width >= leastLabelled && operation.label;
      return place(element('div', {className: `operation ${operation.role ?? ''}`, title}, label), box);
    });
}

/** @type {(track: import('./composition.js').Track, view: View) => HTMLElement[]} */
function trackLines({times}, view) {
  const spans = inView([{start: times[0], end: times[times.length - 1]}], view);
  return spans.map(span => place(element('div', {className: 'between'}), boxOf(span, view)));
}

/** @type {(tracks: import('./composition.js').Track[], view: View) => HTMLElement[]} */
function keyMarks(tracks, view) {
  const keys = tracks.flatMap(({property, times}) => times.map(at => ({property, at}))).sort((a, b) => a.at - b.at);
  return momentsInView(keys, view, 5).map(({property, at}) => {
    const mark = element('div', {className: 'key', title: `${property} at ${seconds(at)}`});
    mark.dataset.at = String(at);
    return place(mark, placeOf(at, view));
  });
}

/** @type {(beats: import('./composition.js').Beat[], view: View) => HTMLElement[]} */
function beatMarks(beats, view) {
  const apart = beats.length > 1 ? (beats[1].at - beats[0].at) * view.scale : Infinity;
  const bars = momentsInView(beats.filter(beat => beat.bar), view, 36);
  const others = apart < 6 ? [] : momentsInView(beats.filter(beat => !beat.bar), view);
  return [...others, ...bars].map(({at, bar}) => {
    const mark = element('div', {className: bar ? 'beat first' : 'beat'}, bar !== undefined && String(bar));
    mark.dataset.at = String(at);
    return place(mark, placeOf(at, view));
  });
}

/** @type {(sound: import('./composition.js').Sound, span: import('../shared/ruler.js').Span, view: View) => HTMLElement} */
function soundBar(sound, span, view) {
  const box = boxOf(span, view);
  const height = rowHeight - 4;
  const picture = element('canvas', {width: Math.ceil(box.width * devicePixelRatio), height: height * devicePixelRatio});
  const levels = wave(sound.asset_id, sound.stamp);
  const pen = picture.getContext('2d');
  if (levels && pen) {
    const first = sound.in + Math.max(view.start - sound.at, 0);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = '#ffffffa6';
    drawWave(pen, levels, x => first + x / view.scale, {top: 0, bottom: height, width: box.width});
  }
  return place(element('div', {className: `bar ${sound.role}`, title: during(span)}, picture), box);
}
