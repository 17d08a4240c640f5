//! Stands in for the browser extensions, on loopback.

use std::io::Write;
use std::net::TcpStream;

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
