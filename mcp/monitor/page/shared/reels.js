// @ts-nocheck
import {event, latest} from './dom.js';
import {call} from './engine.js';
import {rateOf} from './time.js';

// How many reels stay loaded on each side of the one that is playing.
const kept = 8;

// Reels feeds a video element with one revision of a film, a few seconds at a time, as they are wanted.
export class Reels {
  #film; #seconds; #last; #buffer; #address;
  #source = new MediaSource();
  #stop = new AbortController();
  #loaded = new Set();
  #wanted = [];
  failure = null;

  constructor(video, film) {
    this.#film = film;
    this.#seconds = film.reel_frames / rateOf(film);
    this.#last = this.#numberOf(film.frames - 1);
    video.src = this.#address = URL.createObjectURL(this.#source);
    this.#buffer = event(this.#source, 'sourceopen').then(() => {
      if (this.#stop.signal.aborted) return null; // a later revision has taken the video meanwhile
      this.#source.duration = film.duration;
      return this.#source.addSourceBuffer('video/mp4; codecs="avc1.640028,flac"');
    });
  }

  #numberOf(frame) { return Math.floor(frame / this.#film.reel_frames); }

  has(frame) { return this.#loaded.has(this.#numberOf(frame)); }

  // Loads the reel that has a frame, and then so many after it, or before it if that is negative.
  want(frame, ahead) {
    this.#wanted = Array.from({length: Math.abs(ahead) + 1}, (_, i) => this.#numberOf(frame) + i * Math.sign(ahead));
    if (!this.failure) this.#load();
  }

  #load = latest(async () => {
    const number = this.#wanted.find(n => n >= 0 && n <= this.#last && !this.#loaded.has(n));
    if (number === undefined || this.failure) return;
    try {
      const file = await call('monitor_reel', {...this.#film.naming, number}, {signal: this.#stop.signal});
      await this.#append(await this.#buffer, number, await file.arrayBuffer());
      this.#load();
    } catch (error) {
      this.failure = error;
    }
  });

  async #append(buffer, number, bytes) {
    for (const other of this.#loaded) {
      if (Math.abs(other - number) <= kept || this.#wanted.includes(other)) continue;
      this.#loaded.delete(other);
      buffer.remove(Math.max(other * this.#seconds - 0.002, 0), (other + 1) * this.#seconds - 0.002);
      await event(buffer, 'updateend');
    }
    buffer.timestampOffset = number * this.#seconds;
    buffer.appendBuffer(bytes);
    await event(buffer, 'updateend');
    this.#loaded.add(number);
    if (this.#loaded.has(this.#last)) this.#source.endOfStream(); // or the last frames would wait for more
  }

  close() {
    this.#stop.abort();
    URL.revokeObjectURL(this.#address);
  }
}
