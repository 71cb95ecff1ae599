// Flow's page: the composition, its tree and the properties of a node, in the shared shell.
import {$, keptCurrent, whenChanged} from '../shared/dom.js';
import {call, seen} from '../shared/engine.js';
import {showAlongRuler} from '../shared/ruler.js';
import {showInViewer, start} from '../shared/shell.js';
import {composition, selectedIds, setComposition} from './composition.js';
import {whyReadOnly} from './disk.js';
import {inspect} from './inspector.js';
import {loadProfile} from './person.js';
import {forgetRows} from './rows.js';
import {fitStage, toggleLoop} from './stage.js';
import {refreshTree, revealSelection, treeKeys} from './tree.js';

/** @param {import('./composition.js').Composition | null} next */
function show(next) {
  const another = next?.id !== composition?.id;
  setComposition(next);
  fitStage();
  showInViewer(next);
  showAlongRuler(next);
  if (another) revealSelection();
  else refreshTree();
}

const onComposition = keptCurrent(async () => {
  const id = seen.project;
  show(id ? {...await call('monitor_composition'), id, stillTool: 'monitor_still'} : null);
});

const onSelection = whenChanged((/** @type {string[]} */ ids) => {
  $('selected').textContent = ids.length > 0 ? `Selected: ${ids.join(', ')}` : 'Click a node to point the agent at it.';
  revealSelection();
  inspect();
});

start({
  statusTool: 'monitor_status',
  nothing: {node_ids: []},
  see(_, version) {
    onComposition(version);
    onSelection(selectedIds());
  },
  forget() {
    forgetRows();
    show(null);
  },
  poll: loadProfile,
  whyReadOnly,
  playheadOwner: () => composition && {},
  keys: {...treeKeys, r: toggleLoop},
});
