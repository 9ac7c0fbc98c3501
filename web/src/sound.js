// Plays the game's clips. A browser allows no sound before the first tap or key.

import { newWorker } from "./jobs.js";
/** @type {AudioBuffer[]} */
const clips = [];
/** @type {AudioContext | undefined} */
let context;
/** @type {{ clip: number, level: number, playing?: { source: AudioBufferSourceNode, gain: GainNode } }} */
const loop = { clip: 0, level: 0 };

/**
 * Has a worker make the clips, in their order.
 * @param {number} count
 * @param {number} sampleRate
 */
export async function makeClips(count, sampleRate) {
  const worker = await newWorker();
  worker.onmessage = (/** @type {MessageEvent<Float32Array<ArrayBuffer>>} */ { data: samples }) => {
    const clip = new AudioBuffer({ length: samples.length, sampleRate });
    clip.copyToChannel(samples, 0);
    if (clips.push(clip) < count) return;
    // A module's memory never shrinks, and the music has taken a lot of it.
    worker.terminate();
    resumeLoop();
  };
  for (let clip = 0; clip < count; clip++) worker.postMessage({ clip });
}

/**
 * @param {number} clip
 * @param {number} level
 * @param {number} speed
 */
export function playClip(clip, level, speed) {
  if (!context || !clips[clip]) return undefined;
  const source = new AudioBufferSourceNode(context, { buffer: clips[clip], playbackRate: speed });
  const gain = new GainNode(context, { gain: level });
  source.connect(gain).connect(context.destination);
  source.start();
  return { source, gain };
}

/**
 * Plays a clip over and over, for as long as the tab is in sight.
 * @param {number} clip
 * @param {number} level At 0 it stops.
 */
export function loopClip(clip, level) {
  Object.assign(loop, { clip, level });
  if (level === 0 || document.hidden) {
    loop.playing?.source.stop();
    loop.playing = undefined;
    return;
  }
  loop.playing ??= playClip(clip, level, 1);
  if (loop.playing) {
    loop.playing.source.loop = true;
    loop.playing.gain.gain.value = level;
  }
}

function resumeLoop() {
  loopClip(loop.clip, loop.level);
}

export function startSoundAtFirstTap() {
  for (const kind of ["pointerup", "keydown"]) {
    // A phone also suspends the sound for a call, and so every tap is listened for.
    addEventListener(kind, () => {
      context ??= new AudioContext();
      if (context.state !== "running") context.resume().catch(console.warn);
      resumeLoop();
    });
  }
  document.addEventListener("visibilitychange", resumeLoop);
}
