//! Prints the sum of two numbers.

use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut tokens = input.split_ascii_whitespace();
    let mut number = || tokens.next().unwrap().parse::<i64>().unwrap();
    let mut output = BufWriter::new(io::stdout());

    let (a, b) = (number(), number());
    writeln!(output, "{}", a + b)?;
    output.flush()
}
