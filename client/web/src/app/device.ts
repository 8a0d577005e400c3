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

/** Has the browser save a file. Users' text may be in `title`, so the name keeps only its letters and digits. */
export function saveFile(title: string, extension: string, contents: Uint8Array | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents as BlobPart]));
  link.download = `${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
