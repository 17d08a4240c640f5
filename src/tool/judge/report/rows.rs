//! The lines in which people read a verdict.

use crate::cli::terminal::Palette;
use crate::cli::units;
use crate::judge::process::Usage;
use crate::judge::referee::verdict::{Judgement, Verdict};

pub const NO_PROGRAM: &str = "the judge could not build this submission";

/// `WA   sample  0.002 s    1.9 MB  line 3 has a trailing space`
pub fn row(name: &str, judgement: &Judgement, score: Option<String>, palette: Palette) -> String {
    let Judgement {
        verdict,
        usage,
        reason,
        ..
    } = judgement;
    let code = palette.paint(verdict.color(), format!("{:4}", verdict.code()));
    let (seconds, memory) = (usage.time.as_secs_f64(), memory_text(*usage));
    let score = score.map_or(String::new(), |score| score + "  ");
    let row = format!("{code} {name} {seconds:6.3} s {memory:>9}  {score}{reason}");
    format!("{}\n", row.trim_end())
}

pub fn unbuilt_row(verdict: Verdict, palette: Palette) -> String {
    let code = palette.paint(verdict.color(), format!("{:4}", verdict.code()));
    format!("{code} {NO_PROGRAM}\n")
}

pub fn indented(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| ["     ", line, "\n"].concat())
        .collect()
}

pub fn megabytes(usage: Usage) -> Option<f64> {
    usage.memory.map(units::megabytes)
}

pub fn memory_text(usage: Usage) -> String {
    megabytes(usage).map_or("? MB".to_owned(), |amount| format!("{amount:.1} MB"))
}
