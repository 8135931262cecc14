//! Disks that land are put in a free list, and yet a new one is made for every throw.
//! Use a free disk whenever there is one.

use sketchcade::prelude::*;

#[derive(Clone)]
struct Model {
    used: Vec<Disk>,
    free: Vec<Disk>,
    made: u32,
}

fn main() {
    sketch(model).size(600, 400).update(update).view(view).watch(watch).run();
}

fn model(_game: &mut Game) -> Model {
    Model { used: Vec::new(), free: Vec::new(), made: 0 }
}

fn update(game: &mut Game, model: &mut Model) {
    if game.every(30) {
        let mut disk = get_disk(model);
        disk.position = vec2(0.0, 100.0);
        disk.velocity = vec2(game.random(4.0, 7.0), game.random(5.0, 9.0));
        model.used.push(disk);
    }
    for disk in &mut model.used {
        disk.fly(0.2, 1.0);
        if disk.position.y < 0.0 {
            model.free.push(*disk);
        }
    }
    model.used.retain(|disk| disk.position.y >= 0.0);
}

fn get_disk(model: &mut Model) -> Disk {
    model.made += 1;
    Disk::new(DiskKind::Blue)
}

fn view(canvas: &mut Canvas, model: &Model) {
    canvas.background(NIGHT);
    canvas.fill(SKY);
    for disk in &model.used {
        canvas.ellipse(disk.position.x, 400.0 - disk.position.y, 50.0, 24.0);
    }
    canvas.scoreboard(&[format!("Made {}", model.made), format!("Free {}", model.free.len())]);
}

fn watch(watch: &mut Watch, model: &Model) {
    let mut places = Vec::new();
    for disk in &model.used {
        places.push(disk.position);
    }
    watch.add("made", &model.made);
    watch.add("free", &model.free.len());
    watch.add("used", &places);
}
