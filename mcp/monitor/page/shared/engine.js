// @ts-nocheck
import {complain, toast} from './dom.js';

// What the page last saw. All that it shows is of this project, and a call about any other is refused.
// Nothing has each of the app's lists in a selection, empty.
export const seen = {connected: false, project: '', writable: false, selection: {playhead: 0}, nothing: {}};

// An engine that takes more milliseconds than this over a quick call is frozen.
export const quickCallTimeout = 3000;

let calls = new AbortController(), clock = '';

// Gives up the calls that are on their way, since their project or their engine has gone.
export function abandonCalls() {
  calls.abort(refusal('cancelled', 'the project or the engine went away'));
  calls = new AbortController();
}

const refusal = (code, message) => Object.assign(new Error(message), {code});

// Calls a tool, and returns its JSON or its file.
/**
 * @param {string} tool
 * @param {object} [args]
 * @param {{signal?: AbortSignal, within?: number, project?: string}} [options]
 */
export async function call(tool, args = {}, {signal, within, project = seen.project} = {}) {
  signal = AbortSignal.any([calls.signal, signal, within && AbortSignal.timeout(within)].filter(Boolean));
  const headers = {'Cask-Project': encodeURIComponent(project), 'Cask-Clock': clock};
  let response, answer;
  try {
    response = await fetch(`call/${tool}`, {method: 'POST', headers, body: JSON.stringify(args), signal});
    answer = await (response.headers.get('Content-Type') === 'application/json' ? response.json() : response.blob());
  } catch {
    if (signal.reason?.name === 'TimeoutError') throw refusal('engine_unavailable', 'the engine is not answering');
    throw signal.reason ?? closed();
  }
  if (response.status === 401) throw closed();
  clock = response.headers.get('Cask-Clock') ?? clock;
  if (!response.ok) throw refusal(answer.code, answer.message);
  return answer;
}

const closed = () => refusal('engine_unavailable', `${document.body.dataset.program} watch has stopped; run it again for a new page`);

export const news = new EventTarget();

// The engine words these for agents.
const plainly = {
  project_switched: 'Another project has been opened, so nothing was changed.',
  stale_revision: 'The project has just changed, so nothing was undone or redone.',
};

// Does what the person asked, and looks again at once.
export async function act(tool, args, options) {
  const answer = await call(tool, args, options).catch(error => {
    if (error.code !== 'cancelled') toast({message: plainly[error.code] ?? error.message});
  });
  news.dispatchEvent(new Event('acted'));
  return answer;
}

let pointing = Promise.resolve(0);

// Changes the selection. Changes are made in order, and one that is a function is worked out from those before it.
export function point(change) {
  const {project} = seen, before = pointing;
  const made = before.then(async () => {
    if (!seen.connected || project !== seen.project) return;
    seen.selection = await call('selection_set', typeof change === 'function' ? change() : change, {within: quickCallTimeout});
  });
  pointing = made.catch(() => {}).then(async () => await before + 1);
  return made;
}

// Waits for those changes, and counts them.
export const pointed = () => pointing;

// A click selects one thing alone, and with Shift, Ctrl or Cmd adds it or takes it away.
export async function select(field, id, click) {
  const adding = click.shiftKey || click.ctrlKey || click.metaKey;
  await point(() => {
    const were = adding && seen.selection[field] || [];
    const now = were.includes(id) ? were.filter(other => other !== id) : [...were, id].filter(Boolean);
    return {...adding ? {} : seen.nothing, [field]: now};
  }).catch(complain);
  news.dispatchEvent(new Event('acted'));
}
