use std::io::{self, BufWriter, Read, Write};

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut tokens = input.split_ascii_whitespace();
    let mut output = BufWriter::new(io::stdout());

    // One turn for each case, until the input ends.
    while let Some(first) = tokens.next() {
        let n: i64 = first.parse().unwrap();
        writeln!(output, "{}", n)?;
    }
    output.flush()
}
