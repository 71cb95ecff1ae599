// @ts-nocheck
export function rateOf(film) {
  const [frames, seconds = 1] = film.fps.split('/').map(Number);
  return frames / seconds;
}

export function timecode(film, frame) {
  const perSecond = Math.round(rateOf(film));
  let label = (film.first_label ?? 0) + frame;
  if (film.drop_frame) { // labels are skipped at the start of each minute but every tenth
    const skipped = perSecond / 15, perMinute = 60 * perSecond - skipped, perTen = 10 * perMinute + skipped;
    label += skipped * (9 * Math.floor(label / perTen) + Math.floor(Math.max(label % perTen - skipped, 0) / perMinute));
  }
  const seconds = Math.floor(label / perSecond);
  return [seconds / 3600, seconds / 60 % 60, seconds % 60].map(twoDigits).join(':') + (film.drop_frame ? ';' : ':') + twoDigits(label % perSecond);
}

const twoDigits = number => String(Math.floor(number)).padStart(2, '0');

// Writes seconds as a ruler does: 0:05, 1:30.5 or 1:02:00.
export function clock(seconds) {
  const whole = Math.floor(seconds + 1e-6), tenths = Math.round((seconds - whole) * 10), hours = Math.floor(whole / 3600);
  const minutes = hours ? `${hours}:${twoDigits(whole / 60 % 60)}` : Math.floor(whole / 60);
  return `${minutes}:${twoDigits(whole % 60)}${tenths ? `.${tenths}` : ''}`;
}
