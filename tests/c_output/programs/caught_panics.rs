//! Outlives panics in every usual way. The input is numbers, a word that stops a thread, and then
//! a number that says how to end.

use std::io::{self, BufRead, BufWriter, Write};
use std::{panic, process, thread};

struct Farewell(&'static str);

impl Drop for Farewell {
    fn drop(&mut self) {
        println!("{} ends, panicking: {}", self.0, thread::panicking());
    }
}

fn read() -> i64 {
    let mut lines = io::stdin().lock().lines();
    let line = lines.next().expect("no more lines");
    line.unwrap().parse().unwrap()
}

/// Only unwinding flushes its output, and releases its lock on stdin.
fn double_all() {
    let _farewell = Farewell("solver");
    let mut output = BufWriter::new(io::stdout().lock());
    loop {
        writeln!(output, "{}", 2 * read()).unwrap();
    }
}

fn main() {
    let _farewell = Farewell("main");
    let builder = thread::Builder::new().stack_size(64 << 20);
    let handle = builder.spawn(double_all).unwrap();
    if let Err(payload) = handle.join() {
        println!("{}", payload.downcast_ref::<String>().unwrap());
    }
    let ending = read();
    println!("{}", panic::catch_unwind(read).is_err());
    if ending == 3 {
        panic::set_hook(Box::new(|_| process::exit(3)));
    }
    assert!(ending == 0);
}
