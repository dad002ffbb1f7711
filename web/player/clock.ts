// How many of the console's frames are due at each of the display's, whatever the two rates are.

/** A longer gap is a hidden tab or a stall, and is forgotten instead of being raced through. */
const LONGEST_GAP_MS = 250;
/** Of a frame. Above a half, so that jitter around a boundary does not give 0, 2, 0, 2 on a 60 Hz display. */
const MOST_DRIFT = 0.8;

export class Clock {
  private lastMs?: number;
  private owedFrames = 0;

  framesDue(nowMs: number, frameRate: number): number {
    const gapMs = nowMs - (this.lastMs ?? -Infinity);
    this.lastMs = nowMs;
    const passedFrames = gapMs > LONGEST_GAP_MS ? 1 : (gapMs * frameRate) / 1000;
    this.owedFrames += passedFrames;
    const steady = Math.round(passedFrames);
    const frames = Math.abs(this.owedFrames - steady) < MOST_DRIFT ? steady : Math.max(0, Math.round(this.owedFrames));
    this.owedFrames -= frames;
    return frames;
  }
}
