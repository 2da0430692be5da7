// Requests to the server. A failure is an Error whose message is fit to show.

export const API = "dashboard/api";
export const caseUrl = (id) => `${API}/cases/${encodeURIComponent(id)}`;

export async function request(url, { method = "GET", body, signal } = {}) {
  const headers = method === "GET" ? {} : { "Content-Type": "application/json" };
  // An address with a user and password in it cannot be fetched, and the page's own may have one.
  const address = new URL(url, location.origin + location.pathname);
  const options = { method, headers, signal, body: body && JSON.stringify(body) };
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const reason = answer?.detail ?? answer?.error ?? `The server answered ${response.status}.`;
  throw Object.assign(new Error(reason), { status: response.status });
}

export const post = (url, body = {}) => request(url, { method: "POST", body });

export function showTrouble(error) {
  document.getElementById("trouble").textContent = error?.message ?? "";
}

/**
 * Keep a view current until `signal` aborts. `show` runs only when the answer has changed, and
 * `seconds` says how long to wait after each answer. Returns a function that asks again at once.
 */
export function watch({ url, show, seconds, signal, missing }) {
  let timer, shown, latest;
  async function refresh() {
    clearTimeout(timer);
    const mine = (latest = Symbol());
    const current = () => mine === latest && !signal.aborted;
    let wait = 5;
    try {
      const address = url();
      const answer = await request(address, { signal });
      if (!current()) return;
      showTrouble(null);
      const version = address + JSON.stringify(answer);
      if (version !== shown) show(answer);
      shown = version;
      wait = seconds(answer);
    } catch (error) {
      if (!current()) return;
      if (error.status === 404 && missing) return missing(error);
      showTrouble(error);
      if (error.constructor !== Error) reportError(error);
    }
    timer = setTimeout(() => document.hidden || refresh(), wait * 1000);
  }
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  refresh();
  return refresh;
}
