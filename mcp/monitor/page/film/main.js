// @ts-nocheck
// Film's page: a timeline or the canvas, in the shared shell.
import {$, complain, element, keptCurrent, whenChanged} from '../shared/dom.js';
import {act, call, point, quickCallTimeout, seen} from '../shared/engine.js';
import {redraw} from '../shared/ruler.js';
import {showInViewer, start} from '../shared/shell.js';
import {setSpeed, toggle} from '../shared/viewer.js';
import {drawOutlines, forgetCanvas, loadCanvas} from './canvas.js';
import {showFilm} from './timeline.js';

// The page shows the selection's timeline. The active one is the agent's, and its edits would land elsewhere if that changed.
let active = '', wanted = '', shown = '';

function see(now, version) {
  active = now.timeline?.id ?? '';
  wanted = seen.selection.timeline_id ?? active;
  onFilm([version, active, wanted]);
  onCanvas(version);
  onSelection([seen.selection.clip_ids, seen.selection.card_ids ?? []]);
}

function forget() {
  forgetCanvas();
  show(null);
}

async function whyReadOnly(now) {
  const lease = await call('lease_status', {}, {within: quickCallTimeout});
  return lease.machine && !lease.read_only_disk
    ? {text: `Read-only: ${lease.machine} (pid ${lease.pid}) has been editing this project since ${new Date(lease.since).toLocaleString()}.`, remedies: ['take']}
    : {text: `Read-only: ${now.writes_refused}.`};
}

const onFilm = keptCurrent(async () => show(seen.project ? await call('monitor_film', {timeline_id: wanted}) : null));

function show(film) {
  shown = film?.id ?? '';
  showInViewer(film && {...film, stillTool: 'timeline_render_frame', naming: {timeline_id: film.id}});
  showFilm(film);
  drawTimelines([film?.timelines.map(({id, name}) => [id, name]) ?? [], active]);
  $('timelines').value = shown;
  $('timelines').disabled = false;
}

const drawTimelines = whenChanged(([all]) => {
  $('timelines').hidden = all.length === 0;
  $('timelines').replaceChildren(...all.map(([id, name]) =>
    element('option', {value: id}, id === active && all.length > 1 ? `${name} (active)` : name)));
});

const onCanvas = keptCurrent(loadCanvas);
const onSelection = whenChanged(lists => {
  $('selected').textContent = lists.flat().length ? `Selected: ${lists.flat().join(', ')}` : 'Click a clip or a card to point the agent at it.';
  redraw();
  drawOutlines();
});

function showPane(name) {
  for (const pane of ['viewer', 'canvas']) {
    $(pane).hidden = pane !== name;
    $(`show-${pane}`).ariaPressed = pane === name;
  }
}

$('screen').onclick = toggle;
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

start({
  statusTool: 'observe', nothing: {clip_ids: [], card_ids: []}, see, forget, whyReadOnly,
  halt: () => { $('timelines').disabled = true; },
  playheadOwner: () => shown && shown === wanted ? {timeline_id: shown} : null,
});
