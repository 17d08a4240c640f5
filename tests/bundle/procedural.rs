//! Procedural macros, expanded in place.

use std::fs;

use super::{assert_has, support, Package};

/// One test, since every step needs the macros built.
#[test]
#[ignore = "slow; CI runs it"]
fn calls_are_expanded_and_their_crate_is_left_out() {
    let package = Package::fixture("procedural", "procedural", |_, text| text.to_owned());
    let edit = |path: &str, from: &str, to: &str| {
        let text = fs::read_to_string(package.folder.join(path)).unwrap();
        assert_has(&text, from);
        support::write_files(&package.folder, &[(path, &text.replace(from, to))]);
    };
    let bundle = package.bundle(&["--no-check"]);
    assert_eq!(package.run(&bundle, 2021), package.cargo_run());
    assert_eq!(bundle.matches("Kept:").count(), 2, "{bundle}");
    for gone in ["wizardry", "renamed", "gone_", "compile_error"] {
        assert!(!bundle.contains(gone), "{gone} in:\n{bundle}");
    }
    let judged = package.run(&bundle.replace("ONLINE_JUDGE", "all()"), 2021);
    assert_has(&judged, "\n101 2 0 0\n");

    // Cargo would read both files again, since both crates are edited.
    edit("table.txt", "11", "12");
    edit("facade/table.txt", "21", "22");
    edit("facade/src/lib.rs", "pub trait", "pub  trait");
    edit("src/later.rs", "pub fn", "pub  fn");
    let bundle = package.bundle(&["--no-check"]);
    assert_has(&bundle, "\"table {} {}\", 12,");
    assert_has(&bundle, "TABLE: u8 = 22;");

    // Cargo does not compile these faults, so the errors are the bundler's own.
    let comment = "// Kept: a comment in a body";
    for (fault, cause) in [
        ("self.z", "no field `z`"),
        ("renamed::add!(1)", "`add` failed"),
        (
            "{ macro_rules! m { ($e:expr) => { renamed::walked!(2 * $e) } } m!(1 + 2) }",
            "beside `1 + 2`; put that argument in parentheses",
        ),
    ] {
        let faulty = format!("#[cfg(ONLINE_JUDGE)] {fault}; {comment}");
        edit("src/main.rs", comment, &faulty);
        let error = package.error(&["--judge", "online"]);
        assert_has(&error, "src/main.rs:41:");
        assert_has(&error, cause);
        edit("src/main.rs", &faulty, comment);
    }

    edit(
        "wizardry/src/fields.rs",
        "\"{} {} {}\"",
        "\"edited {} {} {}\"",
    );
    assert_has(&package.bundle(&["--no-check"]), "\"edited 2 2 1\"");

    let provided = package.bundle(&["--no-check", "--exclude", "wizardry"]);
    assert_has(&provided, "#[traced(\"method\")]");
    assert_has(&provided, "#[derive(Clone, Describe, Debug)]");
}
