// The buttons along the top of the studio.

import { make, quoted } from "#dom";
import { ask, download, get } from "./api.js";
import { colouredLines } from "./code.js";
import { field, openDialog, openForm, paragraph, spaced } from "./dialogs.js";
import { addressOf, draftKeys, sendOldDrafts } from "./files.js";

/** @typedef {import("./main.js").Studio} Studio */

const PICTURE = /\.(png|jpe?g|webp|gif|bmp)$/i;
/** @type {[RegExp, string][]} The call that uses each kind of asset. */
const USES = [
  [PICTURE, 'canvas.image(&load_image("…"), 100.0, 100.0);'],
  [/\.(wav|mp3|flac|ogg)$/i, 'game.play_file("…");'],
  [/\.(ttf|otf)$/i, 'canvas.text_font(load_font("…"));'],
  [/./, 'let text = load_text("…");'],
];

/** @param {string} typed */
function plainName(typed) {
  return typed.trim().toLowerCase().replace(/\s+/g, "_");
}

/** @param {Studio} studio */
export function newSketch(studio) {
  const [row, name] = field("Name", "my_game");
  const choices = [
    { label: "A ball that you steer", from: {} },
    { label: `A copy of your ${studio.sketch}`, from: { own: studio.sketch } },
    ...studio.home.examples.map(({ name, summary }) => ({ label: `${name}: ${summary}`, from: { example: name } })),
  ];
  const list = make(
    "select",
    { size: 9 },
    ...choices.map(({ label }, index) => make("option", { selected: index === 0 }, label)),
  );
  openForm("A new sketch", [row, make("label", {}, "Begin with", list)], "Make it", async () => {
    await studio.files?.save();
    await studio.create({ name: plainName(name.value), ...choices[list.selectedIndex].from });
  });
  name.select();
}

/** @param {Studio} studio */
export function addFile(studio) {
  const [row, name] = field("Name", "enemy.rs");
  openForm(
    "Another file",
    [row, paragraph("To use `enemy.rs`, write `mod enemy;` at the top of `main.rs`.")],
    "Add it",
    async () => {
      const file = `${plainName(name.value).replace(/\.rs$/, "")}.rs`;
      /** @type {{ name: string }[]} */
      const files = await get(`sketch/${studio.sketch}/files`);
      if (!files.some(({ name }) => name === file))
        await ask("PUT", addressOf(studio.sketch, file), { text: "", base: "" });
      await studio.files?.follow();
      studio.editor.show(file);
    },
  );
  name.select();
}

export function manageAssets() {
  const chooser = make("input", { type: "file", multiple: true });
  const list = make("ul", { className: "assets" });
  const dialog = openDialog(
    "Pictures and sounds",
    make("label", { className: "changes" }, "Add some from your computer", chooser),
    list,
  );
  /** @param {string} name */
  const entry = (name) => {
    const address = `assets/${encodeURIComponent(name)}`;
    const preview = PICTURE.test(name)
      ? make("img", { src: `${address}?${Date.now()}`, alt: "", loading: "lazy" })
      : make("span", {}, "♪");
    const use = USES.find(([kind]) => kind.test(name))?.[1].replace("…", () => name) ?? "";
    const remove = make("button", { className: "quiet changes", ariaLabel: `Remove ${name}` }, "Remove");
    remove.onclick = () =>
      remove.textContent === "Really?" ? change(() => ask("DELETE", address)) : (remove.textContent = "Really?");
    return make("li", {}, preview, make("code", {}, use), remove);
  };
  /** @param {() => Promise<unknown>} work */
  const change = async (work) => {
    await dialog.attempt(work);
    /** @type {string[]} */
    const names = await get("assets").catch(() => []);
    list.replaceChildren(...names.map(entry));
    if (names.length === 0)
      list.append(make("li", {}, paragraph("You have none yet. `player.png` and `enemy.png` are built in.")));
  };
  chooser.onchange = () =>
    change(async () => {
      const files = [...(chooser.files ?? [])];
      chooser.value = "";
      for (const file of files) await ask("PUT", `assets/${encodeURIComponent(file.name)}`, file);
    });
  change(async () => {});
}

/** @param {Studio} studio */
export function showHistory(studio) {
  const { sketch, editor } = studio;
  const address = `sketch/${sketch}/history/${encodeURIComponent(editor.file)}`;
  const list = make("select", { size: 12, ariaLabel: "Versions" });
  const listing = make("pre", { className: "listing", tabIndex: 0 });
  const bring = make("button", { className: "main changes", disabled: true }, "Bring this one back");
  const remove = make("button", { className: "changes", hidden: editor.isMainFile }, `Remove ${editor.file}`);
  const dialog = openDialog(
    `Earlier versions of ${editor.file}`,
    make("div", { className: "versions" }, list, listing),
    bring,
    remove,
  );
  list.onchange = () =>
    dialog.attempt(async () => {
      const time = list.value;
      const text = await get(`${address}/${time}`);
      if (time !== list.value) return;
      listing.replaceChildren(...colouredLines(text));
      bring.disabled = false;
      bring.onclick = () => {
        editor.edit(text);
        dialog.close();
      };
    });
  remove.onclick = async () =>
    (await dialog.attempt(() => ask("DELETE", addressOf(sketch, editor.file)))) && dialog.close();
  dialog.attempt(async () => {
    await studio.files?.save();
    /** @type {number[]} */
    const times = await get(address);
    const when = (/** @type {number} */ time) =>
      new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
    list.append(...times.reverse().map((time) => make("option", { value: time }, when(time))));
    list.selectedIndex = Math.min(1, times.length - 1);
    if (times.length > 0) list.dispatchEvent(new Event("change"));
    else listing.append("There are none yet. They are kept while you type.");
  });
}

/** @param {Studio} studio */
export function playtest(studio) {
  const result = make(
    "div",
    { role: "status" },
    paragraph("A robot is playing your game for ten seconds, and trying to break it…"),
    make("progress", {}),
  );
  const dialog = openDialog("Playtest", result);
  dialog.attempt(async () => {
    const { sketch } = studio;
    await studio.files?.save();
    const { finding, story, opening, ticks } = await ask("POST", `sketch/${sketch}/playtest`).finally(() =>
      result.replaceChildren(),
    );
    if (!finding)
      return result.append(paragraph(`The robot has played ${ticks.toLocaleString()} ticks, and has met no accident.`));
    const { file, line, column } = finding.place ?? {};
    const quote = file && (await get(`sketch/${sketch}/quote/${encodeURIComponent(file)}/${line}/${column}`));
    const show = make("button", { className: "main" }, "Show me, a tick before");
    show.onclick = () => {
      dialog.close();
      if (quote) studio.editor.goTo(quote);
      studio.game.showMoment(opening);
    };
    result.append(quote ? quoted(quote) : "", paragraph(finding.text), paragraph(story), show);
  });
}

/** @param {Studio} studio */
export function offerDownloads({ sketch, files }) {
  /** @type {(kind: string, ending: string, label: string, words: string) => HTMLElement} */
  const offer = (kind, ending, label, words) => {
    const onclick = () =>
      dialog.attempt(async () => {
        await files?.save();
        await download("GET", `sketch/${sketch}/${kind}`, `${sketch}.${ending}`);
      });
    return make("div", { className: "offer" }, make("button", { className: "main", onclick }, label), paragraph(words));
  };
  const dialog = openDialog(
    `Download ${sketch}`,
    offer("page", "html", "As a page", "One file that plays in any browser. Send it to a friend."),
    offer("project", "zip", "As a project", "For a computer that has Rust. Unpack it, and type `cargo run`."),
  );
}

/**
 * @param {Studio} studio
 * @param {{ name: string, key: string }} who
 */
export function showKey(studio, { name, key }) {
  const words =
    "To come back on another computer, you type the class code, your name and this key. Keep it to yourself. Your teacher has it too.";
  const leave = make("button", { className: "changes" }, "Sign out");
  const close = make("button", { className: "main", onclick: () => dialog.close() }, "Got it");
  const dialog = openDialog(
    `Hello, ${name}`,
    make("p", { className: "code key" }, spaced(key)),
    paragraph(words),
    close,
    leave,
  );
  leave.onclick = () =>
    dialog.attempt(async () => {
      await studio.files?.save();
      await sendOldDrafts(studio.home.id);
      if (
        draftKeys(studio.home.id).length > 0 &&
        !confirm("Some typing is not saved yet, and stays only in this browser. Sign out?")
      )
        return;
      await ask("POST", "leave");
      location.replace("./");
    });
}
