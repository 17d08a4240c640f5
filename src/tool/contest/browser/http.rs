//! Just enough HTTP for the one request that each of the two browser extensions makes.
//!
//! Any web page can make the browser send a request to `localhost`. Three checks keep it out:
//!
//! - A problem must have the content type of JSON, and a poll the header `cph-submit`. A page may
//!   send either only after an `OPTIONS`, which we refuse.
//! - The browser puts the sender in `Origin`, which must be an extension. Other programs send none.
//! - A page whose own name has been pointed at loopback (DNS rebinding) shows that name in `Host`.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use crate::cli::json::Json;

/// For the whole request. The extension itself gives up after half a second.
const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST_HEAD: u64 = 64 << 10;
const LONGEST_BODY: usize = 16 << 20;

pub enum Request {
    /// From Competitive Companion, with its body.
    Problem(Vec<u8>),
    /// From cph-submit, which asks whether there is anything to submit.
    Poll,
}

pub struct Refusal {
    pub status: &'static str,
    /// It never quotes the request.
    pub cause: String,
}

impl Refusal {
    pub fn malformed(cause: impl Into<String>) -> Refusal {
        Refusal::new("400 Bad Request", cause)
    }

    fn new(status: &'static str, cause: impl Into<String>) -> Refusal {
        let cause = cause.into();
        Refusal { status, cause }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                Refusal::new("408 Request Timeout", "it stalled")
            }
            _ => Refusal::malformed(error.to_string()),
        }
    }
}

/// All reads share one deadline, so a byte now and then keeps no connection open.
pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        let deadline = Instant::now() + PATIENCE;
        Connection { stream, deadline }
    }

    /// Refuses a request that cannot be an extension's.
    pub fn read_request(&mut self) -> Result<Request, Refusal> {
        let mut reader = BufReader::new(self);
        let head = Head::read(&mut reader)?;
        head.check_sender()?;
        if head.is_poll() {
            return Ok(Request::Poll);
        }
        let mut body = vec![0; head.body_length()?];
        reader.read_exact(&mut body)?;
        Ok(Request::Problem(body))
    }

    /// If the sender has gone, nobody is left to tell.
    pub fn reply(mut self, status: &str, body: &Json) {
        let text = body.to_string();
        let length = text.len();
        let headers =
            "Content-Type: application/json\r\nCache-Control: no-store\r\nConnection: close";
        let reply = format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n{headers}\r\n\r\n");
        let _ = self.stream.write_all((reply + &text).as_bytes());
        // Closing with bytes unread would reset the connection, and the reply could be lost.
        let _ = self.stream.shutdown(Shutdown::Write);
        let _ = io::copy(&mut self, &mut io::sink());
    }
}

/// The request line and the headers, in lower case.
struct Head(Vec<String>);

impl Head {
    fn read(reader: &mut impl BufRead) -> Result<Head, Refusal> {
        let (mut reader, mut lines) = (reader.take(LONGEST_HEAD), Vec::new());
        loop {
            let mut line = String::new();
            reader.read_line(&mut line)?;
            match line.strip_suffix('\n').map(str::trim_end) {
                Some("") if !lines.is_empty() => return Ok(Head(lines)),
                Some(line) => lines.push(line.to_ascii_lowercase()),
                None if reader.limit() == 0 => {
                    return Err(Refusal::new("431 Too Large", "its headers are too long"))
                }
                None => return Err(Refusal::malformed("it ends within its headers")),
            }
        }
    }

    fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let headers = self.0[1..].iter().filter_map(|line| line.split_once(':'));
        headers.filter_map(move |(key, value)| (key == name).then_some(value.trim()))
    }

    /// A header that is repeated counts as missing.
    fn only<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let mut values = self.values(name);
        values.next().filter(|_| values.next().is_none())
    }

    fn is_poll(&self) -> bool {
        self.0[0].starts_with("get /getsubmit ")
    }

    fn check_sender(&self) -> Result<(), Refusal> {
        let is_extension = |origin: &str| {
            (origin.split_once("://")).is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
        };
        let content_type = self.only("content-type").unwrap_or_default();
        let (status, cause) = if !self.values("origin").all(is_extension) {
            ("403 Forbidden", "it comes from a web page")
        } else if !self.only("host").is_some_and(is_loopback) {
            ("403 Forbidden", "its Host is not localhost")
        } else if self.is_poll() {
            match self.only("cph-submit") {
                Some("true") => return Ok(()),
                _ => ("403 Forbidden", "it lacks the header of cph-submit"),
            }
        } else if !self.0[0].starts_with("post ") {
            ("405 Method Not Allowed", "it is not a POST")
        } else if content_type.split(';').next().map(str::trim) != Some("application/json") {
            ("415 Unsupported Media Type", "it is not application/json")
        } else {
            return Ok(());
        };
        Err(Refusal::new(status, cause))
    }

    fn body_length(&self) -> Result<usize, Refusal> {
        match self.only("content-length").map(str::parse) {
            Some(Ok(length @ ..=LONGEST_BODY)) => Ok(length),
            Some(Ok(_)) => {
                let cause = format!("it is over {} MB", LONGEST_BODY >> 20);
                Err(Refusal::new("413 Content Too Large", cause))
            }
            _ => Err(Refusal::new("411 Length Required", "it states no length")),
        }
    }
}

fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["localhost", "127.0.0.1", "[::1]"].contains(&name)
}
