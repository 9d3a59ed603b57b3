//! Serves the page to this machine, and tells it of changes to the files.

use std::io::{self, Cursor};
use std::process::{Command, Stdio};
use std::thread;

use tiny_http::{Header, Method, Request, Response};

use super::Library;
use crate::platform::secret_root;
use crate::{Error, Result};

pub struct Server {
    server: tiny_http::Server,
    /// The path of the page. It cannot be guessed, which keeps out the machine's other users.
    root: String,
}

impl Server {
    /// Port 0 is any free one.
    pub fn listen(port: u16) -> Result<Self> {
        let server = tiny_http::Server::http(("127.0.0.1", port)).map_err(io::Error::other);
        Ok(Self {
            server: server.map_err(Error::io("listen on", format!("port {port}")))?,
            root: secret_root(),
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}{}", self.server.server_addr(), self.root)
    }

    /// The address has been printed, so a failure is no loss.
    pub fn open_browser(&self) {
        let words: &[&str] = match std::env::consts::OS {
            "macos" => &["open"],
            "windows" => &["cmd", "/C", "start"],
            _ => &["xdg-open"],
        };
        let mut opener = Command::new(words[0]);
        opener
            .args(&words[1..])
            .arg(self.url())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // Ctrl-C goes to the whole group, and must not end a browser that this started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut opener, 0);
        thread::spawn(move || opener.status());
    }

    /// Returns only if it can no longer listen.
    pub fn serve(&self, mut library: Library) -> Error {
        loop {
            let request = match self.server.recv() {
                Ok(request) => request,
                Err(error) => return Error::io("listen on", self.server.server_addr().to_string())(error),
            };
            let response = self.answer(&request, &mut library);
            // A browser that has gone, or reads slowly, must not hold up the next request.
            thread::spawn(move || request.respond(response));
        }
    }

    fn answer(&self, request: &Request, library: &mut Library) -> Response<Cursor<Vec<u8>>> {
        let refuse = |status, why: &str| response(status, "text/plain; charset=utf-8", why.into());
        if !names_this_machine(request) {
            return refuse(403, "The viewer answers only to 127.0.0.1 and localhost.");
        } else if !matches!(request.method(), Method::Get | Method::Head) {
            return refuse(405, "The viewer changes nothing.");
        }
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        let Some(path @ ("" | "changes")) = path.strip_prefix(&self.root) else {
            return refuse(404, "Open the whole address that `isostep view` printed.");
        };
        library.refresh();
        match path {
            "changes" if query == format!("since={}", library.revision) => refuse(204, ""),
            "changes" => response(200, "application/json", library.data(true)),
            _ => match library.page(true) {
                Ok(page) => response(200, "text/html; charset=utf-8", page),
                Err(error) => refuse(500, &error.to_string()),
            },
        }
    }
}

/// Another site can make its own name lead here, but cannot hide that name. The port may be a forwarded one.
fn names_this_machine(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let host = host.map_or("", |header| header.value.as_str());
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost" | "[::1]")
}

fn response(status: u16, media_type: &str, body: String) -> Response<Cursor<Vec<u8>>> {
    let headers =
        [("Content-Type", media_type), ("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(Response::from_data(body).with_status_code(status), Response::with_header)
}
