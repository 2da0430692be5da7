// The guide's conversations, which are threads of the server's `guide` graph.

import { post, request } from "./api.js";

const GRAPH = "guide";
const LISTED = 50;

/** The latest ones, or with `about` those on one case. */
export function conversations(about) {
  return post("threads/search", { metadata: { graph_id: GRAPH, about }, limit: LISTED });
}

export const read = async (thread) => (await request(`threads/${thread}/state`)).values;
export const forget = (thread) => request(`threads/${thread}`, { method: "DELETE" });

export async function tell(thread, content, opening = {}) {
  const input = { messages: content ? [{ role: "user", content }] : [], ...opening };
  const answer = await post(`threads/${thread}/runs/wait`, { assistant_id: GRAPH, input });
  if (answer?.__error__) throw new Error(answer.__error__.message);
}

/** Start one, and leave nothing behind if its first turn is refused. */
export async function begin(about, content, logs) {
  const { thread_id: thread } = await post("threads", { metadata: { graph_id: GRAPH, about } });
  try {
    await tell(thread, content, { case: about, logs });
  } catch (error) {
    await forget(thread);
    throw error;
  }
  return thread;
}
