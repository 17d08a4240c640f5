//! The packages that a binary can use, with the features that Cargo would build them with.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::Path;

use super::answers::Answers;
use super::judges::System;
use super::package::{string, strings, Package, Target};
use super::rustc::Rustc;
use super::{cargo, Project};
use crate::cli::json::Json;
use crate::cli::program::Failure;

/// An index into `Dependencies::nodes`.
pub type PackageId = usize;

/// The packages that are built for one platform, with their features.
type Build = HashMap<PackageId, Vec<String>>;

pub struct Resolved {
    pub package: Package,
    pub features: Vec<String>,
    /// Each dependency under the name that this package's code calls it.
    pub dependencies: Vec<(String, PackageId)>,
    /// A `cfg` predicate, if only one of this machine and the judge uses it.
    pub condition: Option<String>,
    /// Whether the judge's own copy is used in its place.
    pub is_provided: bool,
}

impl Resolved {
    fn new(package: Package) -> Resolved {
        Resolved {
            package,
            features: Vec::new(),
            dependencies: Vec::new(),
            condition: None,
            is_provided: false,
        }
    }
}

pub struct Dependencies {
    pub nodes: Vec<Resolved>,
    /// The package of the binary.
    pub root: PackageId,
}

impl Dependencies {
    /// A bundle runs both here and on the judge, so it needs the dependencies of both systems.
    pub fn resolve(
        project: &Project,
        binary: &Target,
        judges: Option<System>,
    ) -> Result<Dependencies, Failure> {
        let package = &project.package;
        // An example may use the dev-dependencies too.
        let is_example = package.has_example(binary);
        let counts = |kind: &Json| kind.is_null() || is_example && kind.as_str() == Some("dev");
        let declared = package.json["dependencies"].items();
        if !declared
            .iter()
            .any(|dependency| counts(&dependency["kind"]))
        {
            return Ok(Self::alone(package, binary));
        }
        let features = format!("--features={}", binary.required_features.join(","));
        let host = Rustc::of_cargo()?.host;
        let other = judges.filter(|system| !host.contains(system.target_os()));
        let platforms = [Some(&host[..]), other.map(System::triple)];
        let filter = |triple| format!("--filter-platform={triple}");
        let filters: Vec<String> = platforms.into_iter().flatten().map(filter).collect();
        let arguments: Vec<&str> = filters
            .iter()
            .chain([&features])
            .map(|it| &it[..])
            .collect();
        let answers = Answers::new(project, &arguments)?;
        let mut graph = Self::from_metadata(&answers.metadata, &package.id, counts);
        // It may have gained a binary since those were kept.
        graph.nodes[graph.root].package = package.clone();
        let edges = if is_example { "normal,dev" } else { "normal" };
        let build_for = |triple| graph.build_for(&answers, triple, &features, edges);
        match other.filter(|_| graph.depends_on_platform()) {
            Some(system) => {
                let builds = [build_for(&host)?, build_for(system.triple())?];
                graph.narrow_features(&builds);
                graph.set_conditions(&builds, system);
            }
            None if graph.nodes.iter().all(|node| node.features.is_empty()) => {}
            None => graph.narrow_features(&[build_for(&host)?]),
        }
        Ok(graph)
    }

    /// Whether the file at this canonical path is of the binary's package. That may lie in the
    /// folder of a dependency, as well as hold one.
    pub fn is_own_file(&self, path: &Path) -> bool {
        let folder = |node: &Resolved| node.package.root().canonicalize().unwrap_or_default();
        let own = folder(&self.nodes[self.root]);
        let mut folders = self.nodes.iter().map(folder);
        folders.all(|folder| !path.starts_with(&folder) || own.starts_with(&folder))
    }

    /// Whether `name` is that of the package or its library, or one that a dependent gives it.
    pub fn is_called(&self, id: PackageId, name: &str) -> bool {
        let (package, name) = (&self.nodes[id].package, name.replace('-', "_"));
        let mut edges = self.nodes.iter().flat_map(|node| &node.dependencies);
        package.name.replace('-', "_") == name
            || (package.library.iter()).any(|library| library.crate_name() == name)
            || edges.any(|(alias, target)| *target == id && *alias == name)
    }

    pub fn is_local(&self, id: PackageId) -> bool {
        self.nodes[id].package.is_local()
    }

    /// The package and all that it depends on, nearest first.
    pub fn closure(&self, id: PackageId) -> Vec<PackageId> {
        let (mut reached, mut done) = (vec![id], 0);
        while let Some(&user) = reached.get(done) {
            for &(_, next) in &self.nodes[user].dependencies {
                reached.extend((!reached.contains(&next)).then_some(next));
            }
            done += 1;
        }
        reached
    }

    /// Of the binary's own dependencies that it uses, this package, or else one that leads to it.
    pub fn direct_user(
        &self,
        id: PackageId,
        is_used: impl Fn(PackageId) -> bool,
    ) -> Option<PackageId> {
        let uses = |user: PackageId| self.nodes[user].dependencies.iter().map(|edge| edge.1);
        let mut queue: VecDeque<_> = uses(self.root)
            .filter(|&it| is_used(it))
            .map(|direct| (direct, direct))
            .collect();
        let mut seen = HashSet::new();
        while let Some((direct, reached)) = queue.pop_front() {
            if reached == id {
                return Some(direct);
            }
            queue.extend(
                uses(reached)
                    .filter(|&next| seen.insert(next))
                    .map(|next| (direct, next)),
            );
        }
        None
    }

    /// Without dependencies, there is no need to ask Cargo again.
    fn alone(package: &Package, binary: &Target) -> Dependencies {
        let features = package.with_implied_features(binary.required_features.clone());
        let nodes = vec![Resolved {
            features,
            ..Resolved::new(package.clone())
        }];
        Dependencies { nodes, root: 0 }
    }

    fn from_metadata(metadata: &Json, root_id: &str, root_uses: impl Fn(&Json) -> bool) -> Self {
        let packages = metadata["packages"].items().iter().map(Package::from_json);
        let mut nodes: Vec<Resolved> = packages.map(Resolved::new).collect();
        let ids = nodes.iter().map(|node| node.package.id.clone());
        let ids: HashMap<String, PackageId> = ids.zip(0..).collect();
        let root = ids.get(root_id).copied().unwrap_or(0);
        for node in metadata["resolve"]["nodes"].items() {
            let Some(&id) = ids.get(&string(&node["id"])) else {
                continue;
            };
            nodes[id].features = strings(&node["features"]);
            for edge in node["deps"].items() {
                let mut kinds = edge["dep_kinds"].items().iter().map(|entry| &entry["kind"]);
                let counts = kinds.any(|kind| kind.is_null() || id == root && root_uses(kind));
                if let (true, Some(&target)) = (counts, ids.get(&string(&edge["pkg"]))) {
                    nodes[id].dependencies.push((string(&edge["name"]), target));
                }
            }
        }
        Dependencies { nodes, root }
    }

    fn depends_on_platform(&self) -> bool {
        let declared = |node: &Resolved| {
            let mut all = node.package.json["dependencies"].items().iter();
            all.any(|dependency| !dependency["target"].is_null())
        };
        self.nodes.iter().any(declared)
    }

    /// `cargo metadata` merges the features of the whole workspace, tests and build scripts
    /// included. `cargo tree` gives those of one build.
    fn build_for(
        &self,
        answers: &Answers,
        triple: &str,
        features: &str,
        edges: &str,
    ) -> Result<Build, Failure> {
        let root = &self.nodes[self.root].package;
        let mut command = cargo::command("tree", &root.manifest);
        command.args(["--package", &cargo::spec(&root.id), features]);
        command.args(["--target", triple, "--color=never"]);
        command.args(["--prefix=none", "--format={f} {p}"]);
        let tree = answers.output(command.arg(format!("--edges={edges},no-proc-macro")))?;
        let mut build = Build::new();
        for line in tree.lines() {
            let [features, name, version, ..] = line.split(' ').collect::<Vec<_>>()[..] else {
                continue;
            };
            for (id, Resolved { package, .. }) in self.nodes.iter().enumerate() {
                if package.name == name && version.get(1..) == Some(&package.version) {
                    let features = features.split_terminator(',').map(str::to_owned);
                    build.insert(id, features.collect());
                }
            }
        }
        Ok(build)
    }

    /// Also drops the edges to packages that are not built, which `cargo metadata` has wherever a
    /// feature says `name?/feature`.
    fn narrow_features(&mut self, builds: &[Build]) {
        let is_built = |(id, node): (PackageId, &Resolved)| {
            node.package.is_proc_macro || builds.iter().any(|build| build.contains_key(&id))
        };
        let is_built: Vec<bool> = self.nodes.iter().enumerate().map(is_built).collect();
        for (id, node) in self.nodes.iter_mut().enumerate() {
            let lists: Vec<_> = builds.iter().filter_map(|build| build.get(&id)).collect();
            if !lists.is_empty() {
                let is_wanted = |feature: &String| lists.iter().any(|list| list.contains(feature));
                node.features.retain(is_wanted);
                node.dependencies.retain(|&(_, used)| is_built[used]);
            }
        }
    }

    fn set_conditions(&mut self, [here, there]: &[Build; 2], judges: System) {
        let on_judge = format!("target_os = {:?}", judges.target_os());
        for (id, node) in self.nodes.iter_mut().enumerate() {
            node.condition = match (here.contains_key(&id), there.contains_key(&id)) {
                (false, true) => Some(on_judge.clone()),
                (true, false) => Some(format!("not({on_judge})")),
                _ => None,
            };
        }
    }
}
