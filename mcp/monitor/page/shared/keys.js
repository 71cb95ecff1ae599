import {travel} from './changes.js';
import {zoomBy} from './ruler.js';
import {setSpeed, shuttle, step, toggle} from './viewer.js';

/** @typedef {Record<string, (press: KeyboardEvent) => void>} Keys What each key does, by its name in lower case. */

/** @type {Keys} */
const playingKeys = {
  ' ': toggle,
  j: () => shuttle(-1),
  k: () => setSpeed(0),
  l: () => shuttle(1),
  arrowleft: press => step(press.shiftKey ? -10 : -1),
  arrowright: press => step(press.shiftKey ? 10 : 1),
  home: () => step(-Infinity),
  end: () => step(Infinity),
  '=': () => zoomBy(2),
  '+': () => zoomBy(2),
  '-': () => zoomBy(0.5),
};

/** @type {Keys} */
const commands = {z: press => travel(press.shiftKey ? 'history_redo' : 'history_undo', press)};

// These take all the keys that are pressed in them.
const fields = 'select, [type=text], [type=search]';

/** @type {(event: Event, selector: string) => boolean} */
const isIn = (event, selector) => event.target instanceof Element && event.target.matches(selector);

/** @param {Keys} [own] The app's own keys. */
export function listenForKeys(own) {
  const keys = {...playingKeys, ...own};
  addEventListener('keydown', press => {
    if (press.altKey || isIn(press, fields)) return;
    const action = (press.ctrlKey || press.metaKey ? commands : keys)[press.key.toLowerCase()];
    const pressesButton = [' ', 'Enter'].includes(press.key) && isIn(press, 'button, input'); // which someone has come to with Tab
    if (!action || pressesButton) return;
    press.preventDefault();
    action(press);
  });
  // A button that was clicked must not keep the space bar, which would undo again rather than play.
  addEventListener('click', click => {
    if (click.detail && !isIn(click, fields) && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
