// Plays cues with the Web Audio API's oscillators, so there is nothing to download.
import type { Cue } from "./cues";

type Note = [wave: OscillatorType, startMs: number, lengthMs: number, fromHz: number, toHz?: number];

const run = (wave: OscillatorType, apartMs: number, lengthMs: number, ...pitches: number[]) =>
  pitches.map((hz, index): Note => [wave, index * apartMs, lengthMs, hz]);

const NOTES: Record<Cue, Note[]> = {
  eat: [
    ["sine", 0, 110, 420, 760],
    ["sine", 55, 170, 880, 990],
  ],
  gem: run("sine", 55, 320, 1047, 1319, 1568, 2093),
  poison: [
    ["sawtooth", 0, 220, 290, 220],
    ["sawtooth", 140, 360, 208, 120],
  ],
  flute: run("triangle", 110, 260, 784, 988, 1175),
  warning: run("triangle", 170, 340, 587, 622, 740, 784),
  charm: [...run("triangle", 150, 340, 880, 784, 740, 622, 587), ["sine", 0, 1000, 147]],
  shed: [["sawtooth", 0, 300, 900, 2400]],
  death: [
    ["sawtooth", 0, 560, 240, 50],
    ["sine", 0, 320, 130, 45],
  ],
  win: [...run("sine", 110, 300, 523, 659, 784), ["sine", 330, 850, 1047], ["triangle", 330, 750, 659]],
  go: run("triangle", 70, 240, 587, 880),
};

let audio: AudioContext | undefined;

/** Browsers allow sound only after a key or a touch, so call this from one. */
export function unlockSound(): void {
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export function playCue(cue: Cue, volume: number): void {
  if (audio?.state !== "running") return;
  for (const [type, startMs, lengthMs, fromHz, toHz = fromHz] of NOTES[cue]) {
    const start = audio.currentTime + startMs / 1000;
    const end = start + lengthMs / 1000;
    const oscillator = new OscillatorNode(audio, { type });
    oscillator.frequency.setValueAtTime(fromHz, start).linearRampToValueAtTime(toHz, end);
    const envelope = new GainNode(audio, { gain: 0 });
    // Without this short attack, a note starts with a click.
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume * (type === "sawtooth" ? 0.12 : 0.25), start + 0.005)
      .exponentialRampToValueAtTime(0.001, end);
    oscillator.connect(envelope).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
