//! Requests and replies as plain values, and the hyper server that carries them.

use crate::limits::{MOST_CONNECTIONS, MOST_CONNECTIONS_OF_AN_ADDRESS, TIME_FOR_A_BODY, TIME_FOR_HEADERS};
use crate::locked;
use flate2::{Compression, write::GzEncoder};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use percent_encoding::percent_decode_str;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::net::{IpAddr, TcpListener};
use std::sync::Mutex;
use std::time::Duration;

/// Every connection is closed after this long, which frees those whose client has stopped reading. A browser
/// just opens a new connection.
const LONGEST_CONNECTION: Duration = Duration::from_secs(3600);

pub struct Request {
    pub method: String,
    /// The parts between the slashes, decoded. An address that ends in a slash ends in an empty part.
    pub path: Vec<String>,
    pub from: IpAddr,
    pub body: Bytes,
    query: String,
    headers: hyper::HeaderMap,
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: Bytes,
}

/// An error is a refusal, whose text is for the user.
pub type Answered<T = Reply> = Result<T, Reply>;

/// What answers requests.
pub trait Site: Sync {
    /// Who is asking.
    type Visitor: Send + 'static;

    /// Decides who is asking, before the body is read. It runs on the server's only async thread, so it must
    /// be quick. Returns the visitor and the largest body to accept, in bytes.
    fn admit(&self, request: &mut Request) -> Answered<(Self::Visitor, usize)>;

    /// Runs on a thread of its own, and may wait.
    fn answer(&'static self, visitor: &Self::Visitor, request: &Request) -> Answered;
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// Our queries hold only numbers and plain words, so nothing is decoded.
    pub fn query(&self, name: &str) -> Option<&str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    pub fn cookie(&self, name: &str) -> Option<&str> {
        self.header("cookie")?.split("; ").find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    pub fn parts(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }

    pub fn json<T: DeserializeOwned>(&self) -> Answered<T> {
        serde_json::from_slice(&self.body)
            .map_err(|cause| refuse(400, format!("The request cannot be read: {cause}")))
    }
}

pub fn refuse(status: u16, text: impl Into<String>) -> Reply {
    Reply { status, ..Reply::of("text/plain; charset=utf-8", text.into()) }
}

pub fn not_found() -> Reply {
    refuse(404, "There is nothing here.")
}

/// Trouble on this machine, such as a full disk. The page is told only the cause, so that no path is revealed.
impl From<String> for Reply {
    fn from(trouble: String) -> Reply {
        eprintln!("error: {trouble}");
        refuse(500, format!("The server has trouble: {}", trouble.rsplit(": ").next().unwrap_or("")))
    }
}

impl Reply {
    pub fn of(kind: &str, body: impl Into<Bytes>) -> Reply {
        Reply { status: 200, headers: vec![("content-type", kind.into())], body: body.into() }
    }

    pub fn json(value: impl Serialize) -> Reply {
        Reply::of("application/json", serde_json::to_vec(&value).unwrap_or_default())
    }

    pub fn html(page: impl Into<Bytes>) -> Reply {
        Reply::of("text/html; charset=utf-8", page)
    }

    /// `name` is a fixed name or a sketch's name, so it needs no escaping in the header.
    pub fn download(name: &str, body: impl Into<Bytes>) -> Reply {
        Reply::of("application/octet-stream", body)
            .with("content-disposition", format!("attachment; filename=\"{name}\""))
    }

    pub fn with(mut self, name: &'static str, value: impl Into<String>) -> Reply {
        self.headers.push((name, value.into()));
        self
    }

    pub fn with_status(self, status: u16) -> Reply {
        Reply { status, ..self }
    }

    /// Every browser that can run a page takes gzip.
    pub fn zipped(self) -> Reply {
        let mut zipper = GzEncoder::new(Vec::new(), Compression::new(2));
        match zipper.write_all(&self.body).and_then(|()| zipper.finish()) {
            Ok(zipped) => Reply { body: zipped.into(), ..self }.with("content-encoding", "gzip"),
            Err(_) => self,
        }
    }

    fn into_response(self) -> Result<hyper::Response<Full<Bytes>>, hyper::http::Error> {
        let mut response = hyper::Response::builder().status(self.status);
        // Strict defaults for the headers that a reply does not set: no caching, no type sniffing, no scripts
        // and no frames.
        let usual = [
            ("cache-control", "no-store"),
            ("x-content-type-options", "nosniff"),
            ("referrer-policy", "same-origin"),
            ("cross-origin-resource-policy", "same-origin"),
            ("content-security-policy", "default-src 'none'; frame-ancestors 'none'"),
        ];
        for (name, value) in
            usual.into_iter().filter(|(name, _)| !self.headers.iter().any(|(own, _)| own == name))
        {
            response = response.header(name, value);
        }
        self.headers
            .into_iter()
            .fold(response, |response, (name, value)| response.header(name, value))
            .body(Full::new(self.body))
    }
}

pub fn serve(listener: TcpListener, site: &'static impl Site) -> io::Result<()> {
    static OPEN: Mutex<BTreeMap<IpAddr, usize>> = Mutex::new(BTreeMap::new());
    allow_many_files();
    listener.set_nonblocking(true)?;
    // Each open page blocks a thread while it waits for news, so allow a thread for each connection.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MOST_CONNECTIONS)
        .build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, peer)) = listener.accept().await else {
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let from = peer.ip();
            let mut open = locked(&OPEN);
            if open.values().sum::<usize>() >= MOST_CONNECTIONS
                || open.get(&from) >= Some(&MOST_CONNECTIONS_OF_AN_ADDRESS)
            {
                continue;
            }
            *open.entry(from).or_default() += 1;
            stream.set_nodelay(true).ok();
            tokio::spawn(async move {
                let service = service_fn(|request| async move {
                    respond(site, request, from).await.unwrap_or_else(|refusal| refusal).into_response()
                });
                let mut builder = http1::Builder::new();
                builder.timer(TokioTimer::new()).header_read_timeout(TIME_FOR_HEADERS).max_buf_size(64 << 10);
                tokio::time::timeout(
                    LONGEST_CONNECTION,
                    builder.serve_connection(TokioIo::new(stream), service),
                )
                .await
                .ok();
                let mut open = locked(&OPEN);
                open.entry(from).and_modify(|count| *count -= 1);
                open.retain(|_, count| *count > 0);
            });
        }
    })
}

async fn respond(site: &'static impl Site, request: hyper::Request<Incoming>, from: IpAddr) -> Answered {
    let (head, body) = request.into_parts();
    let mut request = Request {
        method: head.method.to_string(),
        path: head
            .uri
            .path()
            .split('/')
            .skip(1)
            .map(|part| percent_decode_str(part).decode_utf8_lossy().into())
            .collect(),
        from,
        body: Bytes::new(),
        query: head.uri.query().unwrap_or("").into(),
        headers: head.headers,
    };
    let (visitor, most) = site.admit(&mut request)?;
    let too_large = || refuse(413, format!("That is too large. The limit is {} kB.", most / 1000));
    if request.header("content-length").and_then(|length| length.parse().ok()) > Some(most) {
        return Err(too_large());
    }
    let body = tokio::time::timeout(TIME_FOR_A_BODY, Limited::new(body, most).collect()).await;
    request.body =
        body.map_err(|_| refuse(408, "That took too long to send."))?.map_err(|_| too_large())?.to_bytes();
    let answered = tokio::task::spawn_blocking(move || site.answer(&visitor, &request)).await;
    answered.map_err(|_| refuse(500, "The server has met a bug of its own."))?
}

/// Raises the limit on open files. The default is 256 on macOS, and each connection counts as a file.
fn allow_many_files() {
    // SAFETY: `rlimit` is only numbers, and each call uses only the one that it is given.
    #[cfg(unix)]
    unsafe {
        let mut limit = std::mem::zeroed::<libc::rlimit>();
        libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit);
        limit.rlim_cur = limit.rlim_cur.max(limit.rlim_max.min(2 * MOST_CONNECTIONS as libc::rlim_t));
        libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
    }
}
