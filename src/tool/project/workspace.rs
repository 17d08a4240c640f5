//! Every package of a workspace, from one run of Cargo.

use std::path::{Path, PathBuf};

use super::package::{string, Package};
use super::{cargo, find_manifest, Project, Settings};
use crate::cli::json::Json;
use crate::cli::program::Failure;

pub struct Workspace {
    pub root: PathBuf,
    pub members: Vec<Package>,
    target_dir: PathBuf,
    /// `[workspace.metadata.onefile]`
    table: Json,
}

impl Workspace {
    /// The workspace of this manifest, or else the one that the current folder lies in.
    pub fn load(manifest_path: Option<&Path>) -> Result<Workspace, Failure> {
        let metadata = cargo::metadata(&find_manifest(manifest_path)?, &["--no-deps"])?;
        let members = metadata["packages"].items().iter().map(Package::from_json);
        Ok(Workspace {
            root: string(&metadata["workspace_root"]).into(),
            members: members.collect(),
            target_dir: string(&metadata["target_directory"]).into(),
            table: metadata["metadata"]["onefile"].clone(),
        })
    }

    pub fn project(&self, member: &Package) -> Result<Project, Failure> {
        Ok(Project {
            settings: Settings::read(member, &self.table)?,
            package: member.clone(),
            target_dir: self.target_dir.clone(),
        })
    }
}
