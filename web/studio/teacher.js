// The teacher's page. crates/studio/src/teacher.rs answers.

import { byId, make, part, setText, withCode } from "#dom";
import { ask, download, explain, get, pause } from "./api.js";
import { field, openDialog, openForm, paragraph, spaced } from "./dialogs.js";

/** In seconds. After this long on one step or one error, a student stands out. */
const STUCK_ON_STEP = 480;
const STUCK_ON_ERROR = 120;

const HELP = [
  "A firewall: allow incoming connections to this port, or to the program `sketchcade-studio`. Windows and macOS ask when the class first starts. Choose Allow, and on Windows mark the network as private.",
  "A network that keeps laptops apart, as school and guest Wi-Fi often does: plug this machine into the wired network, run the class on a school's server, or put a travel router in the room. It needs no internet.",
  "Browsers that insist on HTTPS: put a proxy in front, such as `caddy reverse-proxy --from class.example.org --to :8641`, and start the class with `--origin https://class.example.org`.",
  "What is stored about a student: the name that they typed, their key, their code with its earlier versions, their uploads, and which steps are done. It is all in their folder, and nothing leaves this machine.",
];

/**
 * @typedef {object} Student
 * @property {string} id
 * @property {string} name
 * @property {string} key
 * @property {boolean} is_here
 * @property {string} sketch
 * @property {boolean[] | null} done
 * @property {string[]} other_games How far each has come.
 * @property {string | null} step
 * @property {number | null} seconds_on_step
 * @property {string | null} error
 * @property {number | null} seconds_with_error
 * @property {number} exercises
 */

const isOpen = byId("is-open", HTMLInputElement);
/** @type {Map<string, HTMLTableRowElement>} Rows are reused, so that their buttons keep the focus. */
const rows = new Map();
/** @type {{ name: string, addresses: string[], code: string, is_open: boolean, students: Student[], sketches: string[] }} */
let room;

/** @param {unknown} order */
async function give(order) {
  const result = await ask("POST", "class/order", order);
  await refresh();
  return result;
}

/** @param {number | null} seconds */
function minutes(seconds) {
  return seconds === null ? "" : seconds < 60 ? "under 1 min" : `${Math.floor(seconds / 60)} min`;
}

/** @param {string} id */
function manage(id) {
  const { name, key } = room.students.find((student) => student.id === id) ?? { name: "", key: "" };
  /** @type {(label: string, words: string, work: () => Promise<unknown>, fields?: Node[]) => HTMLElement} */
  const button = (label, words, work, fields = []) => {
    const onclick = () => {
      dialog.close();
      openForm(`${label}: ${name}`, [paragraph(words), ...fields], label, work);
    };
    return make("button", { onclick }, label);
  };
  const [row, newName] = field("Name", name);
  const renew = () => give({ NewKey: id }).then(() => setTimeout(() => manage(id)));
  const dialog = openDialog(
    name,
    paragraph("To let this student back in, tell them their key. They type it after the class code and their name."),
    make("p", { className: "code key" }, spaced(key)),
    button("New key", "The old key stops working, and every browser is signed out.", renew),
    button("Rename", "Their folder gets the new name too.", () => give({ Rename: [id, newName.value] }), [row]),
    button("Remove", "Their work is kept, in the folder `.removed`.", () => give({ Remove: id })),
  );
}

/** @param {Student} student */
function rowFor(student) {
  const { id, name, is_here, sketch, done, step, error } = student;
  const more = () => make("button", { className: "quiet", onclick: () => manage(id) }, "Key and more");
  const cells = () => [...Array(5)].map(() => make("td", {}));
  const link = () => make("a", { href: `student/${id}/`, target: "_blank" });
  const row = rows.get(id) ?? make("tr", {}, make("th", { scope: "row" }, link()), ...cells(), make("td", {}, more()));
  rows.set(id, row);
  const isStuck = (student.seconds_with_error ?? 0) > STUCK_ON_ERROR || (student.seconds_on_step ?? 0) > STUCK_ON_STEP;
  row.className = !is_here ? "away" : isStuck ? "stuck" : "here";
  setText(row.cells[0].children[0], name);
  setText(row.cells[1], is_here ? sketch : `${sketch} (away)`);
  const count = done?.filter(Boolean).length ?? 0;
  const bar =
    done && done.length > 1
      ? [make("progress", { max: done.length, value: count }), ` ${count} of ${done.length} · `]
      : [];
  row.cells[2].replaceChildren(...bar, step ?? (done ? (count === done.length ? "Done" : "Not done yet") : ""));
  row.cells[2].append(make("small", {}, ...student.other_games.map((words) => ` · ${words}`)));
  setText(row.cells[3], is_here ? minutes(student.seconds_on_step) : "");
  const since = is_here ? [make("small", {}, ` For ${minutes(student.seconds_with_error)}.`)] : [];
  row.cells[4].replaceChildren(...(error ? [...withCode(error), ...since] : []));
  setText(row.cells[5], String(student.exercises));
  return row;
}

async function refresh() {
  room = await get("class/");
  setText(part("name"), room.name);
  document.title = `${room.name} · sketchcade`;
  setText(part("address"), room.addresses.join(" or "));
  setText(part("code"), spaced(room.code));
  isOpen.checked = room.is_open;
  const { students } = room;
  const here = students.filter((student) => student.is_here).length;
  setText(
    part("count"),
    students.length > 0
      ? `${here} of ${students.length} are here. A name opens their code and game.`
      : "Nobody has joined yet.",
  );
  const wanted = students.sort((one, other) => one.name.localeCompare(other.name)).map(rowFor);
  const body = part("students");
  if (wanted.length !== body.children.length || wanted.some((row, index) => row !== body.children[index]))
    body.replaceChildren(...wanted);
}

/** @type {(title: string, words: string, kind: string, file: string) => void} */
function makeFile(title, words, kind, file) {
  const waiting = make("div", { role: "status" }, paragraph(words), make("progress", {}));
  const dialog = openDialog(title, waiting);
  dialog
    .attempt(() => download("POST", `class/${kind}`, file).finally(() => waiting.remove()))
    .then((hasWorked) => hasWorked && dialog.close());
}

isOpen.onchange = () =>
  give({ Open: isOpen.checked }).catch((error) => openDialog("That did not work", paragraph(explain(error))));
part("new-code").onclick = () =>
  openForm("A new class code", [paragraph("Whoever is in stays in.")], "Change it", () => give("NewCode"));
part("marks").onclick = () =>
  makeFile(
    "The marks",
    "Each game and exercise is being marked. A whole class takes some minutes.",
    "marks",
    "marks.csv",
  );
part("gallery").onclick = () =>
  makeFile(
    "The gallery",
    "Each game is being built. The site shows names and code, so choose with care where you publish it.",
    "gallery",
    "gallery.zip",
  );
part("help").onclick = () => openDialog("Getting a room in", ...HELP.map(paragraph));
part("hand-out").onclick = () => {
  const list = make("select", {}, ...room.sketches.map((name) => make("option", {}, name)));
  const words = paragraph(
    "Each student gets a copy, also whoever joins later. These are the sketches of the project that the class was started in.",
  );
  openForm("Hand out a sketch", [words, make("label", {}, "Sketch", list)], "Hand it out", async () => {
    /** @type {string[]} */
    const without = await give({ HandOut: list.value });
    if (without.length > 0) openDialog("These students have no room for it", paragraph(without.join(", ")));
  });
};

// Remove the teacher's key from the address, as this page may be on a projector. A cookie holds the key now.
history.replaceState(null, "", "teacher");
for (;;) {
  const trouble = await refresh().then(() => "", explain);
  Object.assign(part("saved"), { textContent: trouble, className: "trouble" });
  await pause(2000);
}
