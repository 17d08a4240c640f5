use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut tokens = input.split_ascii_whitespace();
    let mut token = || tokens.next().expect("the input has ended");
    let mut output = BufWriter::new(io::stdout());

    let n: usize = token().parse().unwrap();
    writeln!(output, "{}", n)?;
    output.flush()
}
