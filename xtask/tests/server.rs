//! The server gives out the mounted folders and nothing else.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use tempfile::TempDir;
use xtask::server::{Event, Server, Site};

fn site() -> (TempDir, Site) {
    let root = TempDir::new().unwrap();
    fs::create_dir(root.path().join("public")).unwrap();
    fs::write(root.path().join("public/é b.txt"), "shown").unwrap();
    fs::write(root.path().join("private.txt"), "hidden").unwrap();
    let site = Site::new().mount("/at", root.path().join("public")).output(root.path().join("out"));
    (root, site)
}

fn request(server: &Server, line: &str, headers: &str, body: &str) -> String {
    let host = server.url("").replace("http://", "").replace('/', "");
    let mut stream = TcpStream::connect(&host).unwrap();
    let head =
        format!("Host: {host}\r\nConnection: close\r\n{headers}Content-Length: {}", body.len());
    write!(stream, "{line} HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn serves_only_what_is_mounted() {
    let (root, site) = site();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../private.txt", root.path().join("public/link.txt")).unwrap();
    let server = Server::start(&site, 0).unwrap();
    assert!(request(&server, "GET /at/%C3%A9%20b.txt?query", "", "").ends_with("shown"));
    let absolute = format!("/{}", root.path().join("private.txt").display());
    for address in ["/at/../private.txt", "/at/%2e%2e%2fprivate.txt", "/at/link.txt", &absolute] {
        let response = request(&server, &format!("GET {address}"), "", "");
        assert!(response.starts_with("HTTP/1.1 404"), "{address}: {response}");
    }
    assert!(request(&server, "POST /harness/file/a", "", "a").starts_with("HTTP/1.1 405"));
}

#[test]
fn saves_only_into_the_output_folder() {
    let (root, site) = site();
    let (server, _events) = Server::watch(&site).unwrap();
    request(&server, "POST /harness/file/deep/a.txt", "", "saved");
    assert_eq!(fs::read_to_string(root.path().join("out/deep/a.txt")).unwrap(), "saved");
    request(&server, "POST /harness/file/../private.txt", "", "overwritten");
    assert_eq!(fs::read_to_string(root.path().join("private.txt")).unwrap(), "hidden");
}

#[test]
fn takes_reports_only_from_its_own_pages() {
    let (_root, site) = site();
    let (server, events) = Server::watch(&site).unwrap();
    request(&server, "POST /harness/result", "Origin: null\r\n", "1");
    request(&server, "POST /harness/result", "", "2");
    assert_eq!(events.try_iter().collect::<Vec<_>>(), [Event::Result(2.into())]);
}
