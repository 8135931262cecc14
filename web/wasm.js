// The host's side of crates/engine/src/system/page_host.rs, for the page and for its workers.

export const QUESTION = { request: 0, asset: 1, text: 2 };
export const NEWS = { message: 0, picture: 1, call: 2, outOfMemory: 3, result: 4, savedFile: 5, exported: 6 };

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {string} text */
export function toBytes(text) {
  return encoder.encode(text);
}

/** @param {Uint8Array} bytes */
export function toText(bytes) {
  return decoder.decode(bytes);
}

/**
 * The bytes that `ask` and `tell` are given last only until they return.
 * @param {WebAssembly.Module} module
 * @param {(question: number, bytes: Uint8Array) => Uint8Array | undefined} ask
 * @param {(news: number, bytes: Uint8Array) => void} tell
 */
export async function instantiate(module, ask, tell) {
  /** @type {Uint8Array | undefined} */
  let answer;
  /** @type {(start: number, length?: number) => Uint8Array} */
  const bytesAt = (start, length) => new Uint8Array(memory.buffer, start >>> 0, length);
  const sketchcade = {
    /** @type {(question: number, start: number, length: number) => number} */
    ask(question, start, length) {
      answer = ask(question, bytesAt(start, length));
      return answer ? answer.length : -1;
    },
    /** @type {(start: number) => void} */
    take: (start) => bytesAt(start).set(answer ?? []),
    /** @type {(news: number, start: number, length: number) => void} */
    tell: (news, start, length) => tell(news, bytesAt(start, length)),
    now: () => performance.now(),
  };
  const { exports } = await WebAssembly.instantiate(module, { sketchcade });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  return /** @type {Record<string, (...numbers: number[]) => void>} */ (exports);
}

/**
 * As crates/engine/src/system/plain_picture.rs reads it.
 * @param {ImageData} image
 * @param {number} [room] Bytes to leave free before it.
 */
export function toPlainPicture({ width, height, data }, room = 0) {
  const bytes = new Uint8Array(room + 12 + data.length);
  bytes.set(toBytes("RGBA"), room);
  new Uint32Array(bytes.buffer, room + 4, 2).set([width, height]);
  bytes.set(data, room + 12);
  return bytes;
}
