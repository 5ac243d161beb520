// Calling a player who may not be looking: two notes, and a vibration where there is one.

/** @type {?AudioContext} */
let audio = null;

// A browser lets a page make sounds only after a touch, and takes that back when the screen is locked.
addEventListener("pointerup", () => audio?.state === "running" || (audio ??= new AudioContext()).resume(), true);

export function call() {
  if (!audio) return;
  navigator.vibrate?.([120, 80, 120]);
  if (audio.state !== "running") return;
  for (const [hertz, delay] of [[587, 0], [880, 0.14]]) {
    const [note, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    note.type = "triangle";
    note.frequency.value = hertz;
    volume.gain.setValueAtTime(0.3, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.5);
  }
}
