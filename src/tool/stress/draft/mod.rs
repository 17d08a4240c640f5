//! First versions of a problem's generator and reference, for the user to edit.

pub mod copy;
mod format;
mod graph;
mod infer;
mod plain;
mod source;
#[cfg(test)]
mod tests;
mod values;

use self::format::Line;
use self::infer::Sample;

const DRAFTED: &str = "\
//! Drafted from the samples. Put the statement's own bounds in the ranges, and add any rule that
//! the samples do not show. `onefile stress` starts with tiny inputs whatever the bounds are.";

const UNDRAFTED: &str = "\
//! An example to fill in, with the statement's own bounds. `kit.rs` has all that `g` can draw.
//! `onefile stress` starts with tiny inputs whatever the bounds are.";

const EXAMPLE: [&str; 3] = [
    "let n = g.size(1..=200_000);",
    "line([n]);",
    "line(g.ints(n, 1..=1_000_000_000));",
];

/// A sample's input, and its answer if it has one.
pub type SampleText = (String, Option<String>);

/// A generator of inputs in the format of the samples, if that is plain.
pub fn generator(texts: &[SampleText]) -> Option<String> {
    let mut samples = Vec::new();
    for (input, answer) in texts {
        let answer_lines = answer.as_deref().map(|answer| lines(answer).len());
        samples.push(Sample {
            lines: lines(input),
            answer_lines: answer_lines.filter(|&count| count > 0),
        });
    }
    samples.retain(|sample| !sample.lines.is_empty());
    let mut format = infer::find(&samples, plain::is_plain)?;
    graph::prefer_edges(&mut format);
    Some(program(DRAFTED, &source::body(&format)))
}

/// What stands in for a draft.
pub fn example() -> String {
    program(UNDRAFTED, &EXAMPLE.map(str::to_owned))
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.lines().map(|it| it.split_whitespace().collect());
    lines.filter(|line: &Line| !line.is_empty()).collect()
}

fn program(comment: &str, body: &[String]) -> String {
    let imports = match body.iter().any(|line| line.contains("line(")) {
        true => "{line, Generator}",
        false => "Generator",
    };
    let mut text = format!("{comment}\n\nmod kit;\nuse kit::{imports};\n\n");
    text += "fn main() {\n    let g = Generator::start();\n";
    for line in body {
        text += &format!("    {line}\n");
    }
    text + "}\n"
}
