//! Every limit of the server. `docs/studio.md` lists them for teachers.

use std::time::{Duration, Instant};

/// In bytes.
pub const LARGEST_SOURCE: usize = 200_000;
pub const LARGEST_UPLOAD: usize = 10_000_000;
/// Any other request, such as the replay that shows a teacher a student's moment.
pub const LARGEST_REQUEST: usize = 2_000_000;
pub const MOST_PIXELS: u64 = 4096 * 4096;

/// For each student.
pub const MOST_STORED: u64 = 100_000_000;
pub const MOST_SKETCHES: usize = 100;
pub const MOST_ASSETS: usize = 300;
pub const MOST_FILES_IN_A_SKETCH: usize = 20;
pub const MOST_VERSIONS_OF_A_FILE: usize = 200;
pub const MOST_REQUESTS_AT_ONCE: usize = 24;

pub const MOST_STUDENTS: usize = 200;
pub const MOST_CONNECTIONS: usize = 4000;
/// A whole room may be behind one address.
pub const MOST_CONNECTIONS_OF_AN_ADDRESS: usize = 1000;
pub const TIME_FOR_HEADERS: Duration = Duration::from_secs(30);
pub const TIME_FOR_A_BODY: Duration = Duration::from_secs(120);

/// A build that needs more processor time than this is restarted in the low-priority lane.
pub const TIME_FOR_A_QUICK_BUILD: Duration = Duration::from_secs(3);
pub const TIME_FOR_A_BUILD: Duration = Duration::from_secs(20);
pub const MEMORY_FOR_A_BUILD: u64 = 1 << 30;

/// A token bucket: it allows a burst, and then a steady rate.
pub struct Allowance {
    left: f32,
    burst: f32,
    per_second: f32,
    counted: Instant,
}

impl Allowance {
    pub fn of_requests() -> Allowance {
        Allowance::new(300.0, 30.0)
    }

    /// Limits wrong codes and keys from one address. At this rate, guessing a class's code takes decades.
    pub fn of_guesses() -> Allowance {
        Allowance::new(30.0, 0.25)
    }

    /// Limits the seconds that one person's builds may spend in the quick lane.
    pub fn of_quick_builds() -> Allowance {
        Allowance::new(8.0, 0.25)
    }

    fn new(burst: f32, per_second: f32) -> Allowance {
        Allowance { left: burst, burst, per_second, counted: Instant::now() }
    }

    pub fn is_used_up(&mut self) -> bool {
        self.left = (self.left + self.counted.elapsed().as_secs_f32() * self.per_second).min(self.burst);
        self.counted = Instant::now();
        self.left < 1.0
    }

    pub fn spend(&mut self, amount: f32) {
        self.left -= amount;
    }
}
