//! What a snapshot holds, and its form in the cache.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::bundle::load::Hollow;
use crate::bundle::prune::exact::Precompiled;
use crate::bundle::syntax::token::keep;
use crate::cli::json::Json;
use crate::project::package::{string, strings};

pub struct Snapshot {
    /// Stands for the judge, the compiler and what Cargo says of the libraries.
    pub(super) stamp: String,
    /// The libraries' files, each with a hash of its content.
    pub(super) files: Vec<(PathBuf, String)>,
    pub(super) hollow: Hollow,
    pub(super) ties: BTreeSet<String>,
    /// As `stored` writes them.
    pub(super) libraries: Json,
    pub(super) precompiled: Precompiled,
}

impl Snapshot {
    pub(super) fn to_json(&self) -> Json {
        let hollow = &self.hollow;
        let files =
            (self.files.iter()).map(|(path, hash)| (path.display().to_string(), hash.clone()));
        let packages = hollow.packages.iter().map(|id| {
            let declarations = hollow.declarations.get(id).cloned();
            (id.to_string(), declarations.unwrap_or_default())
        });
        Json::object([
            ("stamp", self.stamp.as_str().into()),
            ("files", Json::from_pairs(&Vec::from_iter(files))),
            ("packages", Json::from_pairs(&Vec::from_iter(packages))),
            ("edition", u32::from(hollow.edition).into()),
            ("macros_keep_editions", hollow.macros_keep_editions.into()),
            ("macros", hollow.exported_macros.iter().copied().collect()),
            ("ties", self.ties.iter().cloned().collect()),
            ("libraries", self.libraries.clone()),
            ("precompiled", self.precompiled.to_json()),
        ])
    }

    pub(super) fn from_json(json: &Json) -> Option<Snapshot> {
        let mut hollow = Hollow {
            edition: json["edition"].as_integer()?.try_into().ok()?,
            macros_keep_editions: json["macros_keep_editions"].as_bool()?,
            exported_macros: strings(&json["macros"]).into_iter().map(keep).collect(),
            ..Hollow::default()
        };
        for (id, declarations) in json["packages"].members() {
            let id = id.parse().ok()?;
            hollow.packages.push(id);
            hollow.declarations.insert(id, string(declarations));
        }
        let files = json["files"].members().iter();
        Some(Snapshot {
            stamp: string(&json["stamp"]),
            files: (files.map(|(path, hash)| (path.into(), string(hash)))).collect(),
            hollow,
            ties: strings(&json["ties"]).into_iter().collect(),
            libraries: json["libraries"].clone(),
            precompiled: Precompiled::from_json(&json["precompiled"])?,
        })
    }
}
