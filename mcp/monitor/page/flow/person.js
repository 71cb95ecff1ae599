// Signing in and out. That is a setting, so it needs no engine.
import {$, latest} from '../shared/dom.js';
import {act, call, quickCallTimeout} from '../shared/engine.js';

const name = /** @type {HTMLInputElement} */ ($('person-name'));

// It shows neither side if the setting cannot be read.
export const loadProfile = latest(async () => {
  /** @type {{signed_in?: boolean, name?: string}} */
  const profile = await call('profile_get', {}, {within: quickCallTimeout}).catch(error => {
    if (error.code === 'cancelled') throw error;
    return {};
  });
  $('sign-in').hidden = profile.signed_in !== false;
  $('signed-in').hidden = profile.signed_in !== true;
  $('person').textContent = `Signed in as ${profile.name ?? ''}`;
});

$('sign-in').onsubmit = async submit => {
  submit.preventDefault();
  if (await act('sign_in', {name: name.value}, {within: quickCallTimeout})) name.blur();
};
$('sign-out').onclick = () => act('sign_out', {}, {within: quickCallTimeout});
