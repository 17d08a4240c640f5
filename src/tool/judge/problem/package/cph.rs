//! The `.prob` files of the editor extension cph.

use std::path::Path;

use super::contents::{Package, Protocol, Sample};
use super::files::read_text;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::units::{bytes, duration};
use crate::judge::problem::helper::{Helper, Role};
use crate::project::is_file_name;

pub fn read(file: &Path, folder: &Path) -> Result<Package, Failure> {
    let wrong = |cause: &str| Failure::file("read", file, cause);
    let json = Json::parse(&read_text(file)?).map_err(|cause| wrong(&cause))?;
    let sample = |test: &Json| {
        Some(Sample {
            input: test["input"].as_str()?.to_owned(),
            expected: test["output"].as_str().map(str::to_owned),
            ..Sample::default()
        })
    };
    let samples: Option<Vec<Sample>> = json["tests"].items().iter().map(sample).collect();
    let positive = |key| json[key].as_f64().filter(|&number| number > 0.0);
    // cph keeps these as Competitive Companion has sent them.
    let file_name = |key: &str| match json[key]["fileName"].as_str() {
        Some(name) if !is_file_name(name) => Err(wrong(&format!("`{key}` names no plain file"))),
        name => Ok(name.map(str::to_owned)),
    };

    let mut package = Package::of_folder(folder);
    package.samples = samples.ok_or_else(|| wrong("a test has no `input`"))?;
    package.conventions.protocol = Protocol::Cph;
    let stated = &mut package.stated;
    stated.time = positive("timeLimit").map(|milliseconds| duration(milliseconds / 1000.0));
    stated.memory = positive("memoryLimit").map(bytes);
    stated.interactive = json["interactive"].as_bool() == Some(true);
    (stated.input_file, stated.output_file) = (file_name("input")?, file_name("output")?);
    let checker = json["customCheckerPath"]
        .as_str()
        .unwrap_or_default()
        .trim();
    if !checker.is_empty() {
        (stated.helpers).insert(Role::Checker, Helper::Source(checker.into()));
    }
    Ok(package)
}
