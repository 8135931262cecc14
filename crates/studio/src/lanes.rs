//! Queues of work. In a lane, each person has at most one job running, and one job waiting for each subject.
//! So nobody can crowd out the others, and a newer save replaces a waiting save.

use crate::locked;
use std::collections::{BTreeSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};

type Job = Box<dyn FnOnce() + Send>;

#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    Usual,
    /// On Linux, the lane's threads and the programs that they start run at a lower priority.
    Low,
}

pub struct Lane(Arc<(Mutex<Queue>, Condvar)>);

#[derive(Default)]
struct Queue {
    /// Each entry is an owner, a subject and the job.
    waiting: VecDeque<(String, String, Job)>,
    running: BTreeSet<String>,
}

impl Lane {
    pub fn new(threads: usize, priority: Priority) -> Lane {
        let shared = Arc::new((Mutex::default(), Condvar::new()));
        for _ in 0..threads {
            let shared = shared.clone();
            std::thread::spawn(move || {
                if priority == Priority::Low {
                    step_back();
                }
                // Without a pool of its own, a job's parallel parts would run at the usual priority.
                let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(16 << 20).build();
                pool.expect("the system refuses a thread").install(|| work(&shared));
            });
        }
        Lane(shared)
    }

    /// A waiting job of the same owner and subject is dropped, and this one takes its place in the queue.
    pub fn add(&self, owner: &str, subject: &str, job: impl FnOnce() + Send + 'static) {
        let (queue, has_changed) = &*self.0;
        let waiting = &mut locked(queue).waiting;
        match waiting.iter_mut().find(|(other, about, _)| other == owner && about == subject) {
            Some((_, _, older)) => *older = Box::new(job),
            None => waiting.push_back((owner.into(), subject.into(), Box::new(job))),
        }
        has_changed.notify_one();
    }

    /// Waits for the job's result. `None` if a newer one has replaced it.
    pub fn run<T: Send + 'static>(
        &self,
        owner: &str,
        subject: &str,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = mpsc::channel();
        self.add(owner, subject, move || drop(sender.send(job())));
        result.recv().ok()
    }
}

fn work((queue, has_changed): &(Mutex<Queue>, Condvar)) {
    let mut guard = locked(queue);
    loop {
        let next = guard.waiting.iter().position(|(owner, ..)| !guard.running.contains(owner));
        let Some((owner, _, job)) = next.and_then(|index| guard.waiting.remove(index)) else {
            guard = has_changed.wait(guard).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        guard.running.insert(owner.clone());
        drop(guard);
        catch_unwind(AssertUnwindSafe(job)).ok();
        guard = locked(queue);
        guard.running.remove(&owner);
        has_changed.notify_one();
    }
}

/// Lowers this thread's priority on Linux. The threads and programs that it starts inherit that priority.
/// Nice 10 still gets a tenth of a busy core. At the lowest priority, checks would not finish while another
/// program kept the machine busy.
fn step_back() {
    // SAFETY: the call takes only numbers.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 10);
    }
}

#[test]
fn a_newer_job_replaces_a_waiting_one_and_a_stuck_owner_holds_up_nobody_else() {
    let lane = Lane::new(2, Priority::Usual);
    let ((started, has_started), (release, is_released)) = (mpsc::channel(), mpsc::channel::<()>());
    let (done, finished) = mpsc::channel();
    lane.add("stuck", "game", move || {
        started.send(()).unwrap();
        is_released.recv().ok();
    });
    has_started.recv().unwrap();
    for number in 1..=3 {
        let done = done.clone();
        lane.add("stuck", "game", move || done.send(number).unwrap());
    }
    drop(done);
    assert_eq!(lane.run("other", "game", || 7), Some(7));
    drop(release);
    assert_eq!(finished.iter().collect::<Vec<_>>(), [3]);
}
