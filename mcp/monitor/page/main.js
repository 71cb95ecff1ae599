// The page looks at the engine a few times a second, and reads the rest again whenever the revision has moved.
import {forgetAgent, loadAccess, loadAgent} from './agent.js';
import {drawOutlines, forgetCanvas, loadCanvas} from './canvas.js';
import {changesWanted, forgetChanges, haltChanges, loadChanges, travel} from './changes.js';
import {$, complain, element, keptCurrent, latest, note, whenChanged} from './dom.js';
import {abandonCalls, act, call, news, point, pointed, quickCallTimeout, seen} from './engine.js';
import {rateOf} from './time.js';
import {redraw, showFilm, zoomBy} from './timeline.js';
import {follow, load, moves, playhead, setSpeed, shuttle, step, toggle, viewer} from './viewer.js';

// The page shows the selection's timeline. The active one is the agent's, and its edits would land elsewhere if that changed.
let active = '', wanted = '', shown = '';
// Shared counts the person's moves of the playhead that the engine has been told of.
let shared = 0;
// Visits counts the times that an engine has been found, after each of which all is read again.
let visits = 0;

const look = latest(async () => {
  const pointedBefore = await pointed();
  const now = await call('observe', {}, {within: quickCallTimeout}).catch(error => ({failure: error.message}));
  if (now.failure) return void disconnect(now.failure);
  const overtaken = await pointed() !== pointedBefore && now.project?.path === seen.project;
  if (overtaken) now.selection = seen.selection;
  if (!seen.connected) visits++;
  const project = now.project?.path ?? '', switched = project !== seen.project;
  Object.assign(seen, {connected: true, project, writable: now.writable, selection: now.selection ?? {clip_ids: [], playhead: 0}});
  if (switched) forgetProject();
  active = now.timeline?.id ?? '';
  wanted = seen.selection.timeline_id ?? active;
  document.title = $('project').textContent = now.project?.name ?? 'Cask Studio';
  const state = [visits, now.engine.pid, project, now.revision];
  onFilm([state, active, wanted]);
  onCanvas(state);
  onHistory([state, now.writable, changesWanted]);
  onSelection([seen.selection.clip_ids, seen.selection.card_ids ?? []]);
  if (moves !== shared) share();
  else if (shown === wanted) follow(seen.selection.playhead);
  showBanner(await bannerFor(now));
  loadAgent();
});

// The last film stays to be looked at, but nothing can be pressed and nothing looks live.
function disconnect(cause) {
  showBanner({text: `Not connected: ${cause}.`});
  if (seen.connected) abandonCalls();
  seen.connected = seen.writable = false;
  $('timelines').disabled = true;
  haltChanges();
  forgetAgent();
}

function forgetProject() {
  abandonCalls();
  forgetChanges();
  forgetCanvas();
  show(null);
}

// Tells the engine where the person has put the playhead.
const share = latest(async () => {
  const told = moves;
  if (!seen.connected || told === shared) return;
  if (shown && shown === wanted) await point({timeline_id: shown, playhead: +playhead().toFixed(6)});
  shared = told;
});

async function bannerFor(now) {
  if (!now.project) return {text: 'No project is open. It will show here as soon as an agent opens or creates one.'};
  if (now.writable) return {text: ''};
  const lease = await call('lease_status', {}, {within: quickCallTimeout});
  return lease.machine && !lease.read_only_disk
    ? {text: `Read-only: ${lease.machine} (pid ${lease.pid}) has been editing this project since ${new Date(lease.since).toLocaleString()}.`, takeable: true}
    : {text: `Read-only: ${now.writes_refused}.`};
}

const showBanner = whenChanged(({text, takeable}) => {
  note($('banner-text'), text);
  $('banner').hidden = !text;
  $('take').hidden = !takeable;
});

const onFilm = keptCurrent(async () => show(seen.project ? await call('monitor_film', {timeline_id: wanted}) : null));

function show(film) {
  const another = film?.id !== shown;
  shown = film?.id ?? '';
  load(film);
  if (another) {
    shared = moves;
    follow(seen.selection.playhead);
  }
  showFilm(film);
  drawTimelines([film?.timelines.map(({id, name}) => [id, name]) ?? [], active]);
  $('timelines').value = shown;
  $('timelines').disabled = false;
  $('format').textContent = film ? `${film.width} × ${film.height} · ${+rateOf(film).toFixed(3)} fps` : '';
}

const drawTimelines = whenChanged(([all]) => {
  $('timelines').hidden = all.length === 0;
  $('timelines').replaceChildren(...all.map(([id, name]) =>
    element('option', {value: id}, id === active && all.length > 1 ? `${name} (active)` : name)));
});

const onCanvas = keptCurrent(loadCanvas), onHistory = keptCurrent(loadChanges);
const onSelection = whenChanged(lists => {
  $('selected').textContent = lists.flat().length ? `Selected: ${lists.flat().join(', ')}` : 'Click a clip or a card to point the agent at it.';
  redraw();
  drawOutlines();
});

viewer.addEventListener('settled', share);

function showPane(name) {
  for (const pane of ['viewer', 'canvas']) {
    $(pane).hidden = pane !== name;
    $(`show-${pane}`).ariaPressed = pane === name;
  }
}

const keys = {
  ' ': toggle, j: () => shuttle(-1), k: () => setSpeed(0), l: () => shuttle(1),
  arrowleft: press => step(press.shiftKey ? -10 : -1), arrowright: press => step(press.shiftKey ? 10 : 1),
  home: () => step(-Infinity), end: () => step(Infinity), '=': () => zoomBy(2), '+': () => zoomBy(2), '-': () => zoomBy(0.5),
};
const commands = {z: press => travel(press.shiftKey ? 'history_redo' : 'history_undo', press)};

addEventListener('keydown', press => {
  const action = (press.ctrlKey || press.metaKey ? commands : keys)[press.key.toLowerCase()];
  if (!action || press.altKey || press.target.matches('select')) return;
  if (press.key === ' ' && press.target.matches('button, input')) return; // which someone has come to with Tab
  press.preventDefault();
  action(press);
});
// A button that was clicked must not keep the space bar, which would undo again rather than play.
addEventListener('click', click => click.detail && !click.target.matches('select') && document.activeElement.blur());

$('show-viewer').onclick = () => showPane('viewer');
$('show-canvas').onclick = () => showPane('canvas');
$('take').onclick = () => act('lease_take');
$('timelines').onchange = ({target}) => {
  const timeline_id = target.value;
  target.value = shown; // it changes when the film has
  target.blur();
  setSpeed(0);
  wanted = timeline_id; // or the playhead, as it is shared, would bring the selection back
  point({timeline_id, clip_ids: [], playhead: 0}).catch(complain);
};

function poll() {
  look();
  loadAccess();
}
news.addEventListener('acted', poll);
setInterval(poll, 250);
poll();
