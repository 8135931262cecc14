// Unpacks LZMA, which makes the code a quarter smaller than anything that browsers unpack themselves.
// It reads only what html.rs writes: a `.lzma` file that states its size, with lc = 3 and lp = pb = 0.

/** Where each table of chances begins. A table of lengths has two choices, and trees of 3, 3 and 8 bits. */
const [IS_MATCH, IS_REPEAT, IS_FIRST, IS_SECOND, IS_THIRD, IS_LONG] = [0, 12, 24, 36, 48, 60];
const [SLOTS, NEAR, ALIGN, LENGTHS, REPEAT_LENGTHS, LITERALS] = [72, 328, 456, 472, 746, 1020];

class RangeReader {
  chances = new Uint16Array(LITERALS + 8 * 0x300).fill(1024);
  place = 18;
  /** The range and the code are unsigned, but are kept as signed numbers, which are quicker. */
  range = -1;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.code = (bytes[14] << 24) | (bytes[15] << 16) | (bytes[16] << 8) | bytes[17];
  }

  refill() {
    if (this.range >>> 24 !== 0) return;
    this.range <<= 8;
    this.code = (this.code << 8) | this.bytes[this.place++];
  }

  /** @param {number} index */
  bit(index) {
    const chance = this.chances[index];
    const bound = Math.imul(this.range >>> 11, chance);
    const bit = (this.code ^ 0x80000000) < (bound ^ 0x80000000) ? 0 : 1;
    this.chances[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    this.range = bit ? (this.range - bound) | 0 : bound;
    if (bit) this.code = (this.code - bound) | 0;
    this.refill();
    return bit;
  }

  /** @type {(table: number, count: number) => number} */
  tree(table, count) {
    let found = 1;
    for (let left = count; left > 0; left--) found = (found << 1) | this.bit(table + found);
    return found - (1 << count);
  }

  /** @type {(table: number, count: number) => number} */
  backwardsTree(table, count) {
    let value = 0;
    for (let shift = 0, found = 1; shift < count; shift++) {
      found = (found << 1) | this.bit(table + found);
      value |= (found & 1) << shift;
    }
    return value;
  }

  /** @type {(before: number, guess: number) => number} `guess` is a byte that it is likely to begin like, or -1. */
  literal(before, guess) {
    const table = LITERALS + 0x300 * (before >> 5);
    let found = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const guessed = (guess >> shift) & 1;
      found = (found << 1) | this.bit(table + found + (guess < 0 ? 0 : (1 + guessed) << 8));
      if ((found & 1) !== guessed) guess = -1;
    }
    return found & 255;
  }

  /** @param {number} table */
  length(table) {
    if (!this.bit(table)) return 2 + this.tree(table + 2, 3);
    return this.bit(table + 1) ? 18 + this.tree(table + 18, 8) : 10 + this.tree(table + 10, 3);
  }

  /** @param {number} length */
  distance(length) {
    const slot = this.tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << count;
    if (slot < 14) return distance + this.backwardsTree(NEAR + distance - slot, count);
    for (let shift = count - 1; shift >= 4; shift--) {
      this.range >>>= 1;
      if (this.code >>> 0 >= this.range) {
        this.code = (this.code - this.range) | 0;
        distance += 1 << shift;
      }
      this.refill();
    }
    return distance + this.backwardsTree(ALIGN, 4);
  }
}

/** @param {Uint8Array} bytes */
export function unpackLzma(bytes) {
  const out = new Uint8Array(new DataView(bytes.buffer, bytes.byteOffset).getUint32(5, true));
  const reader = new RangeReader(bytes);
  // The last four distances, each less one. The state tells what the last few steps were.
  const recent = [0, 0, 0, 0];
  for (let place = 0, state = 0; place < out.length;) {
    if (!reader.bit(IS_MATCH + state)) {
      out[place] = reader.literal(place > 0 ? out[place - 1] : 0, state < 7 ? -1 : out[place - recent[0] - 1]);
      place++;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let [length, rank, distance] = [1, 3, 0];
    if (reader.bit(IS_REPEAT + state)) {
      rank = !reader.bit(IS_FIRST + state) ? 0 : !reader.bit(IS_SECOND + state) ? 1 : 2 + reader.bit(IS_THIRD + state);
      distance = recent[rank];
      if (rank > 0 || reader.bit(IS_LONG + state)) length = reader.length(REPEAT_LENGTHS);
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = reader.length(LENGTHS);
      distance = reader.distance(length);
      state = state < 7 ? 7 : 10;
    }
    for (; rank > 0; rank--) recent[rank] = recent[rank - 1];
    recent[0] = distance;
    for (; length > 0; length--, place++) out[place] = out[place - distance - 1];
  }
  return out;
}
