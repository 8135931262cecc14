//! Who is who in a class: joining it, and the cookies that a browser is known by.

use crate::bench::Person;
use crate::http::{Answered, Reply, Request, refuse};
use crate::limits::{Allowance, MOST_REQUESTS_AT_ONCE};
use crate::locked;
use crate::roster::{Roster, digest, is_code, tidy_name};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

/// How long "remember me" lasts, in seconds: half a year.
const REMEMBERED: u32 = 180 * 24 * 3600;

pub struct Class {
    pub roster: Mutex<Roster>,
    guesses: Mutex<BTreeMap<IpAddr, Allowance>>,
    /// True if a proxy serves the class over HTTPS. Cookies then get the `Secure` attribute.
    is_secure: bool,
}

pub enum Visitor {
    Stranger,
    Teacher,
    /// The second field is a clone of `Person::answering`, which counts this request until it is answered.
    Person(Arc<Person>, #[expect(dead_code, reason = "it is only held")] Arc<()>),
    /// The teacher, viewing this student's work read-only.
    Guest(Arc<Person>),
}

#[derive(Deserialize)]
struct Joining {
    code: String,
    name: String,
    #[serde(default)]
    key: String,
    #[serde(default)]
    remembers: bool,
}

impl Class {
    pub fn new(roster: Roster, is_secure: bool) -> Class {
        Class { roster: roster.into(), guesses: Mutex::default(), is_secure }
    }

    pub fn cookie(&self, roster: &Roster, name: &str, value: &str, seconds: Option<u32>) -> String {
        let secure = if self.is_secure { "; Secure" } else { "" };
        let age = seconds.map_or(String::new(), |seconds| format!("; Max-Age={seconds}"));
        format!("{name}-{}={value}; Path=/; HttpOnly; SameSite=Lax{secure}{age}", roster.settings.id)
    }

    pub fn join(&self, request: &Request) -> Answered {
        let Joining { code, name, key, remembers } = request.json()?;
        let mut guesses = locked(&self.guesses);
        let allowance = guesses.entry(request.from).or_insert_with(Allowance::of_guesses);
        if allowance.is_used_up() {
            return Err(refuse(429, "There have been too many wrong codes. Wait a minute, and try again."));
        }
        let mut wrong = |status, text| {
            allowance.spend(1.0);
            Err(refuse(status, text))
        };
        let mut roster = locked(&self.roster);
        if !is_code(&code, &roster.settings.code) {
            return wrong(403, "That is not this class's code.");
        }
        let name = tidy_name(&name)?;
        let id = match roster.named(&name) {
            None => roster.add(name)?.record.id.clone(),
            Some(student) if is_code(&key, &student.record.key) => student.record.id.clone(),
            Some(_) if key.is_empty() => {
                return Err(refuse(
                    401,
                    "Is that you? Then type your key. If not, add a letter to your name.",
                ));
            }
            Some(_) => return wrong(401, "That is not your key. Your teacher can tell you yours."),
        };
        let token = roster.sign_in(&id)?;
        Ok(Reply::json(())
            .with("set-cookie", self.cookie(&roster, "student", &token, remembers.then_some(REMEMBERED))))
    }

    pub fn identify(&self, request: &mut Request) -> Answered<Visitor> {
        let roster = locked(&self.roster);
        let cookie = |name: &str| request.cookie(&format!("{name}-{}", roster.settings.id));
        let key = request.query("key").or(cookie("teacher"));
        let is_teacher = key.is_some_and(|key| digest(key) == digest(&roster.settings.teacher_key));
        match &request.parts()[..] {
            ["teacher" | "class" | "student", ..] if !is_teacher => {
                Err(refuse(403, "This is the teacher's page. Open the address that `class` printed."))
            }
            ["teacher" | "class", ..] => Ok(Visitor::Teacher),
            ["student", id, ..] if request.method == "GET" => {
                let person = roster.find(id)?.person.clone();
                request.path.drain(..2);
                Ok(Visitor::Guest(person))
            }
            ["student", ..] => Err(refuse(403, "Only the student can change this work.")),
            _ => match cookie("student").and_then(|token| roster.with_session(token)) {
                // On a shared machine, a page may still be open from the student before.
                Some(student) if request.header("x-person").is_some_and(|id| id != student.record.id) => {
                    Ok(Visitor::Stranger)
                }
                Some(student) => let_in(&student.person),
                None => Ok(Visitor::Stranger),
            },
        }
    }
}

fn let_in(person: &Arc<Person>) -> Answered<Visitor> {
    let mut allowance = locked(&person.requests);
    if allowance.is_used_up() || Arc::strong_count(&person.answering) > MOST_REQUESTS_AT_ONCE {
        return Err(refuse(429, "That is too much at once. Wait a moment."));
    }
    allowance.spend(1.0);
    Ok(Visitor::Person(person.clone(), person.answering.clone()))
}
