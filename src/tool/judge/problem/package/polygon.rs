//! A package from Codeforces' Polygon, by its `problem.xml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::contents::{Grading, Package, Shortage};
use super::files::{entries_of, located, positive, read_text};
use super::grading::{Aggregation, Group, Member};
use super::xml::{self, Element};
use super::yaml::Fault;
use crate::cli::program::Failure;
use crate::cli::terminal::short_path;
use crate::cli::units::duration;
use crate::judge::cases::{Case, Terms};
use crate::judge::compare::{finite_number, Leniency};
use crate::judge::problem::helper::{Helper, Role};
use crate::judge::problem::stated::Stated;
use crate::project::is_file_name;
use crate::project::judges::Spacing;

pub const MANIFEST: &str = "problem.xml";
/// No file name is longer, so a wider number in a path pattern is a mistake.
const WIDEST_NUMBER: usize = 255;

/// The package that `folder` is, or whose `tests` it is.
pub fn root_of(folder: &Path) -> Option<PathBuf> {
    let real = folder.canonicalize().ok()?;
    let above = real.parent().filter(|_| real.ends_with("tests"));
    let mut roots = [real.as_path()].into_iter().chain(above);
    let root = roots.find(|root| root.join(MANIFEST).is_file());
    root.map(Path::to_owned)
}

pub fn read(root: &Path) -> Result<Package, Failure> {
    let file = root.join(MANIFEST);
    let document = xml::parse(&read_text(&file)?);
    let package = document.and_then(|document| interpret(&document, root));
    package.map_err(|fault| located(&file, fault))
}

fn interpret(document: &Element, root: &Path) -> Result<Package, Fault> {
    let missing = || Fault(1, "expected Polygon's `problem/judging/testset`".to_owned());
    let judging = document.first("problem/judging").ok_or_else(missing)?;
    let testsets = judging.all("testset");
    let main = (testsets.iter()).find(|it| it.attribute("name") == Some("tests"));
    let testset = main.or(testsets.first()).ok_or_else(missing)?;
    if judging
        .attribute("run-count")
        .is_some_and(|runs| runs != "1")
    {
        return Err(judging.fault("onefile cannot honour `run-count`"));
    }

    // Such a resource is a grader, which the judge compiles together with the submission.
    let mut assets = document
        .all("problem/files/resources/file/assets/asset")
        .into_iter();
    if let Some(asset) = assets.find(|it| it.attribute("name") == Some("solution")) {
        return Err(asset.fault("onefile cannot honour a resource for solutions"));
    }

    let mut package = Package::of_folder(root);
    package.stated = stated(judging, testset)?;
    package.stated.helpers = helpers(document, root)?;
    package.conventions.includes = vec![root.join("files")];
    // With no checker named, it is testlib's plainest that would judge.
    let mut tokens = Leniency::default();
    tokens.matching.spacing = Spacing::Tokens;
    package.home.terms = Terms::comparing(tokens);
    package.listed = cases(testset, root, &package)?;
    package.grading = grading(testset, &package.listed)?;
    // The root holds the cases that `stress` saves. Those in its folders test the helpers.
    package.skipped = entries_of(root);
    package.shortage = Shortage::in_list(&root.join(MANIFEST));
    Ok(package)
}

fn stated(judging: &Element, testset: &Element) -> Result<Stated, Fault> {
    let number = |name| (testset.first(name).map(|it| positive(it.text(), it.line))).transpose();
    let file = |key| match judging.attribute(key) {
        None | Some("stdin" | "stdout") => Ok(None),
        Some(name) if is_file_name(name) => Ok(Some(name.to_owned())),
        Some(_) => Err(judging.fault(format!("`{key}` must be a file's name, with no folder"))),
    };
    Ok(Stated {
        time: number("time-limit")?.map(|milliseconds| duration(milliseconds / 1000.0)),
        memory: number("memory-limit")?.map(|bytes| bytes as u64),
        input_file: file("input-file")?,
        output_file: file("output-file")?,
        ..Stated::default()
    })
}

fn helpers(document: &Element, root: &Path) -> Result<BTreeMap<Role, Helper>, Fault> {
    let mut solutions = document
        .all("problem/assets/solutions/solution")
        .into_iter();
    let elements = [
        (Role::Checker, document.first("problem/assets/checker")),
        (
            Role::Interactor,
            document.first("problem/assets/interactor"),
        ),
        (
            Role::Reference,
            solutions.find(|it| it.attribute("tag") == Some("main")),
        ),
    ];
    let mut helpers = BTreeMap::new();
    for (role, element) in elements {
        let Some(element) = element else { continue };
        let path = element.first("source").and_then(|it| it.attribute("path"));
        let path = path.ok_or_else(|| element.fault("this has no `source` with a `path`"))?;
        helpers.insert(role, Helper::Source(root.join(path)));
    }
    Ok(helpers)
}

fn cases(testset: &Element, root: &Path, package: &Package) -> Result<Vec<Case>, Fault> {
    let part = |name| (testset.first(name)).ok_or_else(|| testset.fault(format!("no `{name}`")));
    let (count, inputs) = (part("test-count")?, part("input-path-pattern")?);
    let not_a_count = |_| count.fault("expected a whole number");
    let is_interactive = package.stated.helpers.contains_key(&Role::Interactor);
    let file = |pattern, number| {
        let file = root.join(numbered(pattern, number)?);
        let missing = format!(
            "{} is missing; ask Polygon for a full package",
            short_path(&file)
        );
        file.is_file()
            .then_some(file)
            .ok_or_else(|| count.fault(missing))
    };
    let case = |number| {
        let input = file(inputs, number)?;
        let answer = part("answer-path-pattern").and_then(|answers| file(answers, number));
        Ok(Case {
            name: input
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            expected: if is_interactive {
                answer.ok()
            } else {
                Some(answer?)
            },
            input,
            terms: package.home.terms.clone(),
        })
    };
    (1..=count.text().parse().map_err(not_a_count)?)
        .map(case)
        .collect()
}

/// `tests/07` for the pattern `tests/%02d`.
fn numbered(pattern: &Element, number: usize) -> Result<String, Fault> {
    let filled = pattern.text().split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = format!("0{width}").parse().ok();
        let width: usize = width.filter(|&width| width <= WIDEST_NUMBER)?;
        Some(format!("{before}{number:0width$}{after}"))
    });
    filled.ok_or_else(|| pattern.fault("expected a pattern such as `tests/%02d`"))
}

/// `None` unless the tests have points.
fn grading(testset: &Element, cases: &[Case]) -> Result<Option<Grading>, Fault> {
    let (tests, mut root) = (testset.all("tests/test"), Group::named(""));
    if tests.iter().all(|test| test.attribute("points").is_none()) {
        return Ok(None);
    }
    let mut groups: Vec<Group> = testset.all("groups/group").into_iter().map(group).collect();
    for (test, case) in tests.iter().zip(cases) {
        let points = test.attribute("points").map_or(Some(0.0), finite_number);
        let points = points.ok_or_else(|| test.fault("`points` must be a number"))?;
        let own = (groups.iter_mut()).find(|it| Some(&*it.name) == test.attribute("group"));
        let group = own.unwrap_or(&mut root);
        group.members.push(Member::case(&case.input, points));
        *group.maximum.get_or_insert(0.0) += points;
    }
    let in_groups: f64 = groups.iter().filter_map(|group| group.maximum).sum();
    *root.maximum.get_or_insert(0.0) += in_groups;
    root.members.extend(groups.into_iter().map(Member::Group));
    Ok(Some(Grading { root, grader: None }))
}

fn group(element: &Element) -> Group {
    let dependencies = element.all("dependencies/dependency").into_iter();
    let required = dependencies.filter_map(|it| it.attribute("group"));
    Group {
        aggregation: match element.attribute("points-policy") {
            Some("complete-group") => Aggregation::AllOrNothing,
            _ => Aggregation::Sum,
        },
        required: required.map(str::to_owned).collect(),
        ..Group::named(element.attribute("name").unwrap_or_default())
    }
}
