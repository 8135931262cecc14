// What `class` refuses, and what it keeps. Each test asks a server that this file starts.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { ROOT, run, scratchFile } from "./rig.js";
import { ClassServer, Client } from "./server.js";

const server = await new ClassServer().start();
after(() => server.stop());
const teacher = await server.teacher();

/** @param {string} name */
async function withGame(name, room = server) {
  const student = await room.student(name);
  await student.json("POST", "/new", { name: "game" });
  return { student, source: await student.source("game"), id: (await student.json("GET", "/home")).id };
}

test("a student reaches no other's work, no solution, no teacher's page and no other file", async () => {
  const owner = await withGame("Owner");
  await owner.student.save("game", `// a private note\n${owner.source}`);
  const { student } = await withGame("Curious");
  const closed = [
    ...["/teacher", "/teacher?key=", "/class/", `/student/${owner.id}/sketch/game/files`],
    ...["/.class.json", "/Cargo.toml", "/static/x/..%2F..%2FCargo.toml", "/assets/..%2F.student.json"],
    ...["/lessons/solutions/bounce.rs", "/lessons/../Cargo.toml", "/lessons/..%2FREADME.md", "/docs/../README.md"],
    ...["/sketch/..%2F..%2FOwner%2Fsketches%2Fgame/files", "/sketch/game/history/..%2F..%2F..%2F.student.json"],
  ];
  assert(fs.existsSync(path.join(ROOT, "lessons/solutions/bounce.rs")));
  for (const address of closed) assert.match(String(await student.status("GET", address)), /40[034]/, address);
  assert.equal(await student.status("POST", "/class/order", { Remove: owner.id }), 403);
  assert.equal(await student.status("PUT", "/sketch/game/files/..%2F..%2Fout.rs", { text: "" }), 400);
  assert.equal(await student.status("POST", "/new", { name: "../Owner/sketches/other" }), 400);
  assert.equal(await new Client(server.address).status("GET", "/sketch/game/files"), 401);
  assert.equal(await student.status("GET", "/home", undefined, { "x-person": owner.id }), 401);
  assert.match((await teacher.ask("GET", `/student/${owner.id}/sketch/game/files`)).text, /a private note/);
  assert.equal(await teacher.status("PUT", `/student/${owner.id}/sketch/game/files/main.rs`, { text: "" }), 403);
});

test("the compiler reads nothing outside a student's folder for them", async () => {
  const { student, source } = await withGame("Reader");
  const key = JSON.parse(server.read(".class.json")).teacher_key;
  const solution = JSON.stringify(path.join(ROOT, "lessons/solutions/bounce.rs"));
  const lines = [
    'const FILE: &str = include_str!("../../../.class.json");',
    `compile_error!(include_str!(${JSON.stringify(path.join(server.folder, ".class.json"))}));`,
    `#[path = ${solution}] mod solution;`,
    'const FOLDER: &str = env!("PROGRAMS");',
  ];
  for (const line of lines) {
    await student.save("game", `${source}\n${line}\n`);
    const news = await student.news("game");
    assert(news.error, line);
    assert(!JSON.stringify(news).includes(key), line);
  }
});

test("another site cannot act for a user, or show the studio in a frame", async () => {
  const { student } = await withGame("Visited");
  for (const origin of ["https://other.invalid", "null", undefined]) {
    assert.equal(await student.status("PUT", "/sketch/game/files/main.rs", { text: "" }, { origin }), 403);
    assert.equal(await teacher.status("POST", "/class/order", { Open: false }, { origin }), 403);
  }
  assert.match(String((await student.ask("GET", "/")).headers["content-security-policy"]), /frame-ancestors 'none'/);
});

test("a name needs its key the second time, and stays a plain folder", async () => {
  const { key } = (await (await server.student("Zoë O’Neil")).json("GET", "/home")).who;
  /** @type {(name: string, key?: string) => Promise<number>} */
  const join = (name, key) => new Client(server.address).status("POST", "/join", { code: server.code, name, key });
  assert.equal(await join(" zoe\u0308  o'neil"), 401);
  assert.equal(await join("Zoë O'Neil", "AAAAAA"), 401);
  assert.equal(await join("Zoë O'Neil", ` ${key.toLowerCase()}`), 200);
  for (const name of ["", "../x", "<b>x</b>", "=1+1", "NUL", "a".repeat(41)]) assert.equal(await join(name), 400, name);
});

test("what is past a limit is refused, and changes nothing", async () => {
  const { student, source } = await withGame("Greedy");
  const huge = PNG.sync.write(new PNG({ width: 4097, height: 4096 }), { colorType: 0, filterType: 0 });
  assert.equal(await student.status("PUT", "/sketch/game/files/main.rs", { text: "/".repeat(200_001) }), 413);
  assert.equal(
    await student.status("PUT", "/assets/a.wav", Buffer.alloc(0), {
      "content-length": "10000001",
      connection: "close",
    }),
    413,
  );
  assert.equal(await student.status("PUT", "/assets/huge.png", huge), 413);
  assert.equal(await student.status("PUT", "/assets/page.html", Buffer.from("<script></script>")), 415);
  assert.equal(await student.status("PUT", "/assets/page.png", Buffer.from("<script></script>")), 415);
  assert.equal(await student.source("game"), source);
  const sound = Buffer.alloc(10_000_000);
  for (let count = 1; count < 10; count++) await student.json("PUT", `/assets/sound${count}.wav`, sound);
  assert.equal(await student.status("PUT", "/assets/sound10.wav", sound), 507);
  await student.json("PUT", "/assets/page.txt", Buffer.from("<script></script>"));
  assert.equal((await student.ask("GET", "/assets/page.txt")).headers["content-type"], "application/octet-stream");
});

test("while one student floods and another hangs the compiler, a third gets each build", async () => {
  const [flooder, hanger, worker] = [await withGame("Flooder"), await withGame("Hanger"), await withGame("Worker")];
  const endless = "#[allow(long_running_const_eval)]\nconst _: () = loop {};";
  await hanger.student.save("game", `${hanger.source}\n${endless}\n`);
  const statuses = await Promise.all([...Array(600)].map(() => flooder.student.status("GET", "/home")));
  assert(statuses.includes(429));
  await worker.student.save("game", `${worker.source}\n// mine\n`);
  assert((await worker.student.news("game")).build);
  assert((await hanger.student.news("game", () => true)).is_building);
  assert.match((await hanger.student.news("game")).error?.text ?? "", /long|time/);
});

test("a panic takes no tick away, and the teacher sees it", async () => {
  const student = await server.student("Panicked");
  await student.json("POST", "/new", { name: "paddle", after: 23 });
  await student.news("paddle", (news) => news.standing);
  await student.save("paddle", (await student.source("paddle")).replaceAll(/model.timer = \d+;/g, ""));
  const { done, standing } = await student.news("paddle", (news) => !news.is_building && news.standing);
  assert(standing?.steps.some((step) => !step.is_done));
  assert.equal(done?.filter(Boolean).length, 23);
  const { students } = await teacher.json("GET", "/class/");
  assert.match(students.find((/** @type {{ name: string }} */ { name }) => name === "Panicked").error, /below 0/);
});

test("an acknowledged save outlives `kill -9`, and one that cannot be written says so", async (t) => {
  const room = await new ClassServer().start();
  t.after(() => room.stop());
  const { student, source } = await withGame("Typist", room);
  assert.match(run("sketchcade", ["class", room.folder, "--port", "0"]).err, /serving .* already/);
  for (let round = 0; round < 3; round++) {
    await student.save("game", `${source}// ${round}\n`);
    const cutOff = student.save("game", `${source}// ${round} and more\n`).catch(() => {});
    await room.stop();
    const endings = (await cutOff) ? [" and more"] : ["", " and more"];
    await room.start();
    assert(endings.map((ending) => `${source}// ${round}${ending}\n`).includes(await student.source("game")));
  }
  const kept = await student.source("game");
  fs.rmSync(path.join(room.folder, "Typist/.history"), { recursive: true });
  fs.writeFileSync(path.join(room.folder, "Typist/.history"), "a file, where a folder is needed");
  const { status, text } = await student.ask("PUT", "/sketch/game/files/main.rs", { text: "lost?" });
  assert.equal(status, 500);
  assert(!text.includes(room.folder), text);
  assert.equal(await student.source("game"), kept);
});

test("a class's folder of version 1 opens whole, and one from a later version is left alone", async (t) => {
  const room = new ClassServer();
  const files = JSON.parse(fs.readFileSync(new URL("fixtures/class-1.json", import.meta.url), "utf8"));
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(room.folder, file)), { recursive: true });
    fs.writeFileSync(path.join(room.folder, file), text);
  }
  await room.start();
  t.after(() => room.stop());
  const student = new Client(room.address);
  const { key } = JSON.parse(files["Student A/.student.json"]);
  await student.json("POST", "/join", { code: JSON.parse(files[".class.json"]).code, name: "student a", key });
  const { sketches, progress } = await student.json("GET", "/home");
  assert.deepEqual(sketches, ["hello", "paddle"]);
  assert.deepEqual(progress.done.paddle.slice(0, 4), [true, true, true, false]);
  assert.equal(await student.source("paddle"), files["Student A/sketches/paddle/main.rs"]);
  assert.equal(await student.source("bounce"), files["Student A/exercises/bounce.rs"]);
  assert.deepEqual(await student.json("GET", "/assets"), ["level.txt"]);
  const [first] = await student.json("GET", "/sketch/paddle/history/main.rs");
  assert.doesNotMatch(await student.json("GET", `/sketch/paddle/history/main.rs/${first}`), /GOLD/);
  assert.deepEqual((await (await room.student("Late")).json("GET", "/home")).sketches, ["hello"]);

  const later = path.dirname(scratchFile(".class.json", '{ "version": 2 }'));
  assert.match(run("sketchcade", ["class", later, "--port", "0"]).err, /from a newer sketchcade/);
  const foreign = path.dirname(scratchFile("essay.txt", "mine"));
  assert.match(run("sketchcade", ["class", foreign, "--port", "0"]).err, /holds other files/);
});

// Last, as it shuts this address out.
test("codes cannot be guessed at speed, and whoever is in stays in", async () => {
  const { student } = await withGame("Early");
  const guesser = new Client(server.address);
  let guesses = 0;
  while ((await guesser.status("POST", "/join", { code: "AAAAAA", name: "Guesser" })) === 403) assert(++guesses < 60);
  assert.equal(await guesser.status("POST", "/join", { code: server.code, name: "Guesser" }), 429);
  assert.equal(await student.status("GET", "/home"), 200);
});
