//! Flying disks, and the factory that uses each one again.

use sketchcade::prelude::*;

/// The three kinds of disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DiskKind {
    /// Large and slow.
    Blue,
    /// In between.
    Green,
    /// Small and fast.
    Red,
}

/// Something thrown. Unlike the rest of the library, it lives in a field of its own with y up.
///
/// ```
/// # use sketchcade::prelude::*;
/// let mut disk = Disk::new(DiskKind::Blue);
/// disk.velocity = vec2(4.0, 3.0);
/// disk.fly(2.0, 0.5);
/// assert_eq!(disk.position, vec2(2.0, 1.0));
/// assert!(disk.is_hit(vec2(3.0, 1.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disk {
    /// What it looks like and is worth.
    pub kind: DiskKind,
    /// The centre.
    pub position: Vec2,
    /// Units for each unit of time.
    pub velocity: Vec2,
    /// From rim to rim.
    pub width: f32,
}

impl Disk {
    /// A disk at rest in the middle of the field, as wide as its kind is.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let disk = Disk::new(DiskKind::Blue);
    /// canvas.text(format!("{} wide", disk.width), 20.0, 100.0);
    /// ```
    pub fn new(kind: DiskKind) -> Disk {
        let width = match kind {
            DiskKind::Blue => 2.4,
            DiskKind::Green => 1.8,
            DiskKind::Red => 1.4,
        };
        Disk { kind, position: Vec2::ZERO, velocity: Vec2::ZERO, width }
    }

    /// Lets `time` pass: gravity changes the velocity, and then the velocity changes the position.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut disk = Disk::new(DiskKind::Red);
    /// disk.velocity = vec2(26.0, 58.0);
    /// for _ in 0..11 {
    ///     disk.fly(10.0, 1.0);
    ///     canvas.circle(disk.position.x, 200.0 - disk.position.y, 12.0);
    /// }
    /// ```
    pub fn fly(&mut self, gravity: f32, time: f32) {
        self.velocity.y -= gravity * time;
        self.position += self.velocity * time;
    }

    /// Is `point` within half its width of its centre?
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let disk = Disk::new(DiskKind::Green);
    /// canvas.text(disk.is_hit(disk.position), 20.0, 100.0);
    /// ```
    pub fn is_hit(&self, point: Vec2) -> bool {
        self.position.distance(point) <= self.width / 2.0
    }
}

/// A pool of disks. It makes one only when no free one of that kind is left.
///
/// ```
/// # use sketchcade::prelude::*;
/// let mut factory = DiskFactory::default();
/// factory.launch(DiskKind::Red, vec2(0.0, 0.0), vec2(1.0, 0.0));
/// assert_eq!(factory.free_where(|disk| disk.kind == DiskKind::Red).len(), 1);
/// factory.launch(DiskKind::Red, vec2(5.0, 0.0), vec2(1.0, 0.0));
/// assert_eq!((factory.made, factory.used.len(), factory.free.len()), (1, 1, 0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiskFactory {
    /// The disks in the air, oldest first.
    pub used: Vec<Disk>,
    /// The disks that wait for another flight.
    pub free: Vec<Disk>,
    /// How many were ever made.
    pub made: u32,
}

impl DiskFactory {
    /// Puts a disk in the air.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut factory = DiskFactory::default();
    /// factory.launch(DiskKind::Red, vec2(0.0, 0.0), vec2(5.0, 10.0));
    /// canvas.text(format!("{} in the air", factory.used.len()), 20.0, 100.0);
    /// ```
    pub fn launch(&mut self, kind: DiskKind, position: Vec2, velocity: Vec2) {
        let disk = match self.free.iter().position(|disk| disk.kind == kind) {
            Some(index) => self.free.remove(index),
            None => {
                self.made += 1;
                Disk::new(kind)
            }
        };
        self.used.push(Disk { position, velocity, ..disk });
    }

    /// Frees the disks in the air for which `is_done` is true, and returns copies of them.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let mut factory = DiskFactory::default();
    /// factory.launch(DiskKind::Red, vec2(0.0, 0.0), vec2(5.0, 10.0));
    /// factory.free_where(|disk| disk.position.y < 1.0);
    /// canvas.text(format!("{} to use again", factory.free.len()), 20.0, 100.0);
    /// ```
    pub fn free_where(&mut self, is_done: impl Fn(&Disk) -> bool) -> Vec<Disk> {
        // `extract_if` takes the matching disks out of `used`. The `..` means the whole list.
        let done: Vec<Disk> = self.used.extract_if(.., |disk| is_done(disk)).collect();
        self.free.extend(&done);
        done
    }
}
