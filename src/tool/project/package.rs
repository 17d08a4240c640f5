//! A package and its targets, from the JSON of `cargo metadata`.

use std::path::{Path, PathBuf};

use crate::cli::json::Json;

/// A Rust edition, by its year.
pub type Edition = u16;

#[derive(Clone)]
pub struct Target {
    pub name: String,
    /// The crate's root file.
    pub source: PathBuf,
    pub edition: Edition,
    pub required_features: Vec<String>,
}

#[derive(Clone)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub manifest: PathBuf,
    pub binaries: Vec<Target>,
    pub examples: Vec<Target>,
    pub library: Option<Target>,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// Everything else that Cargo says about it.
    pub json: Json,
}

impl Package {
    pub fn from_json(json: &Json) -> Package {
        let targets = |kinds: &[&str]| -> Vec<Target> {
            let wanted = |kind: &String| kinds.contains(&kind.as_str());
            let all = json["targets"].items().iter();
            all.filter(|target| strings(&target["kind"]).iter().any(wanted))
                .map(Target::from_json)
                .collect()
        };
        Package {
            id: string(&json["id"]),
            name: string(&json["name"]),
            version: string(&json["version"]),
            manifest: string(&json["manifest_path"]).into(),
            binaries: targets(&["bin"]),
            examples: targets(&["example"]),
            library: targets(&["lib", "rlib", "dylib", "proc-macro"]).pop(),
            is_proc_macro: !targets(&["proc-macro"]).is_empty(),
            has_build_script: !targets(&["custom-build"]).is_empty(),
            json: json.clone(),
        }
    }

    /// The folder of the manifest.
    pub fn root(&self) -> &Path {
        self.manifest.parent().unwrap_or(Path::new(""))
    }

    /// Whether it is in a folder of the user's, and so may be edited.
    pub fn is_local(&self) -> bool {
        self.field("source").is_none()
    }

    pub fn has_example(&self, target: &Target) -> bool {
        self.examples.iter().any(|it| it.source == target.source)
    }

    /// These features of its own and the default ones, with all that they turn on.
    pub fn with_implied_features(&self, mut pending: Vec<String>) -> Vec<String> {
        let (table, mut features) = (&self.json["features"], Vec::new());
        pending.push("default".to_owned());
        while let Some(entry) = pending.pop() {
            // `serde/std` also turns on the feature `serde`.
            let feature = entry.split('/').next().unwrap_or_default().to_owned();
            if !table[&feature].is_null() && !features.contains(&feature) {
                pending.extend(strings(&table[&feature]));
                features.push(feature);
            }
        }
        features
    }

    /// A text field of the manifest, such as `license`, unless it is absent or empty.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.json[key].as_str().filter(|text| !text.is_empty())
    }
}

impl Target {
    fn from_json(json: &Json) -> Target {
        Target {
            name: string(&json["name"]),
            source: string(&json["src_path"]).into(),
            edition: string(&json["edition"]).parse().unwrap_or(2015),
            required_features: strings(&json["required-features"]),
        }
    }

    /// Whether the user means this one. An editor knows only the path of its file, which for
    /// `src/bin/a/main.rs` may be any file in that folder.
    pub fn answers_to(&self, name: &str) -> bool {
        let Some(file) = as_source(name) else {
            return self.name == name;
        };
        match (file.canonicalize(), self.own_files().canonicalize()) {
            (Ok(file), Ok(own)) => file.starts_with(own),
            _ => false,
        }
    }

    /// Its source, or the folder that holds `main.rs` and its modules.
    pub fn own_files(&self) -> &Path {
        let is_own = |it: &&Path| it.ends_with(&self.name) && self.source.ends_with("main.rs");
        self.source.parent().filter(is_own).unwrap_or(&self.source)
    }

    /// The name as Rust code spells it.
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// No binary's name has a dot.
pub fn as_source(name: &str) -> Option<&Path> {
    name.ends_with(".rs").then(|| Path::new(name))
}

pub fn string(json: &Json) -> String {
    json.as_str().unwrap_or_default().to_owned()
}

pub fn strings(json: &Json) -> Vec<String> {
    json.items().iter().map(string).collect()
}
