// A class at work: each student has a guided game at some step, and saves a change every ten seconds.

import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ClassServer } from "../../tests/browser/server.js";

/** In milliseconds. */
const BETWEEN_SAVES = 10_000;
const SAVES = 5;
/** Each game, and how many steps it has. */
const GAMES = Object.entries({ paddle: 23, blocks: 12, jumper: 15 });

/** @type {(server: ClassServer, number: number) => Promise<{ client: import("../../tests/browser/server.js").Client, game: string }>} */
async function seat(server, number) {
  const client = await server.student(`Student ${number}`);
  const [game, steps] = GAMES[number % GAMES.length];
  await client.json("POST", "/new", { name: game, after: 1 + ((number * 7) % steps) });
  await client.news(game, (news) => news.standing);
  return { client, game };
}

/**
 * Gives the milliseconds from each save until its module has arrived.
 * @param {Awaited<ReturnType<typeof seat>>} student
 */
async function work({ client, game }) {
  const [source, began] = [await client.source(game), performance.now()];
  const waits = [];
  for (let count = 0; count < SAVES; count++) {
    // Each save falls anywhere in its ten seconds, so some come in bursts.
    await sleep(Math.max(0, began + (count + Math.random()) * BETWEEN_SAVES - performance.now()));
    const saved = performance.now();
    await client.save(game, source.replace("background(", `background(rgb(${count}, 9, 9)); canvas.background(`));
    const { error } = await client.news(game);
    if (error) throw new Error(error.text);
    await client.ask("GET", `/sketch/${game}/code`);
    waits.push(performance.now() - saved);
  }
  return waits;
}

console.log("| Students | Median, s | 95th percentile, s | The server's most memory, MB | kB for a save |");
console.log("|---|---|---|---|---|");
for (const size of [1, 30, 100]) {
  const server = await new ClassServer().start();
  const students = [];
  for (let number = 0; number < size; number++) students.push(await seat(server, number));
  for (const { client } of students) client.bytes = 0;
  const waits = (await Promise.all(students.map(work))).flat().sort((one, other) => one - other);
  const seconds = (/** @type {number} */ share) => (waits[Math.floor(waits.length * share)] / 1000).toFixed(2);
  const memory = Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.process?.pid}/status`, "utf8"))?.[1]);
  const bytes = students.reduce((sum, { client }) => sum + client.bytes, 0) / waits.length;
  const row = [size, seconds(0.5), seconds(0.95), Math.round(memory / 1000), Math.round(bytes / 1000)];
  console.log(`| ${row.join(" | ")} |`);
  await server.stop();
}
