//! Procedural macros, expanded in place.

use std::fs;

use super::{assert_has, support, Package};

/// One test, since every step needs the macros built.
#[test]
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

    edit("src/main.rs", "self.x + self.y", "self.x + self.z");
    assert_has(&package.error(&[]), "src/main.rs:42:");
    edit("src/main.rs", "plus!(1, 1)", "plus!(1)");
    let error = package.error(&[]);
    assert_has(&error, "src/main.rs:55: the macro `add` failed");
    assert_has(&error, "two operands");

    edit("src/main.rs", "plus!(1)", "plus!(1, 1)");
    edit("src/main.rs", "self.x + self.z", "self.x + self.y");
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
