// The notice that the project has changed on disk, and the person's choice.
import {$, toast} from '../shared/dom.js';
import {act} from '../shared/engine.js';

const both = 'Editing is paused until you choose, and the other version stays as a checkpoint.';

/** @type {Record<string, import('../shared/shell.js').Banner>} */
const notices = {
  edited: {text: `This project has changed on disk, where it has later edits. ${both}`, remedies: ['reload', 'keep']},
  replaced: {text: `This project has changed on disk, where another version has replaced it. ${both}`, remedies: ['reload', 'keep']},
  missing: {
    text: 'This project’s file is gone from the disk. Editing is paused until it comes back, or you keep this version there.',
    remedies: ['keep'],
  },
  unreadable: {
    text: 'This project’s file cannot be read. Editing is paused until it is mended. Keeping this version sets that file aside.',
    remedies: ['keep'],
  },
};

/** @param {import('../shared/shell.js').Status} now */
export function whyReadOnly(now) {
  return notices[now.changed_on_disk ?? ''] ?? {text: `Read-only: ${now.writes_refused}.`};
}

/** @type {(tool: string, done: string) => Promise<void>} */
async function choose(tool, done) {
  /** @type {{changed_on_disk?: string, checkpoint?: {id: string, name: string}, set_aside?: string} | undefined} */
  const choice = await act(tool);
  if (!choice?.changed_on_disk) return;
  const {checkpoint, set_aside} = choice;
  const said = [
    done,
    checkpoint && `The other version is ${checkpoint.id}, “${checkpoint.name}”.`,
    set_aside && `The file that could not be read is now ${set_aside}.`,
  ];
  toast({message: said.filter(Boolean).join(' ')}, 'done');
}

$('reload').onclick = () => choose('project_reload', 'Reloaded from disk.');
$('keep').onclick = () => choose('project_keep', 'Kept this version.');
