// @ts-nocheck
import {$, element, latest, whenChanged} from './dom.js';
import {act, call, quickCallTimeout, seen} from './engine.js';

const dollars = new Intl.NumberFormat('en-US', {style: 'currency', currency: 'USD'}).format;
const jobLines = new Map();

// The switch shows the setting as it was last read, and neither side if it cannot be read. It needs no engine.
export const loadAccess = latest(async () => {
  const {on} = await call('access_get', {}, {within: quickCallTimeout}).catch(error => {
    if (error.code === 'cancelled') throw error;
    return {};
  });
  Object.assign($('access'), {checked: on === true, indeterminate: on === undefined, disabled: on === undefined});
});

export const loadAgent = latest(async () => {
  const [activity, {jobs}, balance] = await Promise.all([
    call('meta_activity'), call('job_list', {limit: 50}), call('generation_balance').catch(error => ({error})),
  ]);
  if (!seen.connected) return;
  const names = activity.clients.filter(client => !client.person).map(client => client.name);
  drawClients(names, $('access').checked || $('access').disabled ? 'No agent is attached.' : 'Agents are shut out.');
  drawBalance({...balance, error: balance.error?.message});
  drawJobs(jobs.filter((job, i) => i < 2 || !ended(job)));
  drawCalls(activity.calls);
});

// Takes away all that only the engine can vouch for.
export function forgetAgent() {
  drawClients([], 'Clients and jobs are unknown until an engine answers.');
  drawBalance({error: ''});
  drawJobs([]);
  drawCalls([]);
}

function drawClients(names, otherwise) {
  $('clients').className = names.length ? 'attached' : 'faint';
  $('clients').textContent = names.join(', ') || otherwise;
}

const drawBalance = whenChanged(({error, budget, available, held}) => {
  const detail = error ?? (budget ? `of ${dollars(budget)}${held ? `, with ${dollars(held)} held` : ''}` : 'with no budget set');
  $('balance').replaceChildren(error === undefined ? `Balance ${dollars(available)} ` : '', element('span', {className: 'faint'}, detail));
});

const ended = job => job.state !== 'queued' && job.state !== 'running';

// A job keeps its line while it runs, so that Cancel stays under the pointer.
function drawJobs(jobs) {
  for (const [id, line] of jobLines) {
    if (!jobs.some(job => job.job_id === id)) {
      line.remove();
      jobLines.delete(id);
    }
  }
  for (const job of jobs.toReversed()) {
    if (!jobLines.has(job.job_id)) {
      const cancel = element('button', {onclick: () => act('job_cancel', {job_id: job.job_id})}, 'Cancel');
      jobLines.set(job.job_id, element('li', {}, element('b', {title: job.label}, job.label), element('small'), cancel, element('progress')));
      $('jobs').prepend(jobLines.get(job.job_id));
    }
    const line = jobLines.get(job.job_id), [, detail, cancel, progress] = line.children;
    line.className = job.state;
    detail.textContent = job.error?.message ?? [job.stage ?? job.state, job.seconds_left && `${Math.ceil(job.seconds_left)} s left`].filter(Boolean).join(' · ');
    cancel.hidden = progress.hidden = ended(job);
    progress.value = job.progress;
  }
}

const drawCalls = whenChanged(calls => $('calls').replaceChildren(...calls.map(({tool, client, outcome, milliseconds}) =>
  element('li', {title: client, className: {ok: '', running: 'running'}[outcome] ?? 'failed'},
    element('span', {}, tool), element('small', {}, outcome === 'ok' ? `${milliseconds} ms` : outcome)))));

$('access').onclick = click => {
  click.preventDefault(); // it moves when the setting has
  act('access_set', {on: $('access').checked}, {within: quickCallTimeout});
};
