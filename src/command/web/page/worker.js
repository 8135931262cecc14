// Runs one engine, off the page's thread. It serves requests until it traps or the page ends it.

import { drawText } from "./text.js";
import { NEWS, QUESTION, instantiate, toBytes, toText } from "./wasm.js";

/** @type {FromWorker} */
let outbox = { messages: [] };
/** @type {Pack["assets"]} */
let assets = new Map();
let request = "";
/** @type {Cause | undefined} */
let knownCause;
/** The last picture's buffer, which the page sends back. */
let spare = new ArrayBuffer(0);
/** @type {Awaited<ReturnType<typeof instantiate>> | undefined} */
let engine;
let queue = Promise.resolve();

/** @param {Partial<FromWorker>} more */
function flush(more) {
  self.postMessage({ ...outbox, ...more }, { transfer: outbox.picture ? [outbox.picture.buffer] : [] });
  outbox = { messages: [] };
}

/** @type {(question: number, bytes: Uint8Array) => Uint8Array | undefined} */
function answer(question, bytes) {
  if (question === QUESTION.request) return toBytes(request);
  return question === QUESTION.asset ? assets.get(toText(bytes).normalize()) : drawText(toText(bytes));
}

/** @type {(news: number, bytes: Uint8Array) => void} */
function hear(news, bytes) {
  if (news === NEWS.message) {
    const message = toText(bytes);
    if (message.startsWith('{"Panicked"')) knownCause = JSON.parse(message).Panicked;
    else outbox.messages.push(message);
  } else if (news === NEWS.call) {
    // The call may never return, so the page must hear of it, and of all before it, now.
    const numbers = new Uint32Array(bytes.buffer, bytes.byteOffset, 3);
    flush({ call: [numbers[0], numbers[1], numbers[2]] });
  } else if (news === NEWS.picture) {
    const [, width, height] = new Uint32Array(bytes.buffer, bytes.byteOffset, 3);
    const pixels = bytes.subarray(12);
    if (spare.byteLength !== pixels.length) spare = new ArrayBuffer(pixels.length);
    new Uint8Array(spare).set(pixels);
    outbox.picture = { width, height, buffer: spare };
  } else if (news === NEWS.savedFile) {
    const end = bytes.indexOf(0);
    (outbox.saved ??= []).push([toText(bytes.subarray(0, end)), bytes.slice(end + 1).buffer]);
  } else if (news === NEWS.outOfMemory) {
    knownCause = "OutOfMemory";
  }
}

/** @param {unknown} trap */
function causeOf(trap) {
  const words = String(trap);
  // The first two are the browser's stack. Rust's own lies at the start of the memory, and runs off it.
  if (/call stack|recursion|out of bounds/i.test(words)) return "StackOverflow";
  if (/unreachable/i.test(words)) return { Crash: "it called `exit` or `abort`, or the browser has no more memory" };
  return { Crash: words };
}

/** @param {ToWorker} letter */
async function serve(letter) {
  try {
    spare = letter.spare ?? spare;
    if (letter.pack) {
      assets = letter.pack.assets;
      engine = await instantiate(letter.pack.module, answer, hear);
      engine.sketchcade_prepare();
      engine.main(0, 0);
    }
    request = letter.request ?? "";
    engine?.sketchcade_serve();
    flush({ isDone: true });
  } catch (trap) {
    engine = undefined;
    flush({ accident: knownCause ?? causeOf(trap) });
  }
}

self.onmessage = ({ data }) => {
  queue = queue.then(() => serve(data));
};
