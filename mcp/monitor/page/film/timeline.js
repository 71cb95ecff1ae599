// @ts-nocheck
// Draws a timeline's captions and tracks.
import {barPicture, heights} from './bar.js';
import {$, element, onDrag, place} from '../shared/dom.js';
import {seen, select} from '../shared/engine.js';
import {boxOf, drawRowsWith, inView, scrub, showAlongRuler} from '../shared/ruler.js';
import {fetchWanted, startDrawing} from './footage.js';

let film = null;

export function showFilm(next) {
  film = next;
  showAlongRuler(film);
}

drawRowsWith(view => {
  startDrawing();
  $('rows').replaceChildren(...film ? [...(film.captions ?? []).map(cues => captionRow(cues, view)), ...(film.rows ?? []).map(row => trackRow(row, view))] : []);
  fetchWanted();
});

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

onDrag($('rows'), {...scrub, start(pointer) {
  if (!pointer.target.closest('.lane')) return false;
  select('clip_ids', pointer.target.closest('[data-clip]')?.dataset.clip, pointer);
  scrub.move(pointer);
}});
