//! As much of HTTP/1.1 as a browser needs on loopback.

use std::io::{BufRead, Read, Write};

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;

const MAX_HEAD: u64 = 64 << 10;
const MAX_BODY: u64 = 1 << 30;

pub(super) struct Request {
    pub method: String,
    /// Decoded, with neither its leading slash nor its query.
    pub address: String,
    pub host: String,
    pub origin: Option<String>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn read(input: &mut impl BufRead) -> Result<Self> {
        let mut head = Vec::new();
        let mut limited = input.by_ref().take(MAX_HEAD);
        while !head.ends_with(b"\r\n\r\n") {
            ensure!(limited.read_until(b'\n', &mut head)? > 0, "the request ended early");
        }
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head)?;
        let header = |name: &str| {
            let found = parsed.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
            found.map(|header| String::from_utf8_lossy(header.value).into_owned())
        };

        let length: u64 = header("content-length").map_or(Ok(0), |length| length.parse())?;
        ensure!(length <= MAX_BODY, "the request is too large");
        let mut body = Vec::new();
        ensure!(
            input.take(length).read_to_end(&mut body)? as u64 == length,
            "the body ended early"
        );

        let target = parsed.path.and_then(|path| path.strip_prefix('/')).context("no address")?;
        let path = target.split_once('?').map_or(target, |(path, _query)| path);
        Ok(Self {
            method: parsed.method.context("no method")?.to_owned(),
            address: percent_decode_str(path).decode_utf8_lossy().into_owned(),
            host: header("host").unwrap_or_default(),
            origin: header("origin"),
            body,
        })
    }
}

pub(super) struct Response {
    status: &'static str,
    content_type: &'static str,
    body: Vec<u8>,
}

impl Response {
    pub fn text(status: &'static str, text: impl Into<String>) -> Self {
        Self { status, content_type: content_type("txt"), body: text.into().into_bytes() }
    }

    pub fn file(extension: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: "200 OK", content_type: content_type(extension), body: body.into() }
    }

    pub fn write(&self, isolated: bool, output: &mut impl Write) -> std::io::Result<()> {
        let mut head = format!(
            "HTTP/1.1 {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n\
             Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n",
            self.status,
            self.content_type,
            self.body.len(),
        );
        if isolated {
            head += "Cross-Origin-Opener-Policy: same-origin\r\n";
            head += "Cross-Origin-Embedder-Policy: require-corp\r\n";
        }
        head += "\r\n";
        output.write_all(head.as_bytes())?;
        output.write_all(&self.body)
    }
}

fn content_type(extension: &str) -> &'static str {
    match extension {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" | "map" => "application/json",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "webm" => "video/webm",
        _ => "application/octet-stream",
    }
}
