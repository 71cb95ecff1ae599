// @ts-nocheck
// The viewer plays reels, and when it stands still shows the frame at full quality.
import {$, clamp, complain, latest, note, pause, showPicture} from './dom.js';
import {call, seen} from './engine.js';
import {Reels} from './reels.js';
import {rateOf, timecode} from './time.js';

const video = $('video'), still = $('still');
let film = null, reels = null, frame = 0;
// Speed is 0 when paused, and negative backwards. Backwards, exact is the frame with its fraction.
let speed = 0, exact = 0, lastTick = 0;
// Asked counts the times that another picture became the right one.
let asked = 0;

// Moves counts the times that the person, or playing, has moved the playhead.
export let moves = 0;

export const viewer = new EventTarget();
export const playhead = () => film ? frame / rateOf(film) : 0;
export const playing = () => speed !== 0;

const lastFrame = () => Math.max(film.frames - 1, 0);
const middleOf = number => (number + 0.5) / rateOf(film);

export function load(next) {
  const same = next?.id === film?.id, at = same ? playhead() : 0;
  if (!same) {
    speed = 0;
    still.hidden = true;
    asked++;
  }
  reels?.close();
  film = next;
  reels = film?.frames ? new Reels(video, film) : null;
  note($('screen-note'), film && !reels ? 'Nothing is on the timeline yet.' : '');
  if (!reels) {
    speed = frame = 0;
    video.pause();
    still.hidden = video.hidden = true;
    return tell();
  }
  video.hidden = false;
  goTo(at);
}

const frameAt = seconds => clamp(Math.round(seconds * rateOf(film)), 0, lastFrame());

// Follow moves the playhead to where the selection has it, and seek to where the person wants it.
export function follow(seconds) {
  if (reels && speed === 0 && frameAt(seconds) !== frame) goTo(seconds);
}

export function seek(seconds) {
  moves++;
  if (reels) goTo(seconds);
}

function goTo(seconds) {
  exact = frame = frameAt(seconds);
  video.currentTime = middleOf(frame);
  setSpeed(speed);
}

export function step(frames) {
  if (!reels) return;
  speed = 0;
  seek((frame + frames) / rateOf(film));
  settle();
}

export function setSpeed(to) {
  if (!reels) return;
  const was = speed;
  if (to > 0 && was === 0 && frame === lastFrame()) video.currentTime = middleOf(frame = 0);
  if (to !== 0 && was === 0) reels.failure = null;
  [speed, exact, lastTick] = [to, frame, performance.now()];
  asked++;
  if (speed > 0) {
    video.playbackRate = speed;
    video.play().catch(complain);
  } else {
    video.pause();
  }
  if (speed === 0) {
    if (was !== 0) video.currentTime = middleOf(frame);
    if (reels.has(frame)) still.hidden = true;
    note($('screen-note'), '');
    showStill();
    if (was !== 0) settle();
  }
  tell();
}

// L and J each start their way, and then double the speed.
export const shuttle = way => setSpeed(Math.sign(speed) === way ? clamp(2 * speed, -8, 8) : way);
export const toggle = () => setSpeed(speed ? 0 : 1);

// Settle says that the person has left the playhead here.
export const settle = () => viewer.dispatchEvent(new Event('settled'));

const showStill = latest(async () => {
  const mine = asked;
  if (reels?.has(frame)) await pause(150); // the reel shows it meanwhile, and a scrub may well go on
  if (speed !== 0 || !reels || mine !== asked && reels.has(frame)) return;
  const room = $('screen').getBoundingClientRect(), before = asked, {id, naming, stillTool} = film;
  const width = clamp(Math.round(devicePixelRatio * Math.min(room.width, room.height * film.width / film.height)), 320, Math.min(film.width, 2000));
  try {
    await showPicture(still, await call(stillTool, {...naming, at: playhead(), width: Math.max(width, 64)}));
  } catch (error) {
    if (before === asked && seen.connected && error.code !== 'cancelled') note($('screen-note'), error.message);
    return;
  }
  if (speed !== 0 || !reels || film.id !== id) return;
  still.hidden = before !== asked && reels.has(frame);
  if (before === asked) reels.want(frame, 0); // so that playing starts at once
});

function tick(now) {
  requestAnimationFrame(tick);
  if (speed === 0) return;
  reels.want(frame, speed > 0 ? 1 + speed : -1);
  if (speed > 0 && video.readyState > 0) {
    frame = clamp(Math.floor(video.currentTime * rateOf(film)), 0, lastFrame());
  } else if (speed < 0 && reels.has(frame)) {
    exact += speed * rateOf(film) * Math.max(now - lastTick, 0) / 1000;
    frame = Math.max(Math.round(exact), 0);
    if (!video.seeking && reels.has(frame)) video.currentTime = middleOf(frame);
  }
  lastTick = now;
  moves++;
  const waiting = !reels.has(frame) || speed > 0 && !video.ended && video.readyState < video.HAVE_FUTURE_DATA, {failure} = reels;
  still.hidden ||= !waiting;
  note($('screen-note'), waiting ? 'Rendering…' : '');
  if (speed > 0 && video.ended) frame = lastFrame();
  if (speed > 0 ? video.ended : frame === 0) setSpeed(0);
  if (waiting && failure) {
    setSpeed(0);
    complain(failure);
  }
  tell();
}

function tell() {
  $('timecode').textContent = film ? timecode(film, frame) : '';
  const pace = speed === 0 || speed === 1 ? '' : `${speed}×  ·  `;
  $('position').textContent = reels ? `${pace}${playhead().toFixed(2)} of ${film.duration.toFixed(2)} s` : '';
  $('play').classList.toggle('playing', speed !== 0);
  viewer.dispatchEvent(new Event('moved'));
}

$('play').onclick = toggle;
$('step-back').onclick = () => step(-1);
$('step-on').onclick = () => step(1);
$('to-start').onclick = () => step(-Infinity);
$('to-end').onclick = () => step(Infinity);
requestAnimationFrame(tick);
