//! Takes connections on loopback, each on its own thread, so that a stalled one blocks no other.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::http::{Connection, Refusal, Request};
use super::outbox;
use super::task::Task;
use crate::cli::json::Json;

/// After an error such as too many open files, which passes as connections time out.
const PAUSE: Duration = Duration::from_millis(50);

/// A clicked problem, or a warning about a request that was refused.
pub type Arrival = Result<Task, String>;

/// It serves until the process ends.
pub struct Server {
    pub port: u16,
    pub arrivals: Receiver<Arrival>,
}

impl Server {
    /// For port 0, the system chooses one.
    pub fn start(port: u16) -> io::Result<Server> {
        let listeners = bind(port)?;
        let port = listeners[0].local_addr()?.port();
        let (sender, arrivals) = mpsc::channel();
        for listener in listeners {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || accept_all(&listener, &sender))?;
        }
        Ok(Server { port, arrivals })
    }
}

/// The extension sends to `localhost`, which may mean either address. A machine may lack IPv6.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
        Ok(second) => Ok(vec![first, second]),
        Err(error) if error.kind() != ErrorKind::AddrInUse => Ok(vec![first]),
        Err(_) if port == 0 => bind(0),
        Err(error) => Err(error),
    }
}

fn accept_all(listener: &TcpListener, arrivals: &Sender<Arrival>) {
    for stream in listener.incoming() {
        let arrivals = arrivals.clone();
        let spawn = |stream| thread::Builder::new().spawn(move || serve(stream, &arrivals));
        if stream.and_then(spawn).is_err() {
            thread::sleep(PAUSE);
        }
    }
}

fn serve(stream: TcpStream, arrivals: &Sender<Arrival>) {
    let port = stream.local_addr().map_or(0, |address| address.port());
    let mut connection = Connection::new(stream);
    let task = match connection.read_request() {
        Ok(Request::Poll) => {
            return outbox::deliver(port, |reply| connection.reply("200 OK", reply))
        }
        Ok(Request::Problem(body)) => Task::parse(&body).map_err(Refusal::malformed),
        Err(refusal) => Err(refusal),
    };
    // The reply brings on a contest's next problem, so this one is queued first.
    match task {
        Ok(task) => {
            let _ = arrivals.send(Ok(task));
            connection.reply("200 OK", &Json::object([]));
        }
        Err(Refusal { status, cause }) => {
            let _ = arrivals.send(Err(format!("warning: refused a request: {cause}")));
            connection.reply(status, &Json::object([("error", cause.into())]));
        }
    }
}
