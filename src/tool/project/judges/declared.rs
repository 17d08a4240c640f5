//! `[package.metadata.onefile.judges.NAME]`, which adds a judge or corrects a built-in one.

use super::facts::{Language, ProvidedCrate, SizeLimit, Spacing, Stack, System};
use super::judge::Judge;
use crate::cli::json::Json;
use crate::cli::units;
use crate::project::package::Edition;
use crate::project::table::Table;
use crate::project::version::Version;

pub const KEYS: &str =
    "language rust edition flags size-limit largest-accepted forbids-obfuscation stack-limit \
    memory-limit output-limit system crates exclude comparison ignore-case yes-no-in-any-case hosts";

impl Judge {
    /// The keys that the table leaves out keep their values.
    pub(in crate::project) fn amend(&mut self, table: &Table) -> Result<(), String> {
        let language = table.word("language", "\"rust\" or \"c\"", Language::from_name)?;
        let edition = table.get("edition", "2015, 2018, 2021 or 2024", edition)?;
        let size = table.get("size-limit", "a number above 0, or \"N characters\"", size)?;
        let accepted = table.positive("largest-accepted")?;
        let stack = table.get("stack-limit", "a number above 0, or \"unlimited\"", stack)?;
        let system = table.word("system", "\"linux\" or \"windows\"", System::from_name)?;
        self.language = language.unwrap_or(self.language);
        self.rust = table.text("rust")?.or(self.rust.take());
        self.edition = edition.or(self.edition);
        self.size_limit = size.or(self.size_limit);
        self.largest_accepted = (accepted.map(|bytes| bytes as usize)).or(self.largest_accepted);
        self.stack = stack.or(self.stack);
        self.system = system.or(self.system);
        let megabytes = |key| table.positive(key).map(|amount| amount.map(units::bytes));
        self.memory_limit = megabytes("memory-limit")?.or(self.memory_limit);
        self.output_limit = megabytes("output-limit")?.or(self.output_limit);
        if let Some(forbids) = table.flag("forbids-obfuscation")? {
            self.forbids_obfuscation = forbids;
        }
        self.exclude
            .extend(table.list("exclude")?.unwrap_or_default());
        if let Some(flags) = table.list("flags")? {
            self.flags = flags;
        }
        if let Some(hosts) = table.list("hosts")? {
            self.hosts = hosts.iter().map(|host| host.to_lowercase()).collect();
        }
        if let Some(mut crates) = crates(table)? {
            crates.sort_by(|a, b| a.name.cmp(&b.name));
            self.crates = crates;
        }
        self.amend_matching(table)?;
        self.second_hand.retain(|key| table.json[key].is_null());
        Ok(())
    }

    fn amend_matching(&mut self, table: &Table) -> Result<(), String> {
        let names = "\"exact\", \"trimmed\", \"lines\" or \"tokens\"";
        if let Some(spacing) = table.word("comparison", names, Spacing::from_name)? {
            self.matching.get_or_insert_with(Default::default).spacing = spacing;
        }
        if let Some(ignored) = table.flag("ignore-case")? {
            self.matching
                .get_or_insert_with(Default::default)
                .ignore_case = ignored;
        }
        if let Some(matches) = table.flag("yes-no-in-any-case")? {
            self.yes_no_in_any_case = matches;
        }
        Ok(())
    }
}

fn edition(json: &Json) -> Option<Edition> {
    let year = json.to_string().trim_matches('"').parse().ok()?;
    [2015, 2018, 2021, 2024].contains(&year).then_some(year)
}

fn size(json: &Json) -> Option<SizeLimit> {
    match json.as_str() {
        Some(text) => (text.strip_suffix(" characters")?.parse().ok()).map(SizeLimit::Characters),
        None => (json.as_f64().filter(|&n| n > 0.0)).map(|n| SizeLimit::Bytes(n as usize)),
    }
}

fn stack(json: &Json) -> Option<Stack> {
    match json.as_f64() {
        Some(megabytes) => (megabytes > 0.0).then_some(Stack::Bytes(units::bytes(megabytes))),
        None => (json.as_str()? == "unlimited").then_some(Stack::Unlimited),
    }
}

/// They are written as in `[dependencies]`.
fn crates(judge: &Table) -> Result<Option<Vec<ProvidedCrate>>, String> {
    let Some(table) = judge.inner("crates")? else {
        return Ok(None);
    };
    let version = |text: &str| Version::parse(text).map(|_| text.to_owned());
    let expected = "a version such as \"0.8.5\"";
    let provided = |(name, json): &(String, Json)| {
        let (version, features) = match json {
            Json::Object(_) => {
                let entry = Table::new(format!("{}.{name}", table.name), json, "version features")?;
                (
                    entry.word("version", expected, version)?,
                    entry.list("features")?,
                )
            }
            _ => (table.word(name, expected, version)?, None),
        };
        Ok(ProvidedCrate {
            name: name.clone(),
            version: version
                .ok_or_else(|| format!("`{name}` in [{}] has no version", table.name))?,
            features: features.unwrap_or_default(),
        })
    };
    let all: Result<_, String> = table.json.members().iter().map(provided).collect();
    all.map(Some)
}
