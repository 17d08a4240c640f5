//! Strikes out the lines that the compiler rejects, until none is left.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::workspace::{Crate, Workspace, FIXED};
use crate::bundle::{stderr, support};

/// Writes the workspace into `folder`.
pub fn keep_what_compiles(workspace: &mut Workspace, folder: &Path) {
    for (path, text) in workspace.manifests() {
        support::write_files(folder, &[(&path, &text)]);
    }
    for each in &mut workspace.crates {
        while let Some(errors) = errors_in(each, folder) {
            let before = each.lines.len();
            let rejected = rejected_lines(&errors, each);
            let mut numbers = 1..;
            each.lines
                .retain(|_| !rejected.contains(&numbers.next().unwrap()));
            assert!(each.lines.len() < before, "no line to blame for:\n{errors}");
        }
    }
}

/// Strikes out the line that a refusal names. Any other error of the bundler is a fault.
pub fn strike_refused(workspace: &mut Workspace, folder: &Path, error: &str) {
    let place = error
        .split_once(": this would behave differently")
        .expect(error)
        .0;
    let (file, number) = place
        .trim_start_matches("error: ")
        .split_once(':')
        .expect(error);
    let each = workspace
        .crates
        .iter_mut()
        .find(|it| it.source == file)
        .expect(error);
    let line = each.lines.remove(number.parse::<usize>().unwrap() - 1);
    assert!(!line.ends_with(FIXED), "{error}");
    println!("refused: {line}");
    keep_what_compiles(workspace, folder);
}

fn errors_in(each: &Crate, folder: &Path) -> Option<String> {
    let source = folder.join(&each.source);
    fs::create_dir_all(source.parent().unwrap()).unwrap();
    fs::write(source, each.lines.join("\n")).unwrap();
    let mut rustc = support::rustc();
    rustc.current_dir(folder).arg(&each.source);
    rustc.args([
        "--crate-type=lib",
        "--emit=metadata",
        "--error-format=json",
        "-L.",
    ]);
    rustc.args([
        "-Awarnings",
        "-Dambiguous_glob_imports",
        "--crate-name",
        each.name,
    ]);
    rustc.arg(format!("--edition={}", each.edition));
    rustc.args(
        each.features
            .iter()
            .map(|name| format!("--cfg=feature={name:?}")),
    );
    let externs = each.externs.iter();
    rustc.args(externs.map(|(alias, name)| format!("--extern={alias}=lib{name}.rmeta")));
    let output = rustc.output().unwrap();
    (!output.status.success()).then(|| stderr(&output))
}

/// For each error, the line to blame. Of a macro's expansion, that is the outermost call.
fn rejected_lines(errors: &str, each: &Crate) -> BTreeSet<usize> {
    let blame = |error: &str| {
        let own = error.split("\"children\":").next()?;
        let spans = own.split("{\"file_name\":").skip(1);
        let spans = spans.filter(|span| span.starts_with(&format!("{:?}", each.source)));
        let number = |span: &str| {
            span.split("\"line_start\":")
                .nth(1)?
                .split(',')
                .next()?
                .parse()
                .ok()
        };
        let numbers: Vec<usize> = spans.filter_map(number).collect();
        let loose = || {
            numbers
                .iter()
                .copied()
                .filter(|&n| !each.lines[n - 1].ends_with(FIXED))
        };
        let is_definition = |&n: &usize| each.lines[n - 1].contains("macro_rules");
        loose().find(|n| !is_definition(n)).or(loose().next())
    };
    errors.lines().filter_map(blame).collect()
}
