//! What Cargo gives a crate when it compiles it: features, variables, a build script's results.

use std::collections::HashMap;

use crate::cli::json::Json;
use crate::project::dependencies::Resolved;
use crate::project::package::{string, strings};
use crate::project::{Package, Target};

#[derive(Clone)]
pub struct CrateSettings {
    pub features: Vec<String>,
    /// From a build script: `name` or `name="value"`.
    pub cfgs: Vec<String>,
    pub variables: HashMap<String, String>,
    pub links_native_code: bool,
}

impl CrateSettings {
    /// `script` is Cargo's message about the package's build script, if that has run.
    pub fn new(node: &Resolved, target: &Target, script: Option<&Json>) -> CrateSettings {
        let mut settings = CrateSettings {
            features: node.features.clone(),
            cfgs: Vec::new(),
            variables: variables(&node.package, target).collect(),
            links_native_code: false,
        };
        if let Some(result) = script {
            settings.cfgs = strings(&result["cfgs"]);
            let features = settings
                .cfgs
                .iter()
                .filter_map(|cfg| cfg.strip_prefix("feature="));
            (settings.features).extend(features.map(|quoted| quoted.trim_matches('"').to_owned()));
            let pairs = result["env"].items().iter().map(strings);
            let pairs =
                pairs.filter_map(|pair| Some((pair.first()?.clone(), pair.get(1)?.clone())));
            settings.variables.extend(pairs);
            (settings.variables).insert("OUT_DIR".to_owned(), string(&result["out_dir"]));
            settings.links_native_code = !result["linked_libs"].items().is_empty();
        }
        settings
    }
}

fn variables(package: &Package, target: &Target) -> impl Iterator<Item = (String, String)> {
    let field = |key| string(&package.json[key]);
    let release = package.version.split('+').next().unwrap_or_default();
    let (numbers, pre) = release.split_once('-').unwrap_or((release, ""));
    let number = |index| numbers.split('.').nth(index).unwrap_or_default().to_owned();
    let all = [
        ("CRATE_NAME", target.crate_name()),
        ("MANIFEST_DIR", package.root().display().to_string()),
        ("MANIFEST_PATH", package.manifest.display().to_string()),
        ("PKG_AUTHORS", strings(&package.json["authors"]).join(":")),
        ("PKG_DESCRIPTION", field("description")),
        ("PKG_HOMEPAGE", field("homepage")),
        ("PKG_LICENSE", field("license")),
        ("PKG_LICENSE_FILE", field("license_file")),
        ("PKG_NAME", package.name.clone()),
        ("PKG_README", field("readme")),
        ("PKG_REPOSITORY", field("repository")),
        ("PKG_RUST_VERSION", field("rust_version")),
        ("PKG_VERSION", package.version.clone()),
        ("PKG_VERSION_MAJOR", number(0)),
        ("PKG_VERSION_MINOR", number(1)),
        ("PKG_VERSION_PATCH", number(2)),
        ("PKG_VERSION_PRE", pre.to_owned()),
    ];
    all.into_iter()
        .map(|(name, value)| (format!("CARGO_{name}"), value))
}
