// Numbers and times as text. Times are in UTC, as in the logs and the reports.

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const number = (value) => value.toLocaleString("en");
export const compact = (value) => COMPACT.format(value);
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const dollars = (cost) => `$${cost.toFixed(cost < 1 ? 4 : 2)}`;
export const duration = (seconds) =>
  seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${compact(seconds)} s`;
export const moment = (time) =>
  time ? `${new Date(time).toISOString().slice(0, 19).replace("T", " ")}Z` : "no time";
export const lines = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
