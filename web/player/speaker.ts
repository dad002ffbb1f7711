// Plays each frame's sound to start on the very sample where the last one ends. Frames follow the display's clock and
// the sound card follows its own, so the console is asked for a few more or fewer samples to keep the queue level.
import { SAMPLE_RATE } from "./console";

const SHORTEST_QUEUE = 0.07 * SAMPLE_RATE;
const LONGEST_QUEUE = 0.2 * SAMPLE_RATE;
/** Half a percent is a twelfth of a semitone, and goes unheard. */
const MOST_STRETCH = 0.005;

export class Speaker {
  isMuted = false;
  private context?: AudioContext;
  /** All in samples. The wanted queue grows on a machine that lets it run dry. */
  private queueEnd = 0;
  private wantedQueue = SHORTEST_QUEUE;
  private averageQueue = SHORTEST_QUEUE;

  /** Browsers allow sound only after the player has pressed something, so call it from such an event. */
  wake(): void {
    this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.context.state !== "running") void this.context.resume();
  }

  /** Returns the factor for Console.stretchSound. */
  play(samples: Int16Array): number {
    const context = this.context;
    if (context?.state !== "running" || this.isMuted || !samples.length) return 1;
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    if (this.queueEnd <= now) this.restart(now);
    const queued = this.queueEnd - now;
    if (queued > 2 * LONGEST_QUEUE) return 1 - MOST_STRETCH;

    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    const channel = buffer.getChannelData(0);
    for (let at = 0; at < samples.length; at++) channel[at] = samples[at] / 32768;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.queueEnd / SAMPLE_RATE);
    this.queueEnd += samples.length;

    this.averageQueue += (queued - this.averageQueue) / 16;
    const shortfall = (2 * (this.wantedQueue - this.averageQueue)) / this.wantedQueue;
    return 1 + MOST_STRETCH * Math.max(-1, Math.min(shortfall, 1));
  }

  private restart(now: number): void {
    const ranDry = this.queueEnd > 0 && now - this.queueEnd < SHORTEST_QUEUE;
    if (ranDry) this.wantedQueue = Math.min(Math.round(this.wantedQueue * 1.25), LONGEST_QUEUE);
    this.averageQueue = this.wantedQueue;
    this.queueEnd = now + Math.round(this.wantedQueue);
  }
}
