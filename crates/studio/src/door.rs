//! Decides who may ask what.
//!
//! `studio` and `watch --web` have one user, whose address begins with a secret. A class has a cookie for each
//! browser. In both, a request that changes something must come from our own page.

use crate::bench::Person;
use crate::class::{Class, Visitor};
use crate::desk::Desk;
use crate::editor::Statics;
use crate::http::{Answered, Reply, Request, Site, not_found, refuse};
use crate::lessons::Lessons;
use crate::limits::{LARGEST_REQUEST, LARGEST_UPLOAD};
use crate::roster::{Roster, digest, new_secret};
use crate::routes::{Server, Visit, sketch};
use crate::workshop::{Workshop, id_of, progress_file};
use crate::{locked, teacher};
use serde_json::{Value, json};
use sketchcade_command::Result;
use sketchcade_command::project::Project;
use sketchcade_command::serving::Service;
use sketchcade_engine::session::opening::Opening;
use sketchcade_engine::system::files::{read_text, write_whole};
use sketchcade_web::studio;
use std::net::IpAddr;
use std::sync::Arc;

pub struct Door {
    server: Server,
    /// `None` under `watch --web`.
    statics: Option<Statics>,
    users: Users,
    port: u16,
    /// Another address of this server, which the user has named.
    origin: Option<String>,
}

enum Users {
    One { secret: String, person: Arc<Person>, watched: Option<String> },
    Class(Class),
}

pub fn host_of(origin: &str) -> Option<&str> {
    let host = origin.strip_prefix("https://").or(origin.strip_prefix("http://"))?;
    (!host.is_empty() && !host.contains(['/', '?', '#', ' '])).then_some(host)
}

impl Door {
    pub fn open(service: Service, port: u16, origin: Option<String>) -> Result<Door> {
        let here = || match service {
            Service::Class(_) => Project::here()?.map_or_else(Project::library, Ok),
            _ => Project::required(),
        };
        let project = here()?;
        let course = if Lessons::are_in(&project) {
            here()?
        } else {
            Project { target: project.target.clone(), ..Project::library()? }
        };
        let lessons = Lessons::read(course)?;
        let cache = project.workshop()?.join("editor");
        std::fs::create_dir_all(&cache)
            .map_err(|cause| format!("cannot make {}: {cause}", cache.display()))?;
        let is_watch = matches!(service, Service::Watch(..));
        // A teacher hands out the sketches of the project that the class is served from.
        let examples = if matches!(service, Service::Class(_)) { here()? } else { Project::library()? };
        let exercises = lessons.exercise_names();
        let (users, opening) = match service {
            Service::Class(folder) => {
                let roster = Roster::open(&folder, exercises)?;
                let is_secure = origin.as_ref().is_some_and(|origin| origin.starts_with("https"));
                (Users::Class(Class::new(roster, is_secure)), Opening::default())
            }
            Service::Studio => {
                (Users::one(lasting_secret(&project)?, project, exercises, None), Opening::default())
            }
            Service::Watch(name, opening) => {
                (Users::one(new_secret(), project, exercises, Some(name)), *opening)
            }
        };
        let statics = (!is_watch).then(|| Statics::load(&cache)).transpose()?;
        let server = Server { workshop: Workshop::new(lessons, !is_watch)?, examples, opening };
        Ok(Door { server, statics, users, port, origin })
    }

    /// The first line of standard output is the address to open.
    pub fn announce(&'static self) {
        let own = self.origin.clone().unwrap_or(format!("http://127.0.0.1:{}", self.port));
        match &self.users {
            Users::One { secret, person, watched } => {
                watched.iter().for_each(|name| drop(self.server.workshop.refresh(person, name)));
                eprintln!("Press Ctrl-C to stop. Open this in your browser:");
                println!("{own}/{secret}/");
            }
            Users::Class(class) => {
                let settings = &locked(&class.roster).settings;
                eprintln!(
                    "Press Ctrl-C to stop. This is the teacher's page, so keep its address to yourself:"
                );
                println!("{own}/teacher?key={}", settings.teacher_key);
                println!(
                    "Students open {}, and type the code {}.",
                    self.addresses().join(" or "),
                    settings.code
                );
            }
        }
    }

    /// Where students find the class.
    fn addresses(&self) -> Vec<String> {
        let hosts = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
        let mut hosts: Vec<IpAddr> = hosts
            .filter(|host| matches!(host, IpAddr::V4(host) if !host.is_loopback() && !host.is_link_local()))
            .collect();
        hosts.extend(hosts.is_empty().then_some(IpAddr::from([127, 0, 0, 1])));
        self.origin.clone().map_or_else(
            || hosts.iter().map(|host| format!("http://{host}:{}", self.port)).collect(),
            |origin| vec![origin],
        )
    }

    /// Another site can make the browser send a request here, but it cannot choose the `Origin` header.
    fn is_from_own_page(&self, request: &Request) -> bool {
        match (request.header("origin"), request.header("host")) {
            (Some(origin), host) => host_of(origin) == host || Some(origin) == self.origin.as_deref(),
            (None, _) => request.method == "GET",
        }
    }

    /// Another site can also point its own name at this machine, which shows in the `Host` header.
    fn is_for_this_machine(&self, request: &Request) -> bool {
        let host = request.header("host");
        // Any port is accepted, as an editor may forward the port under another number.
        let is_local =
            matches!(host.and_then(|host| host.split(':').next()), Some("127.0.0.1" | "localhost"));
        is_local || host.is_some() && host == self.origin.as_deref().and_then(host_of)
    }

    fn statics(&self) -> Answered<&Statics> {
        self.statics.as_ref().ok_or_else(not_found)
    }

    fn answer_class(&'static self, class: &Class, visitor: &Visitor, request: &Request) -> Answered {
        let statics = self.statics()?;
        match (visitor, &request.method[..], &request.parts()[..]) {
            (Visitor::Teacher, "GET", ["teacher"]) => {
                let roster = locked(&class.roster);
                let cookie = class.cookie(&roster, "teacher", &roster.settings.teacher_key, None);
                Ok(statics.page(studio::TEACHER, "teacher").with("set-cookie", cookie))
            }
            (Visitor::Teacher, ..) => {
                teacher::answer(&self.server, &class.roster, &self.addresses(), request)
            }
            (_, "POST", ["join"]) => class.join(request),
            (Visitor::Stranger, "GET", [""]) => Ok(statics.page(studio::JOIN, "join")),
            (Visitor::Stranger, ..) => Err(refuse(401, "You are signed out.")),
            (Visitor::Person(person, _), "POST", ["leave"]) => {
                let mut roster = locked(&class.roster);
                let token = request.cookie(&format!("student-{}", roster.settings.id)).unwrap_or("");
                roster.sign_out(&person.id, token)?;
                Ok(Reply::json(()).with("set-cookie", class.cookie(&roster, "student", "", Some(0))))
            }
            (Visitor::Person(..) | Visitor::Guest(_), "GET", [""]) => {
                Ok(statics.page(studio::STUDIO, "main"))
            }
            (Visitor::Person(person, _) | Visitor::Guest(person), ..) => {
                let visit = Visit {
                    server: &self.server,
                    person,
                    request,
                    is_guest: matches!(visitor, Visitor::Guest(_)),
                };
                visit.answer(|| {
                    let roster = locked(&class.roster);
                    roster.find(&person.id).map_or(
                        Value::Null,
                        |student| json!({ "name": student.name, "key": student.record.key }),
                    )
                })
            }
        }
    }
}

impl Users {
    fn one(secret: String, project: Project, exercises: Vec<String>, watched: Option<String>) -> Users {
        let progress =
            read_text(&progress_file(&project)).ok().and_then(|json| serde_json::from_str(&json).ok());
        let id = id_of(&project);
        let person =
            Person::new(id, Desk::of_project(Arc::new(project), exercises), progress.unwrap_or_default());
        Users::One { secret, person, watched }
    }
}

/// The secret in the studio's address. It is the same at each start, so that an open page finds the restarted server.
fn lasting_secret(project: &Project) -> Result<String> {
    let file = project.workshop()?.join(format!("secret-{}", id_of(project)));
    if let Some(secret) = read_text(&file).ok().filter(|secret| secret.len() == 32) {
        return Ok(secret);
    }
    let secret = new_secret();
    write_whole(&file, b"")?;
    #[cfg(unix)]
    std::fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o600))
        .map_err(|cause| cause.to_string())?;
    write_whole(&file, secret.as_bytes()).map(|()| secret)
}

impl Site for Door {
    type Visitor = Visitor;

    fn admit(&self, request: &mut Request) -> Answered<(Visitor, usize)> {
        let visitor = match &self.users {
            _ if !self.is_from_own_page(request) => {
                return Err(refuse(
                    403,
                    "This request comes from another site. Behind a proxy, give --origin.",
                ));
            }
            Users::Class(class) => class.identify(request)?,
            Users::One { secret, person, .. }
                if request.path.len() > 1
                    && digest(&request.path[0]) == digest(secret)
                    && self.is_for_this_machine(request) =>
            {
                request.path.remove(0);
                Visitor::Person(person.clone(), Arc::default())
            }
            Users::One { .. } => {
                return Err(refuse(
                    403,
                    "Open the address that the command printed. In a cloud editor, give it --origin.",
                ));
            }
        };
        let most = match (&visitor, &request.parts()[..]) {
            (Visitor::Stranger, _) => 2000,
            (_, ["assets", _]) => LARGEST_UPLOAD,
            _ => LARGEST_REQUEST,
        };
        Ok((visitor, most))
    }

    fn answer(&'static self, visitor: &Visitor, request: &Request) -> Answered {
        let visit = |person| Visit { server: &self.server, person, request, is_guest: false };
        match (&self.users, &request.parts()[..]) {
            (Users::One { person, watched: Some(name), .. }, path) => {
                // This policy replaces the default, which forbids frames, as a cloud editor shows the game in a frame.
                Ok(sketch::answer_for_game(&visit(person), name, path)?
                    .with("content-security-policy", "base-uri 'none'"))
            }
            (_, ["static", _, name]) => self.statics()?.file(name),
            (Users::One { .. }, [""]) => Ok(self.statics()?.page(studio::STUDIO, "main")),
            (Users::One { person, .. }, _) => visit(person).answer(|| Value::Null),
            (Users::Class(class), _) => self.answer_class(class, visitor, request),
        }
    }
}
