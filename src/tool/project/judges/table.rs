//! `onefile judges`.

use std::path::Path;

use crate::cli::args::Syntax;
use crate::cli::program::{print, Answer, Failure};
use crate::cli::units;
use crate::project::columns::{self, Align};
use crate::project::judges::{self, Matching, Spacing, Stack};
use crate::project::{Judge, Language, Project};

const SYNTAX: Syntax = Syntax {
    command: "onefile judges",
    help: "\
Lists the judges that --judge takes, with those that the package's metadata adds.
With a name, shows all that is known of that one.

Usage: onefile judges [NAME] [OPTIONS]

Options:
      --manifest-path PATH  The package's Cargo.toml [default: the nearest one, if any]
  -h, --help                Print this help
  -V, --version             Print the version

Example:
  onefile judges atcoder

The labels there are the keys that add or correct a judge in Cargo.toml:
  [package.metadata.onefile.judges.school]
  edition = 2018
  flags = [\"-O\", \"--cfg\", \"ONLINE_JUDGE\"]
  size-limit = 50000
  crates = { proconio = \"0.5\" }
",
    flags: &[],
    options: &["--manifest-path"],
};

const COLUMNS: [&str; 6] = [
    "judge",
    "Rust",
    "edition",
    "flags",
    "size limit",
    "provides",
];

const LEGEND: &str = "
From public pages of late 2026; a judge's own page is the authority.
* second-hand    - unknown (a bundle then keeps its own edition)
Where a judge's flags are unknown, -O stands in. A judge with no Rust gets C.
`onefile judges NAME` adds a judge's stack, system, crates and comparison.
";

/// The keys of the facts that the columns show.
const KEYS_IN_COLUMNS: [&str; 5] = ["language", "rust", "edition", "flags", "size-limit"];

pub fn run_judges(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    args.allow_positional(1)?;
    let given = args.value("--manifest-path").map(Path::new);
    let judges = Project::judges_near(given)?;
    print(match args.positional.first() {
        Some(name) => in_full(judges::find(&judges, name)?),
        None => table(&judges),
    })?;
    Ok(Answer::Success)
}

fn table(judges: &[Judge]) -> String {
    let rows: Vec<Vec<String>> = judges.iter().map(|judge| row(judge).into()).collect();
    let lines = columns::lines(&COLUMNS.map(|heading| (heading, Align::Left)), &rows);
    lines.join("\n") + "\n" + LEGEND
}

fn row(judge: &Judge) -> [String; 6] {
    let known = |value: Option<String>| value.unwrap_or_else(|| "-".to_owned());
    let is_starred = (judge.second_hand.iter()).any(|key| KEYS_IN_COLUMNS.contains(&key.as_str()));
    [
        judge.name.clone() + if is_starred { "*" } else { "" },
        match judge.language {
            Language::Rust => known(judge.rust.clone()),
            Language::C => "none".to_owned(),
        },
        known(judge.edition.map(|edition| edition.to_string())),
        judge.flags.join(" "),
        known(judge.size_limit.map(|limit| limit.to_string())),
        judge.exclude.join(" "),
    ]
}

/// One line a fact, labelled with its key in the metadata.
fn in_full(judge: &Judge) -> String {
    let mut text = format!("{}\n", judge.name);
    for (key, value) in facts(judge) {
        let is_second_hand = judge.second_hand.iter().any(|own| own == key);
        let remark = if is_second_hand {
            "  (second-hand)"
        } else {
            ""
        };
        text += &format!("  {key:19}  {value}{remark}\n");
    }
    for provided in &judge.crates {
        let features = provided.features.join(" ");
        let line = format!(
            "{:25}{} {}  {features}",
            "", provided.name, provided.version
        );
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

fn facts(judge: &Judge) -> Vec<(&'static str, String)> {
    let listed = |words: &[String]| (!words.is_empty()).then(|| words.join(" "));
    let (language, rust) = match judge.language {
        Language::Rust => ("Rust", or_unknown(judge.rust.as_ref())),
        Language::C => ("C", Some("none".to_owned())),
    };
    let stack = match judge.stack {
        Some(Stack::Bytes(bytes)) => in_megabytes(bytes),
        Some(Stack::Unlimited) => "unlimited, so as much as the memory limit".to_owned(),
        None => "unknown, so as much as the memory limit".to_owned(),
    };
    let comparison = judge
        .matching
        .map_or("unknown, so exact".to_owned(), comparison);
    let accepted = judge.largest_accepted.map(|bytes| format!("{bytes} bytes"));
    let all = [
        ("language", Some(language.to_owned())),
        ("rust", rust),
        ("edition", or_unknown(judge.edition)),
        ("flags", listed(&judge.flags)),
        ("size-limit", or_unknown(judge.size_limit)),
        ("largest-accepted", accepted),
        ("forbids-obfuscation", if_true(judge.forbids_obfuscation)),
        ("stack-limit", Some(stack)),
        ("memory-limit", judge.memory_limit.map(in_megabytes)),
        ("output-limit", judge.output_limit.map(in_megabytes)),
        ("system", or_unknown(judge.system)),
        ("comparison", Some(comparison)),
        ("yes-no-in-any-case", if_true(judge.yes_no_in_any_case)),
        ("hosts", listed(&judge.hosts)),
        ("exclude", listed(&judge.exclude)),
        ("crates", Some(judge.crates.len().to_string())),
    ];
    let present = |(key, value): (_, Option<_>)| Some((key, value?));
    all.into_iter().filter_map(present).collect()
}

fn in_megabytes(bytes: u64) -> String {
    format!("{} MB", units::megabytes(bytes))
}

fn if_true(fact: bool) -> Option<String> {
    fact.then(|| "true".to_owned())
}

fn or_unknown(fact: Option<impl ToString>) -> Option<String> {
    Some(fact.map_or("unknown".to_owned(), |fact| fact.to_string()))
}

fn comparison(matching: Matching) -> String {
    let meaning = match matching.spacing {
        Spacing::Exact => "all whitespace counts",
        Spacing::Trimmed => "whitespace at the end of a line or of the output is ignored",
        Spacing::Lines => "each line must have the same tokens",
        Spacing::Tokens => "spacing is ignored",
    };
    let case = if matching.ignore_case {
        "; letter case is ignored"
    } else {
        ""
    };
    format!("{}: {meaning}{case}", matching.spacing.name())
}
