// What a browser may grant or refuse. Play goes on either way, so refusals are ignored.
let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;

/** Browsers offer this only over HTTPS, and end it when the page is hidden. */
export function keepScreenAwake(wanted: boolean): void {
  if (wanted && "wakeLock" in navigator) {
    wakeLock ??= navigator.wakeLock.request("screen").catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

export function toggleFullScreen(): void {
  if (!document.fullscreenEnabled) return;
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    () => {},
  );
}
