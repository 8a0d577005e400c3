const WINDOW_MS = 1000;
const MIN_FRAMES = 48;
// A longer gap is a hidden page or a stall, not slow drawing.
const MAX_STEP_MS = 500;

/** Notices when a device cannot draw at the display's rate. */
export class FrameRate {
  /** Once true it stays so, since drawing less then restores the rate. */
  struggling = false;
  private elapsedMs = 0;
  private frames = 0;
  private slowWindows = 0;

  count(stepMs: number): void {
    if (stepMs > MAX_STEP_MS) return;
    this.frames++;
    this.elapsedMs += stepMs;
    if (this.elapsedMs < WINDOW_MS) return;
    this.slowWindows = (this.frames * WINDOW_MS) / this.elapsedMs < MIN_FRAMES ? this.slowWindows + 1 : 0;
    this.struggling ||= this.slowWindows >= 2;
    this.elapsedMs = this.frames = 0;
  }
}
