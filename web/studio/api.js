// Asking the server. crates/studio/src/routes says what there is to ask.

import { download as save } from "#dom";

/** In milliseconds. A save that has had no answer by then is sent again. */
const PATIENCE = 30_000;

/** The server has said no. Any other error means that it could not be reached. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} text
   */
  constructor(status, text) {
    super(text);
    this.status = status;
  }
}

/** @type {Record<string, string>} */
const headers = {};

/**
 * Sends this person's ID with each request, so that the server refuses this page if somebody else signs in.
 * @param {string} id
 */
export function askAs(id) {
  headers["X-Person"] = id;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [value] A file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function send(method, path, value, signal) {
  const body = value instanceof Blob || value === undefined ? value : JSON.stringify(value);
  const response = await fetch(path, { method, body, headers, signal });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response;
}

/** @type {(path: string, signal?: AbortSignal) => Promise<any>} */
export async function get(path, signal) {
  return (await send("GET", path, undefined, signal)).json();
}

/** @type {(method: string, path: string, value?: unknown) => Promise<any>} */
export async function ask(method, path, value) {
  const isSave = method === "PUT" && !(value instanceof Blob);
  return (await send(method, path, value, isSave ? AbortSignal.timeout(PATIENCE) : undefined)).json();
}

/** @type {(method: string, path: string, name: string) => Promise<void>} */
export async function download(method, path, name) {
  save(await (await send(method, path)).blob(), name);
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Refusal ? error.message : "The server cannot be reached.";
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
