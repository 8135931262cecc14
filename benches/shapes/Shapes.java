// The scenes of sketchcade.rs, in Processing's default renderer.

import processing.core.*;

public class Shapes extends PApplet {
  final int kind = Integer.parseInt(System.getenv("KIND")), count = Integer.parseInt(System.getenv("COUNT"));
  final float[][] corners = {{0, -9}, {9, -2}, {5, 8}, {-5, 8}, {-9, -2}};
  PImage sprite;
  long began;

  public static void main(String[] arguments) { PApplet.main("Shapes"); }

  public void settings() { size(1200, 800); }

  public void setup() {
    frameRate(100000);
    sprite = loadImage("assets/enemy.png");
  }

  public void draw() {
    if (frameCount == 2) println("shown");
    if (frameCount == 20) began = System.nanoTime();
    double seconds = (System.nanoTime() - began) / 1e9;
    if (frameCount > 20 && seconds > 2) {
      System.out.println(1000 * seconds / (frameCount - 20));
      Runtime.getRuntime().halt(0);
    }
    background(20 + frameCount % 2);
    for (int i = 0; i < count; i++) {
      float x = (i * 37 % 1200 + frameCount * (1 + i % 5) * 0.7f) % 1200;
      float y = (i * 91 % 797 + frameCount * (1 + i % 3) * 0.3f) % 800;
      int paint = color(i % 256, 150, 255 - i % 200);
      fill(paint);
      noStroke();
      switch (kind == 6 ? i % 6 : kind) {
        case 0 -> circle(x, y, 8);
        case 1 -> {
          pushMatrix();
          translate(x, y);
          rotate((i + frameCount) * 0.05f);
          stroke(255);
          rect(-8, -5, 16, 10);
          popMatrix();
        }
        case 2 -> {
          stroke(paint);
          line(x, y, x + 20, y + i % 41 - 20);
        }
        case 3 -> image(sprite, x, y, 24, 24);
        case 4 -> text((i + frameCount) % 1000, x, y);
        default -> {
          beginShape();
          for (float[] corner : corners) vertex(x + corner[0], y + corner[1]);
          endShape(CLOSE);
        }
      }
    }
  }
}
