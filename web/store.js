// The best score and the saved data, in the browser's storage. Each is JSON with a version.

const STORE_VERSION = 1;

export class Store {
  #best = 0;
  #hasComplained = false;

  /**
   * @param {import("#shell").Shell} shell
   * @param {(notice: string) => void} say
   */
  constructor(shell, say) {
    this.shell = shell;
    this.say = say;
    shell.on("Described", () => shell.order({ Best: this.best() }));
    shell.on("Status", ({ playback }) => this.#offer(playback.best ?? 0));
    shell.on("Store", () => this.#update());
    // Only other tabs get this event.
    addEventListener("storage", ({ key }) => {
      if (key === this.#key("saved") && shell.status) this.#update();
      if (key === this.#key("best")) shell.order({ Best: this.best() });
    });
  }

  best() {
    const isScore = (/** @type {any} */ best) => Number.isInteger(best) && best >= 0 && best < 2 ** 32;
    this.#best = Math.max(this.#best, this.#read("best", isScore) ?? 0);
    return this.#best;
  }

  /** @param {number} score */
  #offer(score) {
    // Another tab may have done better meanwhile, so the storage is read again.
    if (score > this.#best && score > this.best()) this.#write("best", (this.#best = score));
  }

  /** @returns {Record<string, string>} Each value as JSON. */
  saved() {
    const isSaved = (/** @type {any} */ saved) =>
      saved?.constructor === Object && Object.values(saved).every((json) => typeof json === "string" && isJson(json));
    return this.#read("saved", isSaved) ?? {};
  }

  /**
   * Stores what the game has saved, and tells the game what other tabs have saved. The merge is decided in
   * crates/engine/src/session/keeper.rs.
   */
  #update() {
    const { mirror } = this.shell;
    const stored = this.saved();
    /** @type {StoreUpdate} */
    const update = mirror.ask("PlanStore", stored);
    if (Object.keys(update.set_aside).length > 0) {
      const aside = `${this.#key("saved")}-replaced-${Date.now()}`;
      if (!this.#write("saved", update.set_aside, aside)) return;
      this.say(mirror.ask("ExplainSetAside", [update, `${aside}, in the browser's storage.`]));
    }
    if (update.data && !this.#write("saved", update.data)) return;
    mirror.ask("NoteStored", stored);
    if (Object.keys(update.news).length > 0) this.shell.order({ SavedElsewhere: update.news });
  }

  /** @type {(field: string, game?: string) => string} */
  #key(field, game = this.shell.pack.store) {
    return `sketchcade/${game}/${field}`;
  }

  /** @type {(field: string, isValid: (value: any) => boolean) => any} */
  #read(field, isValid) {
    try {
      const hasOwn = localStorage.getItem(this.#key(field)) !== null;
      const key = hasOwn ? this.#key(field) : this.#key(field, this.shell.pack.formerStore);
      const text = localStorage.getItem(key);
      const stored = text !== null && isJson(text) ? JSON.parse(text) : null;
      if (text === null || stored?.version > STORE_VERSION) return undefined;
      if (stored?.version === STORE_VERSION && isValid(stored[field])) return stored[field];
      const aside = `${key}-damaged-${Date.now()}`;
      localStorage.setItem(aside, text);
      localStorage.removeItem(key);
      this.say(`What this game had stored could not be read. It is kept in the browser's storage as ${aside}.`);
    } catch {
      // Storage is blocked. `#write` tells the player, once there is something to store.
    }
    return undefined;
  }

  /**
   * Says whether it was stored.
   * @type {(field: string, value: unknown, key?: string) => boolean}
   */
  #write(field, value, key = this.#key(field)) {
    try {
      const old = localStorage.getItem(key) ?? "";
      if (isJson(old) && JSON.parse(old)?.version > STORE_VERSION) {
        this.#complain("A later version of this game has stored its data here, so this one stores nothing.");
        return false;
      }
      localStorage.setItem(key, JSON.stringify({ version: STORE_VERSION, [field]: value }));
      return true;
    } catch {
      this.#complain("This browser lets the page store nothing, so scores last only until it closes.");
      return false;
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
