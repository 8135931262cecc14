//! The server behind `studio`, `class` and `watch --web`, and the site of `docs`. `docs/studio.md` says what
//! the server promises.
//!
//! Each module imports only from those above it here. The page's own code is in `web/studio`.

// anstream's printing macros replace the standard ones, which panic on a closed pipe.
#[macro_use]
extern crate anstream;

mod limits;

mod http;

mod editor;

mod lanes;

mod history;

mod desk;

mod assets;

mod manual;

mod lessons;

mod pictures;

mod site;

mod bench;

mod workshop;

mod downloads;

mod roster;

mod routes;

mod teacher;

mod class;

mod door;

use door::Door;
use sketchcade_command::Result;
use sketchcade_command::serving::{Address, Job, Service};
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A browser stores unsaved drafts separately for each port, so each command has a fixed default port.
const STUDIO_PORT: u16 = 8640;
const CLASS_PORT: u16 = 8641;

/// Does what the command has asked for.
pub fn serve(job: Job) -> Result<ExitCode> {
    match job {
        Job::Serve(service, address) => listen(service, address),
        Job::Site(folder, games) => site::make(&folder, &games),
    }
}

/// Serves until the process is ended.
fn listen(service: Service, address: Address) -> Result<ExitCode> {
    let origin = address.origin.map(|origin| origin.trim_end_matches('/').to_ascii_lowercase());
    if origin.as_ref().is_some_and(|origin| door::host_of(origin).is_none()) {
        return Err("--origin takes the start of an address, as in https://example.org".into());
    }
    let listener = match (&service, address.port) {
        (Service::Class(_), port) => bind(Ipv4Addr::UNSPECIFIED, port.unwrap_or(CLASS_PORT)),
        (_, Some(port)) => bind(Ipv4Addr::LOCALHOST, port),
        (Service::Studio, None) => {
            bind(Ipv4Addr::LOCALHOST, STUDIO_PORT).or_else(|_| bind(Ipv4Addr::LOCALHOST, 0))
        }
        (Service::Watch(..), None) => bind(Ipv4Addr::LOCALHOST, 0),
    }?;
    let port = listener.local_addr().map_err(|cause| cause.to_string())?.port();
    let door: &'static Door = Box::leak(Box::new(Door::open(service, port, origin)?));
    door.announce();
    http::serve(listener, door)
        .map(|()| ExitCode::SUCCESS)
        .map_err(|cause| format!("the server stopped: {cause}"))
}

fn bind(host: Ipv4Addr, port: u16) -> Result<TcpListener> {
    TcpListener::bind((host, port))
        .map_err(|cause| format!("cannot listen on port {port}: {cause}. Choose another with --port"))
}

/// A panic in one request must not end the class, so a poisoned lock is used as it is.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In seconds since 1970.
fn now() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}
