// Only what is in view is drawn, so a film of any length scrolls alike.
import {barPicture, heights} from './bar.js';
import {$, clamp, element, onDrag, place} from './dom.js';
import {seen, select} from './engine.js';
import {fetchWanted, footage, startDrawing} from './footage.js';
import {clock} from './time.js';
import {playhead, playing, seek, settle, viewer} from './viewer.js';

const closest = 1200; // pixels to the second
let film = null, start = 0, zoom = null, due = false; // with no zoom, the whole film fits

const width = () => $('ruler').clientWidth;
const length = () => Math.max(film?.duration ?? 0, 1) * 1.02;
const scale = () => zoom ?? width() / length();
const x = time => (time - start) * scale();
const timeAt = pointer => start + (pointer.clientX - $('ruler').getBoundingClientRect().left) / scale();
const spare = () => Math.max(length() - width() / scale(), 0);

export function showFilm(next) {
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
  Object.assign($('scroll'), {disabled: zoom === null, value: start / (spare() || 1)});
  startDrawing();
  const view = {start, scale: scale(), end: start + width() / scale()};
  $('ruler').replaceChildren(...film ? [...ticks(view), ...inView(film.markers.map(marker => ({...marker, start: marker.at, end: marker.at})), view).map(flag)] : []);
  $('rows').replaceChildren(...film ? [...(film.captions ?? []).map(cues => captionRow(cues, view)), ...(film.rows ?? []).map(row => trackRow(row, view))] : []);
  fetchWanted();
  placePlayhead();
}

// Of things so small that they share a pixel or two, the first stands for the rest.
function inView(things, view) {
  let drawnTo = -Infinity;
  return things.filter(thing => {
    const shown = thing.end >= view.start && thing.start <= view.end && thing.end > drawnTo;
    if (shown) drawnTo = Math.max(thing.end, thing.start + 2 / view.scale);
    return shown;
  });
}

function* ticks(view) {
  const step = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].find(seconds => seconds * view.scale >= 70) ?? 7200;
  for (let n = Math.floor(view.start / step); n * step < view.end; n++) {
    yield place(element('span', {className: 'tick'}, clock(n * step)), {left: (n * step - view.start) * view.scale});
  }
}

const flag = marker => place(element('span', {className: `marker label ${marker.kind}`, title: marker.note ?? marker.name}, marker.name), {left: x(marker.at)});

function boxOf(span, view) {
  const from = Math.max(span.start, view.start), to = Math.min(span.end, view.end);
  return {left: (from - view.start) * view.scale, width: Math.max((to - from) * view.scale, 2)};
}

function row(kind, name, height, bars) {
  const lane = place(element('div', {className: 'lane'}, ...bars), {height});
  return element('div', {className: `row ${kind}`}, element('div', {className: 'name'}, ...name), lane);
}

function captionRow(cues, view) {
  const bar = cue => place(element('div', {className: 'bar', title: cue.text}, element('span', {className: 'label'}, cue.text)), boxOf(cue, view));
  return row('captions', ['Captions'], 22, inView(cues, view).map(bar));
}

function trackRow(track, view) {
  const filmstrip = track.kind === 'video' && track.clips.some(clip => clip.asset_id), heard = track.clips.some(clip => clip.heard);
  const height = heights.label + (filmstrip ? heights.strip : 8) + (heard ? heights.wave : 0) + 2;
  const states = [track.enabled === false && 'off', track.muted && 'muted', track.locked && 'locked'].filter(Boolean).join(', ');
  const clips = inView(track.clips, view);
  const crossings = clips.filter(clip => clip.transition).map(clip => place(element('div', {className: 'crossing'}), boxOf(clip.transition, view)));
  const bars = clips.map(clip => clipBar(clip, track, view, {height: height - 2, filmstrip: filmstrip && Boolean(clip.asset_id)}));
  return row(track.kind, [track.name, states && element('small', {}, states)], height, [...bars, ...crossings]);
}

function clipBar(clip, track, view, shape) {
  const box = boxOf(clip, view), bar = place(element('div', {className: 'bar', title: `${clip.id}  ${clip.name}`}), box);
  bar.dataset.clip = clip.id;
  const classes = {
    graphic: !clip.asset_id && !clip.nested_timeline_id, nested: clip.nested_timeline_id, selected: seen.selection.clip_ids.includes(clip.id),
    off: clip.enabled === false || track.enabled === false || clip.hidden && !clip.heard,
  };
  bar.classList.add(...Object.keys(classes).filter(name => classes[name]));
  if (box.width >= 12) {
    const picture = barPicture(clip, film.stamps[clip.asset_id], {...shape, start: Math.max(clip.start, view.start), width: box.width, scale: view.scale});
    bar.append(picture, element('span', {className: 'label'}, clip.name));
  }
  return bar;
}

function placePlayhead() {
  const at = x(playhead());
  $('playhead').hidden = !film?.frames || at < 0 || at > width();
  place($('playhead'), {left: $('ruler').offsetLeft + at});
}

export function zoomBy(times, about = playhead()) {
  const at = clamp(x(about), 0, width()), next = Math.min(scale() * times, closest);
  zoom = next > width() / length() ? next : null;
  start = about - at / scale();
  redraw();
}

function scrollTo(time) {
  start = time;
  redraw();
}

viewer.addEventListener('moved', () => {
  const outside = x(playhead()) < 0 || x(playhead()) > width();
  if (outside && playing()) scrollTo(playhead() - 0.1 * width() / scale());
  placePlayhead();
});
footage.addEventListener('arrived', redraw);
new ResizeObserver(redraw).observe($('ruler'));

const scrub = {move: pointer => seek(timeAt(pointer)), end: settle};
onDrag($('ruler'), {...scrub, start: scrub.move});
onDrag($('rows'), {...scrub, start(pointer) {
  if (!pointer.target.closest('.lane')) return false;
  select('clip_ids', pointer.target.closest('[data-clip]')?.dataset.clip, pointer);
  scrub.move(pointer);
}});
$('timeline').addEventListener('wheel', wheel => {
  const across = wheel.shiftKey ? wheel.deltaX + wheel.deltaY : wheel.deltaX;
  if (wheel.ctrlKey || wheel.metaKey) zoomBy(2 ** (-wheel.deltaY / 200), timeAt(wheel));
  else if (across) scrollTo(start + across / scale());
  else return;
  wheel.preventDefault();
}, {passive: false});
$('scroll').oninput = () => scrollTo($('scroll').value * spare());
$('zoom-in').onclick = () => zoomBy(2);
$('zoom-out').onclick = () => zoomBy(0.5);
$('zoom-fit').onclick = () => zoomBy(0);
