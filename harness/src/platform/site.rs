//! The loopback server that a browser loads a program from, and talks to.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Component, Path};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, Server};

use super::Program;
use super::child::{ANSWER_LIMIT, Answer};

const HOST: &str = include_str!("../../js/dist/hosts/browser.js");

/// A path that nobody can guess, to serve everything under.
pub fn secret_root() -> String {
    let secret = RandomState::new();
    format!("/{:016x}{:016x}/", secret.hash_one(0), secret.hash_one(1))
}

pub struct Site {
    server: Arc<Server>,
    pub port: u16,
    pub url: String,
    /// Each answer comes with its open HTTP request, whose response is the next thing to do.
    pub answers: Receiver<(Answer, Request)>,
}

impl Site {
    pub fn serve(program: Program) -> io::Result<Self> {
        let server = Arc::new(Server::http("127.0.0.1:0").map_err(io::Error::other)?);
        let port = server.server_addr().to_ip().map_or(0, |address| address.port());
        // It keeps other pages away from the mounted folders and from the result.
        let root = secret_root();
        let url = format!("http://127.0.0.1:{port}{root}");
        let (heard, answers) = mpsc::channel();
        let listener = Arc::clone(&server);
        thread::spawn(move || {
            // A response fails only when the browser has gone, which its runner notices.
            listener.incoming_requests().for_each(|request| drop(route(request, &root, &program, &heard)));
        });
        Ok(Self { server, port, url, answers })
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn route(
    mut request: Request,
    root: &str,
    program: &Program,
    heard: &Sender<(Answer, Request)>,
) -> io::Result<()> {
    // This server is also the browser's proxy, so its background traffic ends here.
    let Some(path) = request.url().strip_prefix(root) else { return request.respond(Response::empty(403)) };
    let path = percent_decode_str(path.split('?').next().unwrap_or(path)).decode_utf8_lossy().into_owned();
    if let (Method::Post, Some(kind)) = (request.method(), path.strip_prefix("say/")) {
        let mut body = Vec::new();
        request.as_reader().take(ANSWER_LIMIT).read_to_end(&mut body)?;
        return heard
            .send((Answer { kind: kind.into(), body }, request))
            .or(Err(io::ErrorKind::BrokenPipe.into()));
    }
    let Some(contents) = contents(&path, program) else { return request.respond(Response::empty(404)) };
    let media_type = match path.rsplit('.').next() {
        Some("") => "text/html; charset=utf-8",
        Some("js" | "mjs" | "cjs") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let mut response = Response::from_data(contents);
    if let Ok(header) = Header::from_bytes("Content-Type", media_type) {
        response.add_header(header);
    }
    request.respond(response)
}

fn contents(path: &str, program: &Program) -> Option<Vec<u8>> {
    if let Some((mount, inside)) = path.strip_prefix("mounts/").and_then(|rest| rest.split_once('/')) {
        let (_, folder) = program.mounts.iter().find(|(name, _)| name == mount)?;
        let stays_inside = Path::new(inside).components().all(|part| matches!(part, Component::Normal(_)));
        return stays_inside.then(|| fs::read(folder.join(inside)).ok())?;
    }
    match path {
        "" => Some(page(program).into()),
        "hosts/browser.js" => Some(HOST.into()),
        _ => program.files.iter().find(|(name, _)| name == path).map(|(_, bytes)| bytes.to_vec()),
    }
}

fn page(program: &Program) -> String {
    let imports: serde_json::Map<_, _> = program
        .imports
        .iter()
        .map(|(name, path)| (name.clone(), format!("./mounts/{path}").into()))
        .collect();
    let map = serde_json::json!({ "imports": imports }).to_string().replace('<', "\\u003c");
    format!(
        "<!doctype html><title>isostep</title><script type=importmap>{map}</script>\
         <script type=module src=hosts/browser.js></script>"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mount_serves_nothing_outside_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let private = folder.path().join("private.txt");
        fs::create_dir(folder.path().join("game")).unwrap();
        fs::write(folder.path().join("game/a.js"), "a").unwrap();
        fs::write(&private, "b").unwrap();
        let program =
            Program { mounts: vec![("m".into(), folder.path().join("game"))], ..Program::default() };
        assert_eq!(contents("mounts/m/a.js", &program), Some(b"a".to_vec()));
        assert_eq!(contents("mounts/m/../private.txt", &program), None);
        assert_eq!(contents(&format!("mounts/m/{}", private.display()), &program), None);
    }
}
