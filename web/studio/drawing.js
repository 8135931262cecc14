// A sprite's or a map's text as frames of letters, and back. src/sprite.rs and src/tile_map read the same text.

export class Drawing {
  /** @type {string[][][]} By frame, row and column. A map has one frame. */
  frames;

  /**
   * @param {"sprite" | "map"} kind
   * @param {string} text What is between the quotes.
   * @param {string} indent For the rows, unless they have an indentation already.
   */
  constructor(kind, text, indent) {
    const lines = text
      .replace(/^\\\n/, "\n")
      .replace(/\\n(?:\\\n)?/g, "\n")
      .trimEnd()
      .split("\n");
    const isColour = (/** @type {string} */ line) => kind === "sprite" && line.includes("=");
    const indents = lines.slice(1).flatMap((line) => (line.trim() ? [line.search(/\S/)] : []));
    const shared = indents.length > 0 ? Math.min(...indents) : 0;
    this.indent = " ".repeat(shared) || indent;
    this.colourLines = lines.filter(isColour).map((line) => line.trim());
    const rows = lines.map((line, index) => (index === 0 ? line.trimStart() : line.slice(shared)).trimEnd());
    const first = rows.findIndex((row) => row !== "");
    const parts =
      kind === "map"
        ? rows.slice(Math.max(first, 0)).map((row) => [row.replace(/\s/g, ".")])
        : rows.filter((row) => row !== "" && !isColour(row)).map((row) => row.trim().split(/\s+/));
    const isBlank = parts.flat().join("") === "";
    const width = isBlank ? 8 : Math.max(...parts.flat().map((letters) => [...letters].length));
    const count = Math.max(1, ...parts.map((row) => row.length));
    this.frames = Array.from({ length: count }, (_, frame) =>
      Array.from({ length: isBlank ? 8 : parts.length }, (_, y) =>
        Array.from({ length: width }, (_, x) => [...(parts[y]?.[frame] ?? "")][x] ?? "."),
      ),
    );
  }

  /** @type {(columns: number, rows: number) => void} Adds or removes these many, at the right and the bottom. */
  grow(columns, rows) {
    const width = Math.max(this.frames[0][0].length + columns, 1);
    const height = Math.max(this.frames[0].length + rows, 1);
    this.frames = this.frames.map((frame) =>
      Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => frame[y]?.[x] ?? ".")),
    );
  }

  /** With its quotes. */
  get code() {
    const rows = this.frames[0].map((_, y) => this.frames.map((frame) => frame[y].join("")).join("  "));
    const lines = [...this.colourLines, ...rows].map((line) => `\n${this.indent}${line}`);
    return `"${lines.join("")}"`;
  }
}
