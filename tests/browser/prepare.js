// Makes the pages that the tests open: each game's in the checkout, and one in a project from `new`.

import fs from "node:fs";
import path from "node:path";
import { GAMES, SITE, WORK, makeProject, pageOf, succeed } from "./rig.js";
import { ClassServer } from "./server.js";

const project = makeProject("trouble", {
  "sketches/trouble.rs": "tests/browser/fixtures/trouble.rs",
  "assets/walk/Step0.PNG": "crates/engine/art/player.png",
  "assets/walk/step1.png": "crates/engine/art/enemy.png",
  "assets/photo.jpg": "crates/engine/tests/system/pictures/photo.jpg",
  "assets/of_another_sketch.png": "crates/engine/art/enemy.png",
});
for (const game of GAMES) process.stdout.write(succeed("sketchcade", ["web", game, "--out", pageOf(game)]));
// Each project has an id of its own, so this page is another project's.
succeed("sketchcade", ["web", "trouble", "--out", pageOf("namesake")], project);
fs.writeFileSync(path.join(project, ".sketchcade-id"), "another");
const listing = succeed("sketchcade", ["web", "trouble", "--out", pageOf("trouble")], project);
fs.writeFileSync(path.join(WORK, "trouble.txt"), listing);
// The first start builds the server and downloads the editor.
await (await new ClassServer().start()).stop();

// This also compiles and runs the example of every call.
succeed("sketchcade", ["docs", "--out", SITE, "shooter"]);
