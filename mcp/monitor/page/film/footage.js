// @ts-nocheck
// The thumbnails of the clips in view. They are fetched a few at a time, and kept while their files stay the same.
import {cutShort, latest, pause} from '../shared/dom.js';
import {call} from '../shared/engine.js';
import {redraw} from '../shared/ruler.js';

const perStrip = 12, mostKept = 3000;
const thumbnails = new Map();
let wantedFrames = new Map();

// Forgets what was asked for, since the view has moved on.
export function startDrawing() {
  wantedFrames = new Map();
}

// It returns nothing until it has arrived.
export function thumbnail(asset_id, stamp, time) {
  const key = `${stamp} ${time.toFixed(3)}`;
  if (!thumbnails.has(key)) wantedFrames.set(key, {asset_id, time});
  return thumbnails.get(key);
}

export const fetchWanted = latest(async () => {
  const batch = [...wantedFrames].filter(([key]) => !thumbnails.has(key)).slice(0, perStrip);
  if (batch.length === 0) return;
  try {
    const strip = await createImageBitmap(await call('monitor_thumbnails', {frames: batch.map(([, frame]) => frame)}));
    const width = strip.width / batch.length;
    batch.forEach(([key], i) => thumbnails.set(key, [strip, i * width, 0, width, strip.height]));
  } catch (error) {
    if (cutShort(error)) await pause(2000);
    else batch.forEach(([key]) => thumbnails.set(key, null));
  }
  for (const key of [...thumbnails.keys()].slice(0, -mostKept)) thumbnails.delete(key);
  redraw();
});
