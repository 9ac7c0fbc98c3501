// Plays the game's clips. A browser allows no sound before the first tap or key.

/** @type {AudioBuffer[]} */
const clips = [];
/** @type {AudioContext | undefined} */
let context;
/** @type {{ clip: number, level: number, playing?: { source: AudioBufferSourceNode, gain: GainNode } }} */
const loop = { clip: 0, level: 0 };

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
export function addClip(samples, sampleRate) {
  const clip = new AudioBuffer({ length: samples.length, sampleRate });
  clip.copyToChannel(samples, 0);
  clips.push(clip);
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

export function startSoundAtFirstTap() {
  const resume = () => loopClip(loop.clip, loop.level);
  for (const kind of ["pointerup", "keydown"]) {
    // A phone also suspends the sound for a call, and so every tap is listened for.
    addEventListener(kind, () => {
      context ??= new AudioContext();
      if (context.state !== "running") context.resume().catch(console.warn);
      resume();
    });
  }
  document.addEventListener("visibilitychange", resume);
}
