// One request, with a limit on the wait.

const TIMEOUT_MS = 6000;

/** The answer's fields, with `ok` and `status`; null without an answer. */
export async function request(url, { method = "GET", body, token, timeoutMs = TIMEOUT_MS } = {}) {
  // A header holds bytes, and fetch refuses any character beyond one.
  const headers = token ? { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}` } : {};
  // Safari 15 and Chromium 102 have no `AbortSignal.timeout`.
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), timeoutMs);
  try {
    const response = await fetch(url, { method, body, headers, signal: waiting.signal, cache: "no-store" });
    return { ...(await response.json()), ok: response.ok, status: response.status };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
