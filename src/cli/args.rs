//! Command-line parsing: `--flag`, `--option VALUE`, `--option=VALUE`, `-o VALUE`, `-oVALUE`
//! and `--`.

use std::str::FromStr;
use std::time::Duration;

use super::program::{print, Failure};
use super::units;

/// What a command accepts. `--help` and `--version` are always there.
pub struct Syntax {
    /// As the user types it, such as "onefile test".
    pub command: &'static str,
    pub help: &'static str,
    /// Switches. Other spellings follow the name after a space: "--quiet -q".
    pub flags: &'static [&'static str],
    /// Switches that take a value, spelled in the same way: "--output -o".
    pub options: &'static [&'static str],
}

/// A parsed command line. Switches are looked up by their first spelling.
pub struct Args {
    syntax: &'static Syntax,
    switches: Vec<(&'static str, String)>,
    /// The words that are no switch and no switch's value.
    pub positional: Vec<String>,
}

impl Syntax {
    /// Parses `words`. On `--help` or `--version` it prints that and ends the program.
    pub fn parse(&'static self, words: &[String]) -> Result<Args, Failure> {
        let mut args = Args {
            syntax: self,
            switches: Vec::new(),
            positional: Vec::new(),
        };
        let mut words = words.iter().cloned();
        while let Some(word) = words.next() {
            match word.as_str() {
                "--" => args.positional.extend(words.by_ref()),
                "--help" | "-h" => print_and_exit(self.help)?,
                "--version" | "-V" => print_and_exit(&self.version())?,
                _ if word.len() > 1 && word.starts_with('-') => {
                    args.switches.push(self.switch(&word, &mut words)?);
                }
                _ => args.positional.push(word),
            }
        }
        Ok(args)
    }

    /// An error that points the user to `--help`.
    pub fn misuse(&self, message: impl std::fmt::Display) -> Failure {
        format!("{message}\nSee `{} --help`.", self.command).into()
    }

    fn version(&self) -> String {
        let program = first_word(self.command);
        format!("{program} {}\n", env!("CARGO_PKG_VERSION"))
    }

    /// A switch's spelling, and the value that follows it in the same word.
    fn split<'a>(&self, word: &'a str) -> (&'a str, Option<&'a str>) {
        let short = word
            .get(..2)
            .filter(|short| name_of(self.options, short).is_some());
        // `-case` is a slip for `--case`, and does not mean `-c ase`.
        let long = format!("-{}", word.split('=').next().unwrap_or(word));
        let is_slip = name_of(self.flags, &long)
            .or(name_of(self.options, &long))
            .is_some();
        match (short, word.split_once('=')) {
            (Some(short), _) if word.len() > 2 && !is_slip => (
                short,
                Some(word[2..].strip_prefix('=').unwrap_or(&word[2..])),
            ),
            (_, Some((spelling, value))) => (spelling, Some(value)),
            _ => (word, None),
        }
    }

    fn switch(
        &self,
        word: &str,
        rest: &mut impl Iterator<Item = String>,
    ) -> Result<(&'static str, String), Failure> {
        let (spelling, attached) = self.split(word);
        let attached = attached.map(str::to_owned);
        if let Some(name) = name_of(self.flags, spelling) {
            return match attached {
                None => Ok((name, String::new())),
                Some(_) => Err(self.misuse(format!("{spelling} takes no value"))),
            };
        }
        if let Some(name) = name_of(self.options, spelling) {
            return match attached.or_else(|| rest.next()) {
                Some(value) => Ok((name, value)),
                None => Err(self.misuse(format!("{spelling} needs a value"))),
            };
        }
        let known = self.flags.iter().chain(self.options);
        let hint = suggestion(spelling, known.map(|entry| first_word(entry)));
        Err(self.misuse(format!("unknown option `{spelling}`{hint}")))
    }
}

impl Args {
    /// Fails if there are more than `count` positional words.
    #[allow(dead_code)]
    pub fn allow_positional(&self, count: usize) -> Result<(), Failure> {
        match self.positional.get(count) {
            Some(extra) => Err(self.misuse(format!("unexpected argument `{extra}`"))),
            None => Ok(()),
        }
    }

    /// Whether the command has this flag or option at all.
    pub fn takes(&self, name: &str) -> bool {
        let mut declared = self.syntax.flags.iter().chain(self.syntax.options);
        declared.any(|entry| first_word(entry) == name)
    }

    /// Whether the flag or option was given.
    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// The option's last value.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values(name).pop()
    }

    /// Every value of an option that may be repeated.
    pub fn values(&self, name: &str) -> Vec<&str> {
        debug_assert!(self.takes(name), "{name}");
        let given = self.switches.iter().filter(|switch| switch.0 == name);
        given.map(|switch| switch.1.as_str()).collect()
    }

    /// The option's value through `convert`. `expected` completes "--name needs …".
    pub fn converted<T>(
        &self,
        name: &str,
        expected: &str,
        convert: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        let converted = self.value(name).map(|text| {
            convert(text)
                .ok_or_else(|| self.misuse(format!("{name} needs {expected}, not `{text}`")))
        });
        converted.transpose()
    }

    /// The option's value as a whole number.
    #[allow(dead_code)]
    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Failure> {
        self.converted(name, "a whole number", |text| text.parse().ok())
    }

    /// The option's value as a whole number from 1 up.
    pub fn positive(&self, name: &str) -> Result<Option<usize>, Failure> {
        self.converted(name, "a whole number above 0", |text| {
            text.parse().ok().filter(|&number| number > 0)
        })
    }

    /// The option's value as a positive time, which is safe to add to an `Instant`.
    pub fn seconds(&self, name: &str) -> Result<Option<Duration>, Failure> {
        self.converted(name, "a number of seconds above 0", |text| {
            let seconds: f64 = text.parse().ok()?;
            (seconds > 0.0 && seconds.is_finite()).then(|| units::duration(seconds))
        })
    }

    /// The option's value, given in MB of 2^20 bytes, as a positive number of bytes.
    pub fn megabytes(&self, name: &str) -> Result<Option<u64>, Failure> {
        self.converted(name, "a number of megabytes above 0", |text| {
            let megabytes: f64 = text.parse().ok()?;
            let bytes = units::bytes(megabytes);
            (bytes > 0 && megabytes.is_finite()).then_some(bytes)
        })
    }

    /// An error that points the user to `--help`.
    pub fn misuse(&self, message: impl std::fmt::Display) -> Failure {
        self.syntax.misuse(message)
    }
}

/// "; did you mean `x`?" if one of `known` is a slip of the fingers away from `typed`.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let distances = known
        .into_iter()
        .map(|name| (edit_distance(typed, name), name));
    match distances.min() {
        Some((distance, name)) if distance <= 2 => format!("; did you mean `{name}`?"),
        _ => String::new(),
    }
}

/// The few of `known` that are most like `typed`, the likeliest first.
#[allow(dead_code)]
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    const MOST: usize = 5;
    let typed = typed.to_lowercase();
    let rank = |name: &str| (!name.contains(&typed), edit_distance(&typed, name));
    let mut names: Vec<&str> = known.into_iter().collect();
    names.sort_by_cached_key(|name| rank(&name.to_lowercase()));
    names.truncate(MOST);
    names
}

fn edit_distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for old in from.bytes() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (index, new) in to.bytes().enumerate() {
            let replaced = diagonal + usize::from(old != new);
            diagonal = row[index + 1];
            row[index + 1] = replaced.min(diagonal + 1).min(row[index] + 1);
        }
    }
    row[to.len()]
}

fn name_of(entries: &[&'static str], spelling: &str) -> Option<&'static str> {
    let spelled = |entry: &&&str| entry.split(' ').any(|known| known == spelling);
    entries.iter().find(spelled).map(|entry| first_word(entry))
}

fn first_word(text: &str) -> &str {
    text.split_once(' ').map_or(text, |(first, _)| first)
}

fn print_and_exit(text: &str) -> Result<(), Failure> {
    print(text)?;
    std::process::exit(0)
}
