// The best score and the saved data, in the browser's storage. Each is JSON with a version.

const STORE_VERSION = 1;

export class Store {
  #best = 0;
  #hasComplained = false;

  /**
   * @param {string} game
   * @param {(notice: string) => void} say
   */
  constructor(game, say) {
    this.game = game;
    this.say = say;
  }

  best() {
    const isScore = (/** @type {any} */ best) => Number.isInteger(best) && best >= 0 && best < 2 ** 32;
    this.#best = Math.max(this.#best, this.#read("best", isScore) ?? 0);
    return this.#best;
  }

  /** @param {number} score */
  offer(score) {
    // Another tab may have done better meanwhile, so the storage is read again.
    if (score > this.#best && score > this.best()) this.#write("best", (this.#best = score));
  }

  /** @returns {Record<string, string>} Each value as JSON. */
  saved() {
    const isSaved = (/** @type {any} */ saved) =>
      saved?.constructor === Object && Object.values(saved).every((json) => typeof json === "string" && isJson(json));
    return this.#read("saved", isSaved) ?? {};
  }

  /** @type {(name: string, json: string) => void} */
  save(name, json) {
    this.#write("saved", { ...this.saved(), [name]: json });
  }

  /** @param {string} field */
  #key(field) {
    return `sketchcade/${this.game}/${field}`;
  }

  /** @type {(field: string, isValid: (value: any) => boolean) => any} */
  #read(field, isValid) {
    const key = this.#key(field);
    try {
      const text = localStorage.getItem(key);
      const stored = text !== null && isJson(text) ? JSON.parse(text) : null;
      if (text === null || stored?.version > STORE_VERSION) return undefined;
      if (stored?.version === STORE_VERSION && isValid(stored[field])) return stored[field];
      const aside = `${key}-damaged-${Date.now()}`;
      localStorage.setItem(aside, text);
      localStorage.removeItem(key);
      this.say(`What this game had stored could not be read. It is kept in the browser's storage as ${aside}.`);
    } catch {
      // Blocked storage is worth a word only when there is something to store.
    }
    return undefined;
  }

  /** @type {(field: string, value: unknown) => void} */
  #write(field, value) {
    try {
      const old = localStorage.getItem(this.#key(field)) ?? "";
      if (isJson(old) && JSON.parse(old)?.version > STORE_VERSION) {
        return this.#complain("A later version of this game has stored its data here, so this one stores nothing.");
      }
      localStorage.setItem(this.#key(field), JSON.stringify({ version: STORE_VERSION, [field]: value }));
    } catch {
      this.#complain("This browser lets the page store nothing, so scores last only until it closes.");
    }
  }

  /** @param {string} notice */
  #complain(notice) {
    if (!this.#hasComplained) this.say(notice);
    this.#hasComplained = true;
  }
}

/** @param {string} text */
function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
