// Plays what game/web/sound.cpp gives it. Samples are left and right by turns.
import { filesIn, plainPath } from "../../../../engine/web/media/files.js";

const sampleRate = 44100;
/** Music is made in pieces, so far ahead that a slow frame leaves no gap. In seconds. */
const piece = 0.05;
const ahead = 0.4;
/** A larger file cannot be a sound of the few seconds allowed, and a small Ogg file may hold hours. */
const largestFile = { OggS: 1 << 20, RIFF: 1 << 24 };

/** @param {Int16Array} samples */
function bufferOf(samples) {
  const buffer = new AudioBuffer({ length: samples.length / 2, numberOfChannels: 2, sampleRate });
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let index = 0; index < channel.length; index++) channel[index] = samples[2 * index + side] / 32768;
  }
  return buffer;
}

export class Sound {
  #module;
  /** @type {AudioContext | undefined} */
  #context;
  /** By where their samples lie. @type {Map<number, AudioBuffer>} */
  #buffers = new Map();
  /** @type {Set<{group: number, source: AudioBufferSourceNode, gain: GainNode}>} */
  #voices = new Set();
  /** @type {Map<string, {stamp: string, samples: Int16Array}>} */
  #files = new Map();
  #musicUntil = 0;

  /** @param {import("./wasm.js").Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** A browser allows sound only once the player has touched the page. */
  wake() {
    this.#context ??= new AudioContext({ sampleRate });
    this.#context.resume().catch(() => {});
  }

  sleep() {
    this.#context?.suspend().catch(() => {});
  }

  keepMusicGoing() {
    const context = this.#context;
    if (context?.state !== "running") return;
    const count = 2 * Math.round(piece * sampleRate);
    if (this.#musicUntil < context.currentTime) this.#musicUntil = context.currentTime + piece;
    for (; this.#musicUntil < context.currentTime + ahead; this.#musicUntil += piece) {
      const first = this.#module._music(count) / 2;
      const buffer = bufferOf(this.#module.HEAP16.subarray(first, first + count));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(Math.round(this.#musicUntil * sampleRate) / sampleRate);
    }
  }

  /**
   * @param {Int16Array} samples
   * @param {number} group
   * @param {number} most Voices in that group.
   * @param {number} left
   * @param {number} right
   */
  play(samples, group, most, left, right) {
    const context = this.#context;
    if (context?.state !== "running") return false;
    if ([...this.#voices].filter((voice) => voice.group === group).length >= most) return false;
    const buffer = this.#buffers.get(samples.byteOffset) ?? bufferOf(samples);
    this.#buffers.set(samples.byteOffset, buffer);
    const source = new AudioBufferSourceNode(context, { buffer });
    const gain = new GainNode(context, { gain: (left + right) / 2 });
    const panner = new StereoPannerNode(context, { pan: (right - left) / (left + right) / 2 });
    source.connect(gain).connect(panner).connect(context.destination);
    const voice = { group, source, gain };
    this.#voices.add(voice);
    source.onended = () => this.#voices.delete(voice);
    source.start();
    return true;
  }

  /**
   * @param {number} group
   * @param {number} seconds
   */
  fadeOut(group, seconds) {
    for (const { source, gain } of [...this.#voices].filter((voice) => voice.group === group)) {
      gain.gain.setTargetAtTime(0, source.context.currentTime, seconds / 4);
      source.stop(source.context.currentTime + seconds);
    }
  }

  forgetSamples() {
    this.#buffers.clear();
  }

  /**
   * Decodes the sounds in and below a folder that are new or have changed.
   * @param {string} folder
   */
  async decode(folder) {
    for (const [path, stamp] of filesIn(this.#module.FS, folder)) {
      if (this.#files.get(path)?.stamp === stamp) continue;
      const bytes = this.#module.FS.readFile(path);
      const kind = /** @type {keyof typeof largestFile} */ (String.fromCharCode(...bytes.subarray(0, 4)));
      const decoded =
        bytes.length <= largestFile[kind] &&
        (await new OfflineAudioContext(2, 1, sampleRate).decodeAudioData(bytes.buffer).catch(() => undefined));
      const sides = [0, 1].map((side) => (decoded ? decoded.getChannelData(side % decoded.numberOfChannels) : []));
      const samples = new Int16Array(2 * sides[0].length).map(
        (_, index) => 32767 * Math.max(-1, Math.min(1, sides[index & 1][index >> 1])),
      );
      this.#files.set(path, { stamp, samples });
    }
  }

  /**
   * Empty if it could not be decoded.
   * @param {string} path
   */
  samplesOf(path) {
    return this.#files.get(plainPath(path))?.samples ?? new Int16Array();
  }
}
