// Runs one engine, off the page's thread. It serves requests until it traps or the page ends it.
// A worker has no import map, so the page hands it the text of the two modules that it needs.

/** @type {typeof import("#wasm")} */
let wasm;
/** @type {typeof import("#text")} */
let text;
/** @type {FromWorker} */
let outbox = { messages: [] };
/** @type {Pack["assets"]} */
let assets = new Map();
let request = "";
/** @type {Cause | undefined} */
let knownCause;
/** The last picture's buffer, which the page sends back. */
let spare = new ArrayBuffer(0);
/** @type {Awaited<ReturnType<typeof wasm.instantiate>> | undefined} */
let engine;
let queue = Promise.resolve();

/** @param {Partial<FromWorker>} more */
function flush(more) {
  const transfer = [outbox.picture?.buffer ?? [], outbox.exported ?? []].flat();
  self.postMessage({ ...outbox, ...more }, { transfer });
  outbox = { messages: [] };
}

/** @type {(question: number, bytes: Uint8Array) => Uint8Array | undefined} */
function answer(question, bytes) {
  if (question === wasm.QUESTION.request) return wasm.toBytes(request);
  return question === wasm.QUESTION.asset ? assets.get(wasm.toText(bytes).normalize()) : drawText(wasm.toText(bytes));
}

/** @param {string} question */
function drawText(question) {
  const drawn = text.drawText(question);
  if (!drawn) return undefined;
  const answer = wasm.toPlainPicture(drawn.image, 12);
  new Float32Array(answer.buffer, 0, 3).set(drawn.numbers);
  return answer;
}

/** @param {string} source */
function importText(source) {
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}

/** @type {(news: number, bytes: Uint8Array) => void} */
function hear(news, bytes) {
  if (news === wasm.NEWS.message) {
    const message = wasm.toText(bytes);
    if (message.startsWith('{"Panicked"')) knownCause = JSON.parse(message).Panicked;
    else outbox.messages.push(message);
  } else if (news === wasm.NEWS.call) {
    // The call may never return, so the page must hear of it, and of all before it, now.
    const numbers = new Uint32Array(bytes.buffer, bytes.byteOffset, 3);
    flush({ call: [numbers[0], numbers[1], numbers[2]] });
  } else if (news === wasm.NEWS.picture) {
    const [, width, height] = new Uint32Array(bytes.buffer, bytes.byteOffset, 3);
    const pixels = bytes.subarray(12);
    if (spare.byteLength !== pixels.length) spare = new ArrayBuffer(pixels.length);
    new Uint8Array(spare).set(pixels);
    outbox.picture = { width, height, buffer: spare };
  } else if (news === wasm.NEWS.savedFile) {
    const end = bytes.indexOf(0);
    (outbox.saved ??= []).push([wasm.toText(bytes.subarray(0, end)), bytes.slice(end + 1).buffer]);
  } else if (news === wasm.NEWS.exported) {
    (outbox.exported ??= []).push(bytes.slice().buffer);
  } else if (news === wasm.NEWS.outOfMemory) {
    knownCause = "OutOfMemory";
  }
}

/** @param {unknown} trap */
function causeOf(trap) {
  const words = String(trap);
  // "call stack" and "recursion" mean that the browser's stack overflowed. Rust's own stack lies at the start of the
  // memory, so its overflow is an access "out of bounds".
  if (/call stack|recursion|out of bounds/i.test(words)) return "StackOverflow";
  if (/unreachable/i.test(words)) return { Crash: "it called `exit` or `abort`, or the browser has no more memory" };
  return { Crash: words };
}

/** @param {ToWorker} letter */
async function serve(letter) {
  try {
    spare = letter.spare ?? spare;
    if (letter.modules) [wasm, text] = await Promise.all(letter.modules.map(importText));
    if (letter.pack) {
      assets = letter.pack.assets;
      engine = await wasm.instantiate(letter.pack.module, answer, hear);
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
