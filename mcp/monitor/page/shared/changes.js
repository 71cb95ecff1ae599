// @ts-nocheck
import {$, element, toast} from './dom.js';
import {act, call, seen} from './engine.js';

const perPage = 50, empty = {entries: [], undo_depth: 0, redo_depth: 0};
export let changesWanted = perPage;
let history = empty;

// Nobody takes in a new screen in less time than this, so a press that comes sooner was meant for the one before.
const reaction = 500;
let switchedAt = -Infinity, pressedAt = -Infinity;

// A run of presses starts from the project and revision on the screen, goes on from its own answers, and ends at a refusal.
let run = {ended: true, waiting: 0};

export function travel(tool, press) {
  if (!press.repeat && performance.now() - pressedAt > reaction && (run.ended || !run.waiting)) {
    run = {project: seen.project, revision: history.revision, ended: !meant(), waiting: 0, queue: Promise.resolve()};
  }
  pressedAt = performance.now();
  const mine = run;
  if (mine.ended || press.repeat && mine.waiting) return; // so that a held key stops when it is let go
  mine.waiting++;
  mine.queue = mine.queue.then(async () => {
    const answer = !mine.ended && await act(tool, {revision: mine.revision}, {project: mine.project});
    if (!answer) mine.ended = true;
    else if (history.revision === mine.revision && seen.project === mine.project) history.revision = answer.revision;
    mine.revision = answer?.revision;
    mine.waiting--;
  });
}

// Reports whether a press can have been meant for the list that is shown.
function meant() {
  const fresh = performance.now() - switchedAt < reaction;
  if (fresh) toast({message: 'Another project has just been opened, so nothing was changed.'});
  return !fresh && seen.connected && history !== empty;
}

// Ends the presses that were meant for an engine that has gone.
export function haltChanges() {
  run.ended = true;
  draw(history);
}

// Likewise for a project.
export function forgetChanges() {
  if (history !== empty) switchedAt = performance.now();
  history = empty;
  haltChanges();
}

export async function loadChanges() {
  if (!seen.project) return;
  const next = await call('history_list', {limit: perPage});
  next.entries ??= [];
  while (next.next_offset && next.entries.length < changesWanted) {
    const more = await call('history_list', {limit: perPage, offset: next.next_offset});
    if (more.revision !== next.revision) break;
    next.entries.push(...more.entries);
    next.next_offset = more.next_offset;
  }
  draw(history = next);
}

function draw({entries, undo_depth, redo_depth, next_offset}) {
  $('depth').textContent = undo_depth ? `${undo_depth} to undo` : '';
  $('older').hidden = !next_offset;
  const counted = {undone: 0, done: 0};
  $('entries').replaceChildren(...entries.map(entry => line(entry, entry.undone ? redo_depth - counted.undone++ : ++counted.done)));
}

function line(entry, steps) {
  const {revision} = history, {project} = seen;
  const verb = entry.undone ? 'Redo' : 'Undo', when = new Date(entry.at).toLocaleTimeString([], {hour: '2-digit', minute: '2-digit'});
  const title = steps > 1 ? `${verb} this and the ${steps - 1} ${entry.undone ? 'before' : 'after'} it` : `${verb} this`;
  const onclick = () => meant() && act(`history_${verb.toLowerCase()}`, {steps, revision}, {project});
  return element('li', {className: entry.undone ? 'undone' : ''},
    element('b', {title: entry.label}, entry.label),
    element('small', {}, `${entry.who} · ${entry.tool} · ${when}`),
    element('button', {title, disabled: !seen.writable, onclick}, verb));
}

$('older').onclick = () => { changesWanted += 2 * perPage; };
