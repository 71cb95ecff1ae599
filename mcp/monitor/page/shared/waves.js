// The waveforms of the files in view. They are fetched one at a time, and kept while their files stay the same.
import {cutShort, latest, pause} from './dom.js';
import {call} from './engine.js';
import {redraw} from './ruler.js';

const levelsPerSecond = 100;
/** @type {Map<string, Uint8Array | null>} By their stamps. One that cannot be had is null. */
const waves = new Map();
/** @type {{asset_id: string, stamp: string} | undefined} */
let wanted;

/**
 * Returns nothing until it has arrived, when the rows are drawn again and ask for the next.
 * @param {string} asset_id
 * @param {string} stamp
 */
export function wave(asset_id, stamp) {
  if (!waves.has(stamp)) {
    wanted = {asset_id, stamp};
    fetchWanted();
  }
  return waves.get(stamp);
}

const fetchWanted = latest(async () => {
  if (!wanted || waves.has(wanted.stamp)) return;
  const {asset_id, stamp} = wanted;
  wanted = undefined;
  try {
    const file = await call('monitor_levels', {asset_id});
    waves.set(stamp, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    if (cutShort(error)) await pause(2000); // a long file is still being heard
    else waves.set(stamp, null);
  }
  redraw();
});

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Uint8Array} levels
 * @param {(x: number) => number} sourceTime The time in the file that is heard at a pixel.
 * @param {{top: number, bottom: number, width: number}} room
 */
export function drawWave(pen, levels, sourceTime, {top, bottom, width}) {
  for (let x = 0; x < width; x++) {
    const ends = [x, x + 1].map(edge => sourceTime(edge) * levelsPerSecond);
    const loudest = levels.subarray(Math.max(Math.min(...ends), 0), Math.max(...ends) + 1).reduce((a, b) => Math.max(a, b), 0);
    const half = Math.max(loudest / 255 * (bottom - top - 2) / 2, 0.5);
    pen.fillRect(x, (top + bottom) / 2 - half, 1, 2 * half);
  }
}
