// What the tests and the benchmark of the studio share: a server of their own, and people who ask it without a browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { ENVIRONMENT, ROOT, programOf, scratchFile } from "./rig.js";

/** @typedef {{ status: number, headers: http.IncomingHttpHeaders, body: Buffer, text: string }} Answer */

/** The command, serving until it is stopped. */
export class Server {
  /** The first line that it printed. */
  address = new URL("about:blank");
  /** @type {import("node:child_process").ChildProcess | undefined} */
  process;

  /**
   * @param {string[]} options
   * @param {string} cwd
   */
  constructor(options, cwd = ROOT) {
    this.options = options;
    this.cwd = cwd;
  }

  /** A second start takes the same port. */
  async start() {
    const options = [...this.options, "--port", this.address.port || "0"];
    const server = spawn(programOf("sketchcade"), options, { cwd: this.cwd, env: ENVIRONMENT });
    this.process = server;
    let log = "";
    server.stderr.on("data", (text) => (log += text));
    const [printed] = await Promise.race([once(server.stdout, "data"), once(server, "close")]);
    assert(printed instanceof Buffer, log);
    this.address = new URL(String(printed).split("\n")[0]);
    return this;
  }

  /** As `kill -9` does, so that it has no time to finish anything. */
  async stop() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }
}

export class ClassServer extends Server {
  constructor(folder = scratchFile("Class 7b")) {
    super(["class", folder]);
    this.folder = folder;
  }

  /** @returns {string} */
  get code() {
    return JSON.parse(this.read(".class.json")).code;
  }

  /** @param {string} file */
  read(file) {
    return fs.readFileSync(path.join(this.folder, file), "utf8");
  }

  /** @param {string} name */
  async student(name) {
    const student = new Client(this.address);
    await student.json("POST", "/join", { code: this.code, name });
    return student;
  }

  async teacher() {
    const teacher = new Client(this.address);
    await teacher.ask("GET", this.address.pathname + this.address.search);
    return teacher;
  }
}

/** Asks as our own page does, and keeps its cookie. */
export class Client {
  cookie = "";
  /** In the bodies of all answers, as they were sent. */
  bytes = 0;

  /** @param {URL} address */
  constructor(address) {
    this.address = address;
  }

  /**
   * @param {string} method
   * @param {string} path Sent as it is, with any `..`.
   * @param {unknown} [value] Bytes are sent as they are, and anything else as JSON.
   * @param {Record<string, string | undefined>} [changed] Headers.
   * @returns {Promise<Answer>}
   */
  async ask(method, path, value, changed) {
    const { hostname, port, origin } = this.address;
    const all = Object.entries({ origin, cookie: this.cookie, ...changed });
    const headers = Object.fromEntries(all.filter(([, value]) => value !== undefined));
    const request = http.request({ hostname, port, path, method, headers });
    request.end(value instanceof Buffer ? value : JSON.stringify(value));
    const [response] = /** @type {http.IncomingMessage[]} */ (await once(request, "response"));
    const body = Buffer.concat(await response.toArray());
    this.cookie = response.headers["set-cookie"]?.[0].split(";")[0] ?? this.cookie;
    this.bytes += body.length;
    return { status: response.statusCode ?? 0, headers: response.headers, body, text: String(body) };
  }

  /** @type {(...parts: Parameters<Client["ask"]>) => Promise<number>} */
  async status(...parts) {
    return (await this.ask(...parts)).status;
  }

  /** @type {(...parts: Parameters<Client["ask"]>) => Promise<any>} */
  async json(...parts) {
    const { status, text } = await this.ask(...parts);
    assert.equal(status, 200, text);
    return JSON.parse(text);
  }

  /** @type {(sketch: string) => Promise<string>} */
  async source(sketch) {
    return (await this.json("GET", `/sketch/${sketch}/files`))[0].text;
  }

  /** @type {(sketch: string, text: string) => Promise<string>} Gives the new version. */
  save(sketch, text) {
    return this.json("PUT", `/sketch/${sketch}/files/main.rs`, { text });
  }

  /** @type {(sketch: string, isSo?: (news: News) => unknown) => Promise<News>} By default, until the build is done. */
  async news(sketch, isSo = (/** @type {News} */ news) => !news.is_building) {
    let news = await this.json("GET", `/sketch/${sketch}/news`);
    while (!isSo(news)) news = await this.json("GET", `/sketch/${sketch}/news?seen=${news.number}`);
    return news;
  }
}
