// Pictures on their way out of the page: what is shown, an SVG, or a poster that comes band by band.

import { byId, download, messageOf, part } from "#dom";
import { complain, say } from "#notices";
import { canvas } from "#screen";

/** As in crates/engine/src/canvas/svg.rs. */
const PICTURE_MARK = "@picture@";

export class Exports {
  /** @type {ArrayBuffer[]} The plain pictures that belong to the next SVG or band. */
  #pictures = [];
  /** @type {OffscreenCanvas | undefined} */
  #poster;

  /** @param {import("#shell").Shell} shell */
  constructor(shell) {
    this.shell = shell;
    const paper = byId("poster", HTMLSelectElement);
    /** @param {unknown} error */
    const fail = (error) => complain(`Not saved: ${messageOf(error)}`);
    part("save-picture").onclick = () => this.savePicture();
    part("save-svg").onclick = () => shell.order({ Export: "Svg" });
    paper.onchange = () => {
      shell.order({ Export: { Poster: paper.value } });
      paper.value = "";
    };
    shell.on("Exported", (picture) => this.#pictures.push(picture));
    shell.on("Svg", (svg) => this.#saveSvg(svg).catch(fail));
    shell.on("Band", (band) => this.#addBand(band).catch(fail));
  }

  savePicture() {
    const name = `${this.shell.pack.name}-seed${this.shell.status?.seed ?? ""}.png`;
    canvas.toBlob((picture) => picture && download(picture, name));
  }

  /** @param {Heard["Svg"]} svg */
  async #saveSvg({ name, text, remarks }) {
    const addresses = await Promise.all(this.#pictures.splice(0).map((picture) => toPng(picture).then(toAddress)));
    const whole = text.replaceAll(PICTURE_MARK, () => addresses.shift() ?? "");
    download(new Blob([whole], { type: "image/svg+xml" }), `${name}.svg`);
    say(`Saved ${name}.svg.${remarks}`);
  }

  /** @param {Heard["Band"]} band */
  async #addBand({ name, size: [width, height], top }) {
    const rows = toImageData(this.#pictures.splice(0)[0]);
    if (top === 0) this.#poster = new OffscreenCanvas(width, height);
    const poster = this.#poster;
    poster?.getContext("2d")?.putImageData(rows, 0, top);
    if (!poster || top + rows.height < height) return;
    this.#poster = undefined;
    const file = await poster.convertToBlob().catch(() => null);
    if (!file) throw new Error("this browser cannot hold so large a picture. Choose a smaller paper.");
    download(file, `${name}.png`);
    say(`Saved ${name}.png, of ${width} by ${height} pixels.`);
  }
}

/** @param {ArrayBuffer} plainPicture */
function toImageData(plainPicture) {
  const [, width, height] = new Uint32Array(plainPicture, 0, 3);
  return new ImageData(new Uint8ClampedArray(plainPicture, 12), width, height);
}

/** @param {ArrayBuffer} plainPicture */
export function toPng(plainPicture) {
  const pixels = toImageData(plainPicture);
  const copy = new OffscreenCanvas(pixels.width, pixels.height);
  copy.getContext("2d")?.putImageData(pixels, 0, 0);
  return copy.convertToBlob();
}

/** @type {(file: Blob) => Promise<string>} */
function toAddress(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(file);
  });
}
