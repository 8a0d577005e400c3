// The address that other people reach the server at. In a container the server cannot know it, so its host says.

export const isLocal = (link: string) =>
  /^https?:\/\/(([^/]+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])[:/]/.test(link);

/** The page's root at what was typed, or nothing. A bare host keeps the scheme, port and path of `root`. */
export function rootAt(typed: string, root: URL): string | undefined {
  const text = typed.trim();
  const whole = text.includes("://");
  try {
    const url = new URL(whole ? text : `${root.protocol}//${text}`);
    if (!whole && !/:\d+(\/|$)/.test(text)) url.port = root.port;
    if (!whole && url.pathname === "/") url.pathname = root.pathname;
    const link = url.origin + url.pathname.replace(/\/?$/, "/");
    return /^https?:/.test(link) && !/\s/.test(text) && !isLocal(link) ? link : undefined;
  } catch {
    return undefined;
  }
}
