// The page looks at the engine a few times a second, and has its app read the rest again whenever the project has changed.
import {forgetAgent, loadAccess, loadAgent} from './agent.js';
import {changesWanted, forgetChanges, haltChanges, loadChanges} from './changes.js';
import {$, keptCurrent, latest, note, whenChanged} from './dom.js';
import {abandonCalls, call, news, point, pointed, quickCallTimeout, seen} from './engine.js';
import {listenForKeys} from './keys.js';
import {rateOf} from './time.js';
import {follow, load, moves, playhead, viewer} from './viewer.js';

/**
 * @typedef {object} Status What an app's status tool answers.
 * @property {{pid: number}} engine
 * @property {{name: string, path: string, brief?: string}} [project]
 * @property {number} [revision]
 * @property {string} [stamp]
 * @property {boolean} writable
 * @property {string} [writes_refused]
 * @property {string} [changed_on_disk]
 * @property {{playhead: number}} [selection]
 */

/** @typedef {{text: string, remedies?: string[]}} Banner Its remedies are the ids of the buttons to show. */

/**
 * @typedef {object} App
 * @property {string} statusTool
 * @property {Record<string, string[]>} nothing Each list of a selection, empty.
 * @property {(now: Status, version: unknown) => void} see Is told each status. The version changes when all must be read again.
 * @property {() => void} forget Takes away a project that is no longer open.
 * @property {() => void} [halt] Disables what needs an engine.
 * @property {() => void} [poll] Reads what needs none.
 * @property {(now: Status) => Banner | Promise<Banner>} whyReadOnly
 * @property {() => object | null} playheadOwner Names the film in the viewer, or is null while that is not the selection's.
 * @property {import('./keys.js').Keys} [keys]
 */

/**
 * @typedef {object} Film What the viewer plays.
 * @property {string} id
 * @property {number} width
 * @property {number} height
 * @property {string} fps
 * @property {number} frames
 * @property {number} duration
 * @property {number} reel_frames
 * @property {string} stillTool
 * @property {object} [naming] The arguments that name it to that tool, and to monitor_reel.
 */

const title = document.title;
/** @type {App} */
let app;
let filmId = '';
// Shared counts the person's moves of the playhead that the engine has been told of.
let shared = 0;
// Visits counts the times that an engine has been found, after each of which all is read again.
let visits = 0;

/** @param {App} own */
export function start(own) {
  app = own;
  Object.assign(seen, {nothing: app.nothing, selection: noSelection()});
  listenForKeys(app.keys);
  viewer.addEventListener('settled', share);
  news.addEventListener('acted', poll);
  setInterval(poll, 250);
  poll();
}

/** @param {Film | null} film */
export function showInViewer(film) {
  const another = film?.id !== filmId;
  filmId = film?.id ?? '';
  load(film);
  if (another) {
    shared = moves;
    follow(seen.selection.playhead);
  }
  $('format').textContent = film ? `${film.width} × ${film.height} · ${Number(rateOf(film).toFixed(3))} fps` : '';
}

const noSelection = () => ({...app.nothing, playhead: 0});

function poll() {
  look();
  loadAccess();
  app.poll?.();
}

const look = latest(async () => {
  const pointedBefore = await pointed();
  /** @type {Status | Error} */
  const now = await call(app.statusTool, {}, {within: quickCallTimeout}).catch(error => error);
  if (now instanceof Error) {
    disconnect(now.message);
    return;
  }
  const overtaken = await pointed() !== pointedBefore && now.project?.path === seen.project;
  if (overtaken) now.selection = seen.selection;
  see(now);
  if (moves !== shared) share();
  else if (app.playheadOwner()) follow(seen.selection.playhead);
  showBanner(await bannerFor(now));
  loadAgent();
});

/** @param {Status} now */
function see(now) {
  if (!seen.connected) visits++;
  const project = now.project?.path ?? '';
  const switched = project !== seen.project;
  Object.assign(seen, {connected: true, project, writable: now.writable, selection: now.selection ?? noSelection()});
  if (switched) {
    abandonCalls();
    forgetChanges();
    app.forget();
  }
  document.title = now.project?.name ?? title;
  $('project').textContent = now.project?.name ?? title;
  const version = [visits, now.engine.pid, project, now.revision, now.stamp];
  app.see(now, version);
  onHistory([version, now.writable, changesWanted]);
}

const onHistory = keptCurrent(loadChanges);

/**
 * The last film stays to be looked at, but nothing can be pressed and nothing looks live.
 * @param {string} cause
 */
function disconnect(cause) {
  showBanner({text: `Not connected: ${cause}.`});
  if (seen.connected) abandonCalls();
  Object.assign(seen, {connected: false, writable: false});
  app.halt?.();
  haltChanges();
  forgetAgent();
}

// Tells the engine where the person has put the playhead.
const share = latest(async () => {
  const told = moves;
  if (!seen.connected || told === shared) return;
  const owner = app.playheadOwner();
  if (owner) await point({...owner, playhead: Number(playhead().toFixed(6))});
  shared = told;
});

/** @param {Status} now */
function bannerFor(now) {
  if (!now.project) return {text: 'No project is open. It will show here as soon as an agent opens or creates one.'};
  return now.writable ? {text: ''} : app.whyReadOnly(now);
}

const showBanner = whenChanged((/** @type {Banner} */ {text, remedies = []}) => {
  note($('banner-text'), text);
  $('banner').hidden = !text;
  if (text && $('toast').classList.contains('done')) note($('toast'), ''); // that news is out of date
  for (const button of $('banner').querySelectorAll('button')) button.hidden = !remedies.includes(button.id);
});
