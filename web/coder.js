// An arithmetic coder that learns as it goes. The same calls write a value or read it back, so a format
// is described once. Links that were sent must open for ever: nothing here may change.

import { toBytes, toText } from "#wasm";

/** The weight of the wider context's estimate, counted in bits seen. A context that has seen more bits outweighs it. */
const TRUST = 8;

export class Coder {
  /** @type {number[]} */
  #bytes;
  #isReading;
  #place = 0;
  #low = 0;
  #high = 0xffffffff;
  #window = 0;
  /** @type {Map<string, [number, number]>} For each context, how many bits it has seen, and how many were 1. */
  #counts = new Map();

  /** @param {Uint8Array} [bytes] If given, the coder decodes these bytes, and ignores the values passed to it. */
  constructor(bytes) {
    this.#bytes = [...(bytes ?? [])];
    this.#isReading = bytes !== undefined;
    for (let index = 0; this.#isReading && index < 4; index++) this.#pull();
  }

  /** All that was written. */
  finish() {
    return Uint8Array.from([...this.#bytes, (this.#low >>> 24) + 1]);
  }

  /**
   * A whole number below 2 ** 31.
   * @param {number} value
   * @param {string[]} contexts What may help to guess it, from the widest to the narrowest.
   */
  number(value, contexts) {
    const length = this.#bits(31 - Math.clz32(value + 1), 5, "length", contexts);
    return 2 ** length + this.#bits(value + 1, length, `of ${length}`, contexts) - 1;
  }

  /** @param {string} text */
  text(text) {
    const given = toBytes(text);
    const length = this.number(given.length, ["size"]);
    const bytes = [0, 0];
    while (bytes.length < length + 2) {
      const contexts = ["text", `text ${bytes.at(-1)}`, `text ${bytes.slice(-2)}`];
      bytes.push(this.#bits(given[bytes.length - 2], 8, "", contexts));
    }
    return toText(Uint8Array.from(bytes.slice(2)));
  }

  /** @type {(value: number, count: number, name: string, contexts: string[]) => number} */
  #bits(value, count, name, contexts) {
    let found = 1;
    for (let shift = count - 1; shift >= 0; shift--) {
      const keys = contexts.map((context) => `${context}|${name}|${found}`);
      found = found * 2 + this.#bit((value >>> shift) & 1, keys);
    }
    return found - 2 ** count;
  }

  /** @type {(given: number, keys: string[]) => number} */
  #bit(given, keys) {
    // Use no `Math` function that rounds differently between browsers, as every browser must decode the same bits.
    let chance = 0.5;
    const counts = keys.map((key) => this.#counts.get(key) ?? [0, 0]);
    counts.forEach(([seen, ones], index) => {
      const trust = index === 0 ? 1 : TRUST;
      chance = (ones + trust * chance) / (seen + trust);
    });
    const middle = this.#low + Math.floor((this.#high - this.#low) * Math.min(Math.max(chance, 0.002), 0.998));
    const bit = this.#isReading ? Number(this.#window <= middle) : given;
    if (bit) this.#high = middle;
    else this.#low = middle + 1;
    counts.forEach(([seen, ones], index) => this.#counts.set(keys[index], [seen + 1, ones + bit]));
    while (this.#low >>> 24 === this.#high >>> 24) {
      if (this.#isReading) this.#pull();
      else this.#bytes.push(this.#low >>> 24);
      this.#low = (this.#low << 8) >>> 0;
      this.#high = ((this.#high << 8) | 255) >>> 0;
    }
    return bit;
  }

  #pull() {
    if (this.#place > this.#bytes.length + 4) throw new RangeError("It ends too soon.");
    this.#window = ((this.#window << 8) | (this.#bytes[this.#place++] ?? 0)) >>> 0;
  }
}
