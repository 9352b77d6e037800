//! The Chrome DevTools protocol, over a pipe, so that no port is opened.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

const REPLY_LIMIT: Duration = Duration::from_secs(120);

/// A connection to Chromium's one tab.
pub struct DevTools {
    requests: ChildStdin,
    replies: Receiver<Value>,
    last_id: u64,
    session: Option<Value>,
}

impl DevTools {
    /// Chromium speaks on descriptors 3 and 4, so a shell moves the standard pipes there.
    pub(super) fn wrap(chromium: &Command) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >&2"#]);
        shell.arg(chromium.get_program()).args(chromium.get_args()).arg("--remote-debugging-pipe");
        shell.stdin(Stdio::piped()).stdout(Stdio::piped());
        shell
    }

    /// Opens a blank tab in a browser that was started through [`wrap`](Self::wrap).
    pub(super) fn attach(chromium: &mut Child) -> Result<Self> {
        let (requests, output) =
            chromium.stdin.take().zip(chromium.stdout.take()).context("no pipe to Chromium")?;
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || {
            let messages = BufReader::new(output).split(0).map_while(Result::ok);
            messages
                .filter_map(|bytes| serde_json::from_slice::<Value>(&bytes).ok())
                .try_for_each(|message| sender.send(message))
        });
        let mut devtools = Self { requests, replies, last_id: 0, session: None };
        let tab = devtools.call("Target.createTarget", json!({ "url": "about:blank" }))?;
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        devtools.session =
            Some(devtools.call("Target.attachToTarget", attach)?["sessionId"].take());
        Ok(devtools)
    }

    /// Calls a method, such as `Page.captureScreenshot`, and returns its result.
    pub fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let silent = || format!("Chromium did not answer {method}");
        self.requests.write_all(format!("{request}\0").as_bytes()).with_context(silent)?;
        loop {
            let mut reply = self.replies.recv_timeout(REPLY_LIMIT).with_context(silent)?;
            if reply["id"] != self.last_id {
                continue;
            }
            if let Some(error) = reply.get("error") {
                bail!("Chromium refused {method}: {}", error["message"]);
            }
            return Ok(reply["result"].take());
        }
    }
}
