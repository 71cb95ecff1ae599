// @ts-nocheck
/** @type {(id: string) => HTMLElement} */
export const $ = id => document.getElementById(id);

/**
 * Strings become text nodes, so nothing that a user wrote is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string | false | null | undefined)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** @type {<E extends HTMLElement>(node: E, box: Record<string, number>) => E} */
export function place(node, box) {
  for (const [side, pixels] of Object.entries(box)) node.style[side] = `${pixels}px`;
  return node;
}

export function note(node, text) {
  node.hidden = !text;
  node.textContent = text;
}

export const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

export const pause = milliseconds => new Promise(done => setTimeout(done, milliseconds));

export const event = (target, name) => new Promise(done => target.addEventListener(name, done, {once: true}));

// Shows a picture once it is decoded, so that the old one never gives way to a blank.
export async function showPicture(image, blob) {
  const next = Object.assign(new Image(), {src: URL.createObjectURL(blob)});
  await next.decode();
  URL.revokeObjectURL(image.src);
  image.src = next.src;
}

// Returns a function that runs some work one at a time. Asked while it is busy, it runs once more afterwards.
export function latest(work) {
  let busy = false, again = false;
  return async () => {
    again = true;
    if (busy) return;
    busy = true;
    while (again) {
      again = false;
      await work().catch(complain);
    }
    busy = false;
  };
}

// Returns a function that reads again until a read has succeeded for the value that it is given.
export function keptCurrent(read) {
  let wanted, current;
  const catchUp = latest(async () => {
    const reading = wanted;
    if (reading !== current) await read();
    current = reading;
  });
  return value => {
    wanted = JSON.stringify(value);
    catchUp();
  };
}

// Returns a function that draws a value only when it has changed, so that a button stays under the pointer.
/** @type {<Value>(draw: (value: Value) => void) => (value: Value) => void} */
export function whenChanged(draw) {
  let drawn;
  return value => {
    const text = JSON.stringify(value);
    if (text !== drawn) draw(value);
    drawn = text;
  };
}

// Follows a drag. It is told each place, and at the end whether the pointer moved.
/**
 * @param {HTMLElement} node
 * @param {{start?: (first: PointerEvent) => boolean | void, move: (next: PointerEvent, first: PointerEvent) => void,
 *   end?: (last: PointerEvent, moved: boolean) => void}} steps
 */
export function onDrag(node, {start, move, end}) {
  node.addEventListener('pointerdown', first => {
    if (first.button !== 0 || first.target.closest('button') || start?.(first) === false) return;
    const over = new AbortController(), options = {signal: over.signal};
    let moved = false;
    addEventListener('pointermove', next => {
      moved ||= Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY) > 3;
      if (moved) move(next, first);
    }, options);
    addEventListener('pointercancel', () => over.abort(), options);
    addEventListener('pointerup', last => { over.abort(); end?.(last, moved); }, options);
  });
}

let toastTimer;

// The banner speaks for a missing engine or project, and a read that an edit overtook is made again anyway.
const passing = ['engine_unavailable', 'no_project', 'project_switched', 'cancelled', 'not_found', 'out_of_range', 'nothing_to_do'];

// Reports whether a call failed through no fault of its own, and so is worth making again.
export const cutShort = error => ['engine_unavailable', 'project_switched', 'cancelled', 'timeout'].includes(error.code);

export function complain(error) {
  if (error.name !== 'AbortError' && !passing.includes(error.code)) toast(error);
}

export function toast({message}, kind = 'failed') {
  note($('toast'), message);
  $('toast').className = kind;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => note($('toast'), ''), 8000);
}
