//! What the last click wrote for a problem, so that the next can tell our files from the user's.
//!
//! A sample or a key that still has the recorded value is ours, and follows the site. Anything else
//! is the user's and stays. The record lies among the cases, as `.clicked.json`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::terminal::printable;
use crate::project::edit::{exists, Change, Edit};
use crate::project::is_file_name;
use crate::project::package::string;

const FILE_NAME: &str = ".clicked.json";

pub struct Record {
    folder: PathBuf,
    /// As the site has it, whatever the user has made of the key.
    pub title: Option<String>,
    /// The name of the problem's contest.
    pub group: Option<String>,
    /// The keys of the problem's table.
    keys: Json,
    /// In the order of the statement.
    samples: Vec<Sample>,
}

#[derive(Clone)]
struct Sample {
    name: String,
    /// The input and the output.
    texts: [String; 2],
}

impl Record {
    /// Without a record that can be read, everything counts as the user's.
    pub fn of(folder: &Path) -> Record {
        let text = fs::read_to_string(folder.join(FILE_NAME)).unwrap_or_default();
        let json = Json::parse(&text).unwrap_or(Json::Null);
        let sample = |json: &Json| Sample {
            name: string(&json["name"]),
            texts: ["input", "output"].map(|key| string(&json[key])),
        };
        let samples = json["samples"].items().iter().map(sample);
        Record {
            folder: folder.to_owned(),
            title: json["title"].as_str().map(str::to_owned),
            group: json["group"].as_str().map(str::to_owned),
            keys: json["keys"].clone(),
            samples: samples.filter(|it| is_file_name(&it.name)).collect(),
        }
    }

    /// Whether these samples could be of the same problem as the folder's.
    pub fn agrees_with(&self, samples: &[[String; 2]]) -> bool {
        let first = fs::read_to_string(&self.files("sample-1")[0]).ok();
        let recorded = self.samples.iter().map(|sample| &sample.texts[0]);
        let known: Vec<&String> = recorded.chain(&first).collect();
        known.is_empty() || samples.iter().any(|[input, _]| known.contains(&input))
    }

    /// Adds to `change` the keys of the `site` that should replace those of the `table`. Returns a
    /// remark for each one that the user's value keeps out.
    pub fn update_keys(
        &mut self,
        site: Json,
        table: &Json,
        mut change: Change,
    ) -> (Change, Vec<String>) {
        let mut remarks = Vec::new();
        for (key, new) in site.members() {
            let (recorded, current) = (&self.keys[key], &table[key]);
            if current == new || recorded == new {
                continue;
            }
            if current == recorded {
                change = change.with(key, new.clone());
            } else if !new.is_null() {
                let new = printable(&new.to_string());
                remarks.push(format!("Your `{key}` is kept; the site has {new}."));
            }
        }
        self.keys = site;
        (change, remarks)
    }

    /// Writes the site's samples, and returns what the user should know about that.
    pub fn update_samples(
        &mut self,
        edit: &mut Edit,
        site: &[[String; 2]],
    ) -> Result<Vec<String>, Failure> {
        let (recorded, mut remarks) = (std::mem::take(&mut self.samples), Vec::new());
        for (index, texts) in site.iter().enumerate() {
            let earlier = recorded.get(index);
            let mut name = earlier.map_or(format!("sample-{}", index + 1), |it| it.name.clone());
            let old_texts = earlier.map_or(texts, |earlier| &earlier.texts);
            if self.holds_only(&name, [old_texts, texts]) {
                self.write(edit, &name, Some(texts))?;
                if old_texts != texts {
                    remarks.push(format!("The site has changed {name}, so it is updated."));
                }
            } else if earlier.is_none() || old_texts != texts {
                // Both files go under a new name, so that neither is paired with one of the user's.
                let users = std::mem::replace(&mut name, self.spare_name(index, texts));
                self.write(edit, &name, Some(texts))?;
                remarks.push(format!("Your {users} is kept; the site's is {name}."));
            }
            let texts = texts.clone();
            self.samples.push(Sample { name, texts });
        }
        // A page with no sample at all has more likely failed to load than lost them.
        if site.is_empty() {
            self.samples = recorded;
            return Ok(remarks);
        }
        for Sample { name, texts } in recorded.iter().skip(site.len()) {
            if self.holds_only(name, [texts, texts]) {
                self.write(edit, name, None)?;
                remarks.push(format!("The site has withdrawn {name}, so it is removed."));
            }
        }
        Ok(remarks)
    }

    pub fn save(&self, edit: &mut Edit) -> Result<(), Failure> {
        let sample = |Sample { name, texts }: &Sample| {
            let members = [("name", name), ("input", &texts[0]), ("output", &texts[1])];
            Json::object(members.map(|(key, text)| (key, text.as_str().into())))
        };
        let samples = Json::Array(self.samples.iter().map(sample).collect());
        let json = Json::object([
            ("title", self.title.clone().into()),
            ("group", self.group.clone().into()),
            ("keys", self.keys.clone()),
            ("samples", samples),
        ]);
        edit.replace_file(&self.folder.join(FILE_NAME), Some(&format!("{json}\n")))
    }

    fn files(&self, name: &str) -> [PathBuf; 2] {
        ["in", "out"].map(|extension| self.folder.join(format!("{name}.{extension}")))
    }

    /// Whether each file of the case is missing or has its text from one of these versions.
    fn holds_only(&self, name: &str, versions: [&[String; 2]; 2]) -> bool {
        self.files(name).iter().enumerate().all(|(side, file)| {
            // Git may have changed the line ends.
            let is_known =
                |text: String| (versions.iter()).any(|texts| texts[side].lines().eq(text.lines()));
            !exists(file) || fs::read_to_string(file).is_ok_and(is_known)
        })
    }

    fn spare_name(&self, index: usize, texts: &[String; 2]) -> String {
        let mut name = format!("sample-{}-site", index + 1);
        while !self.holds_only(&name, [texts, texts]) {
            name += "-new";
        }
        name
    }

    fn write(
        &self,
        edit: &mut Edit,
        name: &str,
        texts: Option<&[String; 2]>,
    ) -> Result<(), Failure> {
        for (side, file) in self.files(name).iter().enumerate() {
            edit.replace_file(file, texts.map(|texts| texts[side].as_str()))?;
        }
        Ok(())
    }
}
