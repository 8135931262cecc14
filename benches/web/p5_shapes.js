// The scenes of shapes.rs. `measure.js` puts this function into a page, after p5.js.

/** @type {(p: any, spriteAddress: string) => void} */
export function p5Shapes(p, spriteAddress) {
  const [kind, count] = (location.hash.match(/\d+/g) ?? []).map(Number);
  const corners = [0, -9, 9, -2, 5, 8, -5, 8, -9, -2];
  /** @type {unknown} */
  let sprite;
  p.setup = async () => {
    p.createCanvas(1200, 800);
    sprite = await p.loadImage(spriteAddress);
  };
  p.draw = () => {
    const frame = p.frameCount;
    p.background(20 + (frame % 30));
    for (let i = 0; i < count; i++) {
      const x = (((i * 37) % 1200) + frame * (1 + (i % 5)) * 0.7) % 1200;
      const y = (((i * 91) % 797) + frame * (1 + (i % 3)) * 0.3) % 800;
      const shape = kind === 6 ? i % 6 : kind;
      // Only the colours that the shape uses, as each call is dear here.
      if (shape === 2) {
        p.stroke(i % 256, 150, 255 - (i % 200));
      } else if (shape !== 3) {
        p.fill(i % 256, 150, 255 - (i % 200));
        p.noStroke();
      }
      if (shape === 0) p.circle(x, y, 8);
      if (shape === 1) {
        p.push();
        p.translate(x, y);
        p.rotate((i + frame) * 0.05);
        p.stroke(255);
        p.rect(-8, -5, 16, 10);
        p.pop();
      }
      if (shape === 2) p.line(x, y, x + 20, y + (i % 41) - 20);
      if (shape === 3) p.image(sprite, x, y, 24, 24);
      if (shape === 4) p.text((i + frame) % 1000, x, y);
      if (shape === 5) {
        p.beginShape();
        for (let corner = 0; corner < 10; corner += 2) p.vertex(x + corners[corner], y + corners[corner + 1]);
        p.endShape(p.CLOSE);
      }
    }
    if (frame === 1) performance.mark("first frame");
    dispatchEvent(new Event("drawn"));
  };
}
