// The scenes of sketchcade.rs, in Processing's default renderer.

import processing.core.*;

public class Shapes extends PApplet {
  final int kind = setting("KIND"), count = setting("COUNT"), density = setting("DENSITY");
  final float[][] corners = {{0, -9}, {9, -2}, {5, 8}, {-5, 8}, {-9, -2}};
  PImage sprite;
  long began;

  public static void main(String[] arguments) { PApplet.main("Shapes"); }

  static int setting(String name) { return Integer.parseInt(System.getenv().getOrDefault(name, "1")); }

  public void settings() { size(kind == 15 ? 800 : 1200 * density, kind == 15 ? 600 : 800 * density); }

  public void setup() {
    frameRate(100000);
    sprite = loadImage("crates/engine/art/enemy.png");
  }

  public void draw() {
    if (frameCount == 2) println("shown");
    if (frameCount == 20) began = System.nanoTime();
    double seconds = (System.nanoTime() - began) / 1e9;
    if (frameCount > 20 && seconds > 2) {
      System.out.println(1000 * seconds / (frameCount - 20));
      Runtime.getRuntime().halt(0);
    }
    if (density > 1) scale(density);
    noStroke();
    if (kind == 15) {
      shiftColors();
      return;
    }
    if (kind >= 13) {
      everyPixel();
      return;
    }
    if (kind == 10) {
      fill(0, 8);
      rect(0, 0, 1200, 800);
    } else {
      background(20 + frameCount % 2);
    }
    if (kind == 12) {
      beginShape();
      for (int i = 0; i < count; i++) vertex((i * i * 7 + frameCount) % 1193, (i * i * 13 + i) % 797);
      endShape(CLOSE);
      return;
    }
    for (int i = 0; i < count; i++) drawShape(kind == 6 ? i % 6 : kind, i);
  }

  void drawShape(int kind, int i) {
    float x = (i * 37 % 1200 + frameCount * (1 + i % 5) * 0.7f) % 1200;
    float y = (i * 91 % 797 + frameCount * (1 + i % 3) * 0.3f) % 800;
    float size = 4 + (i * 53 + frameCount * 17) % 2003 * 0.01f;
    int paint = color(i % 256, 150, 255 - i % 200);
    fill(paint);
    noStroke();
    switch (kind) {
      case 0 -> circle(x, y, 8);
      case 1, 8, 9 -> {
        pushMatrix();
        translate(x, y);
        rotate((i + frameCount) * 0.05f);
        if (kind == 1) {
          stroke(255);
          rect(-8, -5, 16, 10);
        } else if (kind == 8) {
          rect(-size / 2, -5, size, 10);
        } else {
          image(sprite, -size, -size, size * 2, size * 2);
        }
        popMatrix();
      }
      case 2 -> {
        stroke(paint);
        line(x, y, x + 20, y + i % 41 - 20);
      }
      case 3 -> image(sprite, x, y, 24, 24);
      case 4 -> text((i + frameCount) % 1000, x, y);
      case 5 -> {
        beginShape();
        for (float[] corner : corners) vertex(x + corner[0], y + corner[1]);
        endShape(CLOSE);
      }
      case 7 -> circle(x, y, size);
      case 10 -> circle(x, y, 2);
      default -> ellipse(x, y, size, 12);
    }
  }

  void shiftColors() {
    loadPixels();
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int old = pixels[y * width + x];
        pixels[y * width + x] = color(green(old) * 0.5f + x * 0.1f, blue(old) * 0.5f + y * 0.2f, 255 - red(old));
      }
    }
    updatePixels();
  }

  // Through `pixels`, which is Processing's quickest way.
  void everyPixel() {
    loadPixels();
    for (int y = 0; y < 800; y++) {
      for (int x = 0; x < 1200; x++) {
        int green = kind == 14 ? pixels[y * width + x] >> 16 & 255 : y % 256;
        pixels[y * width + x] = color((x + frameCount) % 256, green, 150);
      }
    }
    updatePixels();
  }
}
