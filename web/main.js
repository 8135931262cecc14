// Joins the parts of the page, and starts the run that the address asks for.

import { readAddress, toOpening } from "#address";
import { messageOf, part } from "#dom";
import { Exports } from "#exports";
import { listenToGamepads } from "#gamepads";
import { Keys } from "#keyboard";
import {
  followBuilds,
  isInStudio,
  keepThroughReload,
  offerSaveToSource,
  quoteAt,
  quotePicks,
  serveStudio,
} from "#live";
import { Mirror } from "#mirror";
import { Cover, complain, isCovered, say, showNotice } from "#notices";
import { inflate, readPack } from "#pack";
import { Panel } from "#panel";
import { listenToPointer } from "#pointer";
import { Display } from "#screen";
import { Sharing } from "#sharing";
import { Shell } from "#shell";
import { Speaker } from "#speaker";
import { Store } from "#store";
import { TouchControls } from "#touch";

class Page {
  /** @type {Cover | undefined} */
  #cover;
  /** @type {import("#address").Options | undefined} The present run's options, unless `watch` began it. */
  #options;
  #isWatched;
  #isPreview = false;

  /**
   * @param {Shell} shell
   * @param {string} [opening] From the command line of `watch`. Options in the address override it.
   */
  constructor(shell, opening) {
    this.shell = shell;
    this.store = new Store(shell, say);
    this.display = new Display(shell);
    this.panel = new Panel(shell);
    this.sharing = new Sharing(shell, (name, text) => this.#playFile(name, text));
    const exports = new Exports(shell);
    this.speaker = new Speaker(shell, say);
    new TouchControls(shell);
    listenToGamepads(shell);
    listenToPointer(shell, this.display);
    new Keys(shell, {
      F1: () => this.panel.toggle(),
      F2: () => shell.order("ToggleFreeze"),
      F3: () => shell.order("Back"),
      F4: () => shell.order("Step"),
      F5: () => shell.order("StartAfresh"),
      F6: () => exports.savePicture(),
      F7: () => say("A page makes no GIF. Save the replay with F8, and run it with `--gif`."),
      F8: () => this.sharing.saveReplay(),
      F9: () => shell.order("Undo"),
    });
    this.#passOnMessages();
    addEventListener("hashchange", () => this.followAddress());
    shell.on("Status", (status) => this.#nameReplay(status));
    shell.on("Described", () => this.#isPreview && shell.order({ Ghosts: false }));
    this.#isWatched = opening !== undefined;
    const kept = this.#isWatched && keepThroughReload(shell);
    if (kept) this.#beginAsWatched(kept);
    else if (opening && !location.hash) this.#beginAsWatched(opening);
    else this.followAddress();
  }

  /** @param {string} opening */
  #beginAsWatched(opening) {
    this.shell.begin(opening.replace('"saved":{}', () => `"saved":${JSON.stringify(this.store.saved())}`));
    // On a tablet the studio has room for the game alone, until the panel is asked for.
    this.panel.toggle(!isInStudio || innerHeight > 450);
  }

  followAddress() {
    try {
      const options = readAddress(location.hash, this.shell.pack.replays);
      const isTest = options.switches.includes("headless") || (options.ticks !== undefined && !options.isIncluded);
      // Under `watch` a frame is an editor's preview, which must run while the editor has the focus.
      if (window !== top && !this.#isWatched && !isTest) this.#cover ??= new Cover(this.shell);
      if (isCovered() && options.at === undefined) this.#preview(options);
      else this.#begin(options);
      // A link from version 0.2 begins with `#at=N&`, and some programs cut an address at its first `&`.
      if (/^#at=\d+&?$/.test(location.hash)) {
        const text = "This address has no replay, so this is a new game. If it came as a link, it was cut short.";
        showNotice("address", text, { buttons: { Close: () => showNotice("address", null) } });
      }
    } catch (error) {
      this.#refuse(messageOf(error));
    }
  }

  /**
   * Shows tick 0 under the cover. A run that opens frozen saves nothing.
   * @param {import("#address").Options} options
   */
  #preview(options) {
    this.#isPreview = true;
    this.shell.begin(toOpening({ ...options, at: 0 }, this.store.saved()));
    this.#cover?.waitToStart(() => this.#isPreview && this.#begin(options));
  }

  /** @param {import("#address").Options} options */
  #begin(options) {
    const { shell, display } = this;
    const has = (/** @type {string} */ name) => options.switches.includes(name);
    ["refused", "quit", "complaint", "address"].forEach((subject) => showNotice(subject, null));
    this.#options = options;
    this.#isPreview = false;
    display.scale = options.scale;
    shell.isUncapped = has("uncapped");
    if (has("headless")) {
      const rest = JSON.stringify({ name: shell.pack.name, trace: has("trace"), scale: options.scale ?? 1 });
      return shell.runHeadless(`{"Headless":{"opening":${toOpening(options, {})},${rest.slice(1)}}`);
    }
    // A run that ends by itself is a test, which must come out the same for everybody.
    shell.begin(toOpening(options, options.ticks === undefined ? this.store.saved() : {}));
    if (options.at !== undefined) this.panel.toggle(true);
  }

  /** @type {(name: string, text: string) => Promise<void>} */
  async #playFile(name, text) {
    const options = { ...readAddress(""), replay: /** @type {[string, string]} */ ([name, text]) };
    // Check the file in a separate engine first, so that a bad replay does not end the present run.
    const refusal = await this.shell.check(toOpening(options, {}));
    if (refusal) return complain(refusal);
    this.#begin(options);
    say(`Playing ${name}.`);
  }

  /** @param {Status} status */
  #nameReplay({ needs, undoable }) {
    const options = this.#options;
    if (!options?.isIncluded) return showNotice("included", null);
    const whose = `${undoable > 0 ? "Your own play, from the replay" : "Replay"}: ${options.replay?.[0]}`;
    if (needs !== "Closing") return showNotice("included", whose);
    const buttons = {
      "Watch again": () => this.#begin(options),
      "Play it yourself": () => this.#begin(readAddress("")),
    };
    showNotice("included", `${whose}. It ends here.`, { buttons });
  }

  /** @param {string} message */
  #refuse(message) {
    console.error(message);
    const plain = { "Play from the start": () => this.#begin(readAddress("")) };
    showNotice("refused", message, { isTrouble: true, buttons: location.hash ? plain : {} });
  }

  #passOnMessages() {
    const { shell } = this;
    const again = () => this.#begin(readAddress(""));
    shell.on("Line", (line) => console.log(line));
    shell.on("Warning", (warning) => console.warn(warning));
    const order = (/** @type {string} */ order) => () => {
      showNotice("passing", null);
      shell.order(order);
    };
    const afresh = { [isInStudio ? "Start again" : "Start afresh"]: order("StartAfresh") };
    const remedies = { StartAfresh: afresh, Undo: { "Bring it back": order("Undo") } };
    shell.on("Notice", ({ topic, text, remedy }) => {
      // The studio rebuilds at every pause in typing and restarts often, so notices about that would be noise.
      const isRoutine = isInStudio && (topic === "DroppedFuture" || (topic === "Rebuild" && !remedy));
      const isNews = topic !== "Mute" && !isRoutine;
      if (isNews) say(text, remedy ? remedies[remedy] : undefined);
    });
    shell.on("Hello", () => showNotice("refused", null));
    shell.on("Refused", (message) => this.#refuse(message));
    shell.on("Log", (line) => console.error(line));
    shell.on("Quit", () => showNotice("quit", "Thank you for playing.", { buttons: { "Play again": again } }));
    shell.on("Status", ({ playback }) => playback.frozen || showNotice("quit", null));
    const looks = {
      SlowCall: { isTrouble: true, buttons: { Stop: () => shell.stop() } },
      Failure: { isTrouble: true, buttons: { "Save replay": () => this.sharing.saveReplay(), ...afresh } },
      FailureAhead: {},
      Unrepeatable: {},
      CatchingUp: { buttons: afresh },
      Hint: {},
    };
    let shown = "";
    shell.on("Alert", async (alert) => {
      if (shown === JSON.stringify(alert)) return;
      const mine = (shown = JSON.stringify(alert));
      const quote = this.#isWatched ? await quoteAt(alert) : null;
      if (shown === mine) showNotice("alert", alert?.text ?? null, { ...(alert && looks[alert.kind]), quote });
    });
  }
}

/** @type {(pack: Pack, opening?: string) => Promise<Page>} */
async function openPage(pack, opening) {
  return new Page(new Shell(pack, await Mirror.open(pack.module)), opening);
}

async function main() {
  const packed = part("pack").textContent;
  if (packed) {
    const module = inflate(part("code").textContent ?? "").then((code) => WebAssembly.compile(code));
    await openPage(await readPack(module, await inflate(packed)));
    return;
  }
  /** @type {Page | undefined} */
  let page;
  await followBuilds(async (pack, opening) => {
    if (page) return page.shell.rebuild(pack);
    page = await openPage(pack, opening);
    offerSaveToSource(page.shell);
    if (isInStudio) serveStudio(page.shell, page.speaker, page.display);
    else quotePicks(page.shell);
  });
}

main().catch((error) => {
  const advice = "The file may be damaged, or the browser older than Chrome 105, Firefox 121 or Safari 17.2.";
  complain(`This game cannot start. ${advice}\n${messageOf(error)}`);
});
