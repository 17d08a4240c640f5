//! What Cargo gives a crate when it compiles it: features, variables, a build script's results.

use super::cfg::Config;
use super::loader::Loader;
use crate::bundle::syntax::error::Error;
use crate::cli::json::Json;
use crate::project::dependencies::PackageId;
use crate::project::package::{string, strings};
use crate::project::{Package, Target};

impl Loader<'_> {
    /// `None` if the package needs native code.
    pub(super) fn config(
        &mut self,
        id: PackageId,
        target: &Target,
    ) -> Result<Option<Config>, Error> {
        let node = &self.dependencies.nodes[id];
        let mut config = Config {
            features: node.features.clone(),
            cfgs: Vec::new(),
            variables: variables(&node.package, target).collect(),
            platforms: self.platforms.clone(),
            is_published: (node.package.field("source")).is_some_and(|it| !it.starts_with("git+")),
        };
        if target.source == self.binary.source {
            let name = "CARGO_BIN_NAME".to_owned();
            config.variables.insert(name, target.name.clone());
        }
        if !node.package.has_build_script {
            return Ok(Some(config));
        }
        let is_its_result = |message: &&Json| {
            message["reason"].as_str() == Some("build-script-executed")
                && message["package_id"].as_str() == Some(&node.package.id)
        };
        let Some(result) = self.packages.messages()?.iter().rfind(is_its_result) else {
            return Ok(Some(config));
        };
        config.cfgs = strings(&result["cfgs"]);
        let features = config
            .cfgs
            .iter()
            .filter_map(|cfg| cfg.strip_prefix("feature="));
        (config.features).extend(features.map(|quoted| quoted.trim_matches('"').to_owned()));
        let pairs = result["env"].items().iter().map(strings);
        let pairs = pairs.filter_map(|pair| Some((pair.first()?.clone(), pair.get(1)?.clone())));
        config.variables.extend(pairs);
        (config.variables).insert("OUT_DIR".to_owned(), string(&result["out_dir"]));
        Ok(result["linked_libs"].items().is_empty().then_some(config))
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
