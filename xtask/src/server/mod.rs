//! A static server on loopback, to which a page under test can report.
//!
//! The page's side is `/harness/page.js`, from `xtask/web`.

mod site;

use std::fs;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Context, Result, bail};
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::{CONTENT_TYPE, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};

pub use site::Site;

const MAX_BODY: usize = 1 << 30;
const USUAL_HEADERS: [(&str, &str); 2] =
    [("cache-control", "no-store"), ("x-content-type-options", "nosniff")];
const ISOLATING_HEADERS: [(&str, &str); 2] = [
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-embedder-policy", "require-corp"),
];

/// What a page did.
#[derive(Debug, PartialEq)]
pub enum Event {
    /// It loaded or saved a file, so it is alive.
    Activity,
    /// It asked for a file that the site does not have.
    Missing(String),
    /// A line to print.
    Log(String),
    /// A line that the next one replaces.
    Progress(String),
    /// An exception that nothing caught, or a script that did not load.
    Error(String),
    /// Its final result.
    Result(Value),
}

/// Serves a [`Site`] until it is dropped.
pub struct Server {
    address: SocketAddr,
    /// Dropping it closes the port and every connection.
    _runtime: Runtime,
}

struct Shared {
    site: Site,
    address: SocketAddr,
    /// Absent when only files are served.
    events: Option<Sender<Event>>,
}

impl Server {
    /// Serves files as they are, and takes no reports. Port 0 picks a free one.
    pub fn start(site: &Site, port: u16) -> Result<Self> {
        Self::listen(site, port, None)
    }

    /// Also serves the harness, makes each page report its errors, and passes on what it reports.
    pub fn watch(site: &Site) -> Result<(Self, Receiver<Event>)> {
        let (sender, receiver) = mpsc::channel();
        Ok((Self::listen(site, 0, Some(sender))?, receiver))
    }

    /// The full address of a page, such as `"index.html?scene=duel"`.
    pub fn url(&self, page: &str) -> String {
        format!("http://{}/{}", self.address, page.trim_start_matches('/'))
    }

    fn listen(site: &Site, port: u16, events: Option<Sender<Event>>) -> Result<Self> {
        let runtime = runtime::Builder::new_multi_thread().enable_all().build()?;
        let listener = runtime
            .block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))
            .with_context(|| format!("cannot listen on port {port}"))?;
        let address = listener.local_addr()?;
        let shared = Arc::new(Shared { site: site.clone(), address, events });
        let router = Router::new()
            .fallback(respond)
            .layer(DefaultBodyLimit::max(MAX_BODY))
            .with_state(shared);
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        runtime.spawn(axum::serve(listener, router).into_future());
        Ok(Self { address, _runtime: runtime })
    }
}

async fn respond(State(shared): State<Arc<Shared>>, request: Parts, body: Bytes) -> Response {
    let answer = tokio::task::block_in_place(|| shared.answer(&request, &body));
    let mut response =
        answer.unwrap_or_else(|why| (StatusCode::BAD_REQUEST, format!("{why:#}")).into_response());
    let isolating = ISOLATING_HEADERS.into_iter().filter(|_| shared.site.isolated);
    for (name, value) in USUAL_HEADERS.into_iter().chain(isolating) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Shared {
    fn answer(&self, request: &Parts, body: &[u8]) -> Result<Response> {
        if !self.is_own(request) {
            let why = "only this site's own pages are served";
            return Ok((StatusCode::FORBIDDEN, why).into_response());
        }
        let path = request.uri.path().strip_prefix('/').context("no address")?;
        let address = percent_decode_str(path).decode_utf8_lossy();
        let harness = address.strip_prefix("harness/").filter(|_| self.events.is_some());
        match (request.method.as_str(), harness) {
            ("GET", Some("page.js")) => Ok(typed("js", include_str!("../../web/page.js"))),
            ("GET", Some("errors.js")) => Ok(typed("js", include_str!("../../web/errors.js"))),
            ("GET", _) => self.file(&address),
            ("POST", Some(endpoint)) => {
                self.report(self.receive(endpoint, body)?);
                Ok(StatusCode::OK.into_response())
            }
            _ => Ok(StatusCode::METHOD_NOT_ALLOWED.into_response()),
        }
    }

    /// Pages of other sites can reach loopback too, but not under our own name.
    fn is_own(&self, Parts { headers, .. }: &Parts) -> bool {
        let names = [self.address.to_string(), format!("localhost:{}", self.address.port())];
        names.iter().any(|name| {
            headers.get(HOST).is_some_and(|host| host == name)
                && headers.get(ORIGIN).is_none_or(|origin| *origin == format!("http://{name}"))
        })
    }

    fn file(&self, address: &str) -> Result<Response> {
        let Some(file) = self.site.find(address) else {
            if address != "favicon.ico" {
                self.report(Event::Missing(address.to_owned()));
            }
            return Ok((StatusCode::NOT_FOUND, "no such file").into_response());
        };
        self.report(Event::Activity);
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut body = fs::read(&file)?;
        if extension == "html" && self.events.is_some() {
            watch_errors(&mut body);
        }
        Ok(typed(&extension, body))
    }

    fn receive(&self, endpoint: &str, body: &[u8]) -> Result<Event> {
        if let Some(name) = endpoint.strip_prefix("file/") {
            let folder = self.site.output.as_ref().context("the site has no output folder")?;
            let file = folder.join(site::descending(name).context("bad file name")?);
            fs::create_dir_all(file.parent().unwrap_or(folder))?;
            fs::write(file, body)?;
            return Ok(Event::Activity);
        }
        let text = String::from_utf8_lossy(body).into_owned();
        Ok(match endpoint {
            "log" => Event::Log(text),
            "progress" => Event::Progress(text),
            "error" => Event::Error(text),
            "result" => {
                Event::Result(serde_json::from_str(&text).context("the result is not JSON")?)
            }
            _ => bail!("the harness has no `{endpoint}`"),
        })
    }

    fn report(&self, event: Event) {
        if let Some(events) = &self.events {
            let _ = events.send(event);
        }
    }
}

fn typed(extension: &str, body: impl IntoResponse) -> Response {
    let mime = mime_guess::from_ext(extension).first_or_octet_stream();
    let charset = if mime.type_() == "text" { "; charset=utf-8" } else { "" };
    ([(CONTENT_TYPE, format!("{mime}{charset}"))], body).into_response()
}

/// Puts the error reporter before the page's own scripts, so that even one that cannot be parsed
/// is heard of.
fn watch_errors(html: &mut Vec<u8>) {
    let has_doctype = html.trim_ascii_start().starts_with(b"<!");
    let end_of_doctype = html.iter().position(|&byte| byte == b'>').filter(|_| has_doctype);
    let at = end_of_doctype.map_or(0, |end| end + 1);
    html.splice(at..at, *b"<script src=\"/harness/errors.js\"></script>");
}
