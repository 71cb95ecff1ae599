// @ts-nocheck
// Draws what is inside a clip's bar: its filmstrip, its waveform and its fades.
import {element} from '../shared/dom.js';
import {drawWave, wave} from '../shared/waves.js';
import {thumbnail} from './footage.js';

export const heights = {label: 16, strip: 40, wave: 22};

// The part shown starts at a time, and has so many pixels to the second.
export function barPicture(clip, stamp, {start, width, height, scale, filmstrip}) {
  const picture = element('canvas', {width: Math.ceil(width * devicePixelRatio), height: height * devicePixelRatio});
  const pen = picture.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  const x = time => (time - start) * scale;
  if (filmstrip) drawStrip(pen, clip, stamp, x, width, scale);
  const levels = clip.heard && wave(clip.asset_id, stamp), top = heights.label + (filmstrip ? heights.strip : 0);
  pen.fillStyle = '#ffffffa6';
  if (levels) drawWave(pen, levels, at => sourceTime(clip, start + at / scale), {top, bottom: height, width});
  const fade = side => Math.max(clip.picture_fades?.[side] ?? 0, clip.sound_fades?.[side] ?? 0);
  pen.fillStyle = '#0007';
  for (const [edge, inner] of [[clip.start, clip.start + fade('fade_in')], [clip.end, clip.end - fade('fade_out')]]) {
    pen.fill(new Path2D(`M${x(edge)} ${heights.label}H${x(inner)}L${x(edge)} ${height}Z`));
  }
  return picture;
}

// A filmstrip needs no easing, so a ramp is taken to run straight between its keys and the clip's ends.
function playedOnRamp(clip, time) {
  const length = clip.end - clip.start, origin = clip.reverse ? clip.out : clip.in;
  const inside = clip.speed_keys.filter(key => key.time > 0 && key.time < length);
  const points = [[0, 0], ...inside.map(key => [key.time, Math.abs(key.source - origin)]), [length, clip.out - clip.in]];
  const i = Math.max(points.slice(0, -1).findLastIndex(([at]) => at <= time), 0);
  const [[start, from], [end, to]] = points.slice(i);
  return from + (to - from) * (time - start) / (end - start);
}

function sourceTime(clip, time) {
  const played = clip.speed_keys ? playedOnRamp(clip, time - clip.start) : (time - clip.start) * (clip.speed ?? 1), {repeats} = clip;
  const source = clip.frozen_at ?? (clip.reverse ? clip.out - played : clip.in + played);
  return repeats ? repeats.start + (source - repeats.start) % (repeats.end - repeats.start) : source;
}

// Frames are taken at steps that are powers of two, so that a zoom can use most of those that it has.
function drawStrip(pen, clip, stamp, x, width, scale) {
  const tile = heights.strip * 16 / 9, step = 2 ** Math.floor(Math.log2(tile / scale)), origin = x(clip.start);
  for (let left = origin + Math.floor(Math.max(-origin, 0) / tile) * tile; left < width; left += tile) {
    const into = Math.floor((left - origin) / scale / step) * step;
    const frame = thumbnail(clip.asset_id, stamp, sourceTime(clip, clip.start + into));
    if (frame) pen.drawImage(...frame, left, heights.label, tile, heights.strip);
  }
}
