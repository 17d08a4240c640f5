//! Stands in for the browser and its extensions, on loopback, and for the clipboard.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use super::*;

pub const HEADERS: &str = "Host: localhost:1\r\nContent-Type: application/json\r\n";

pub struct Listener {
    pub running: Running,
    pub port: u16,
}

impl Listener {
    pub fn start(command: &mut Command) -> Listener {
        Listener::of(command.args(["listen", "--port", "0"]))
    }

    pub fn of(command: &mut Command) -> Listener {
        let running = Running::start(command);
        let line = running.until("Listening on port ");
        let port = line.split([' ', '.']).find_map(|word| word.parse().ok());
        let port = port.unwrap();
        Listener { running, port }
    }

    pub fn open(&self, address: &str, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect((address, self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn status_of(&self, request: &str) -> String {
        status(self.open("127.0.0.1", request))
    }

    /// Returns what it prints for the problem, as far as `last`.
    pub fn click(&self, body: &str, last: &str) -> String {
        assert_eq!(self.status_of(&post(HEADERS, body)), "200");
        self.running.until(last)
    }
}

pub fn status(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply.split(' ').nth(1).unwrap().to_owned()
}

pub fn post(headers: &str, body: &str) -> String {
    let length = body.len();
    format!("POST / HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}")
}

/// `title` and `rest` are JSON. Members in `rest` win over the usual ones.
pub fn task(url: &str, title: &str, rest: &str) -> String {
    format!(
        r#"{{{rest} "name": "{title}", "url": "https://{url}", "timeLimit": 30500, "memoryLimit": 256,
        "tests": [{{"input": "1 2\n", "output": "3\n"}}, {{"input": "4 5\n", "output": "9\n"}}],
        "input": {{"type": "stdin"}}, "output": {{"type": "stdout"}}, "batch": {{"id": "x", "size": 1}}}}"#
    )
}

pub const POLL_HEADERS: &str = "Host: localhost:27121\r\ncph-submit: true\r\n";

/// Asks as cph-submit does. Returns the status and the body, unless nobody listens.
pub fn poll(port: u16, headers: &str) -> Option<(String, String)> {
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port)).ok()?, String::new());
    write!(stream, "GET /getSubmit HTTP/1.1\r\n{headers}\r\n").ok()?;
    stream.read_to_string(&mut reply).ok()?;
    let (head, body) = reply.split_once("\r\n\r\n")?;
    Some((head.split(' ').nth(1)?.to_owned(), body.to_owned()))
}

pub fn await_submission(port: u16) -> String {
    let sent = || poll(port, POLL_HEADERS).filter(|(_, body)| body.contains("sourceCode"));
    awaited("submission", sent).1
}

/// Waits until `submit` has left something for the next poll.
pub fn await_offer(folder: &Path, port: u16) {
    let outbox = folder.join(format!(".cache/onefile/outbox-{port}"));
    let is_offer = |entry: &fs::DirEntry| entry.path().extension().is_some_and(|it| it == "offer");
    awaited("offer", || {
        fs::read_dir(&outbox).ok()?.flatten().find(is_offer)
    });
}

pub fn free_port() -> u16 {
    let listener = TcpListener::bind(("127.0.0.1", 0)).unwrap();
    listener.local_addr().unwrap().port()
}

/// `onefile`, with a clipboard that is the file `.pasted` and a browser that writes `.opened`.
pub fn on_desktop(folder: &Path, arguments: &[&str]) -> Command {
    let programs = folder.join(".bin");
    if fs::create_dir(&programs).is_ok() {
        for name in ["wl-copy", "pbcopy"] {
            write_script(&programs.join(name), "cat >.pasted");
        }
        for name in ["xdg-open", "open"] {
            write_script(
                &programs.join(name),
                "echo \"$@\" >.opening; mv .opening .opened",
            );
        }
    }
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut command = command(folder, arguments);
    // What a killed `watch` leaves in its temporary folder stays with this test.
    command.env("PATH", path).env("TMPDIR", programs);
    command
}
