//! A static server on loopback, to which a page under test can report.
//!
//! The page's side is `/harness/page.js`, from `xtask/web`.

mod http;
mod site;

use std::fs;
use std::io::BufReader;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use http::{Request, Response};
pub use site::Site;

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
    shared: Arc<Shared>,
}

struct Shared {
    site: Site,
    address: SocketAddr,
    /// Absent when only files are served.
    events: Option<Sender<Event>>,
    stopped: AtomicBool,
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
        format!("http://{}/{}", self.shared.address, page.trim_start_matches('/'))
    }

    fn listen(site: &Site, port: u16, events: Option<Sender<Event>>) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))?;
        let address = listener.local_addr()?;
        let shared =
            Arc::new(Shared { site: site.clone(), address, events, stopped: false.into() });
        let server = Self { shared: shared.clone() };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if shared.stopped.load(Ordering::SeqCst) {
                    break;
                }
                let shared = shared.clone();
                thread::spawn(move || shared.converse(stream));
            }
        });
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::SeqCst);
        // Wakes the thread that waits for connections.
        let _ = TcpStream::connect(self.shared.address);
    }
}

impl Shared {
    /// Answers requests until the connection closes or stops making sense.
    fn converse(&self, mut stream: TcpStream) -> Result<()> {
        stream.set_nodelay(true)?;
        let mut input = BufReader::new(stream.try_clone()?);
        loop {
            let request = Request::read(&mut input)?;
            let response = self.answer(request);
            let response =
                response.unwrap_or_else(|e| Response::text("400 Bad Request", format!("{e:#}")));
            response.write(self.site.isolated, &mut stream)?;
        }
    }

    fn answer(&self, request: Request) -> Result<Response> {
        // Pages of other sites can reach loopback too, but not under our own name.
        let names = [self.address.to_string(), format!("localhost:{}", self.address.port())];
        let own_origin = format!("http://{}", request.host);
        if !names.contains(&request.host) || request.origin.is_some_and(|o| o != own_origin) {
            return Ok(Response::text("403 Forbidden", "only this site's own pages are served"));
        }
        let harness = request.address.strip_prefix("harness/").filter(|_| self.events.is_some());
        match (request.method.as_str(), harness) {
            ("GET", Some("page.js")) => Ok(Response::file("js", include_str!("../../web/page.js"))),
            ("GET", Some("errors.js")) => {
                Ok(Response::file("js", include_str!("../../web/errors.js")))
            }
            ("GET", _) => self.file(&request.address),
            ("POST", Some(endpoint)) => {
                self.report(self.receive(endpoint, &request.body)?);
                Ok(Response::text("200 OK", ""))
            }
            _ => Ok(Response::text("405 Method Not Allowed", "")),
        }
    }

    fn file(&self, address: &str) -> Result<Response> {
        let Some(file) = self.site.find(address) else {
            if address != "favicon.ico" {
                self.report(Event::Missing(address.to_owned()));
            }
            return Ok(Response::text("404 Not Found", "no such file"));
        };
        self.report(Event::Activity);
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut body = fs::read(&file)?;
        if extension == "html" && self.events.is_some() {
            watch_errors(&mut body);
        }
        Ok(Response::file(&extension, body))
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

/// Puts the error reporter before the page's own scripts, so that even one that cannot be parsed
/// is heard of.
fn watch_errors(html: &mut Vec<u8>) {
    let has_doctype = html.trim_ascii_start().starts_with(b"<!");
    let end_of_doctype = html.iter().position(|&byte| byte == b'>').filter(|_| has_doctype);
    let at = end_of_doctype.map_or(0, |end| end + 1);
    html.splice(at..at, *b"<script src=\"/harness/errors.js\"></script>");
}
