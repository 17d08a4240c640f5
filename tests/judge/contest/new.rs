//! `onefile new`.

use super::*;

#[test]
fn new_problem_passes_at_once_from_any_folder_of_the_crate() {
    let folder = crate_with("", &[]);
    onefile(
        &folder.join("src"),
        &["new", "1850-A", "--judge", "DOMjudge", "--time-limit", "30"],
    )
    .assert_shows(0, "onefile test 1850-A");
    assert!(folder.join("src/bin/1850-A.rs").is_file());
    onefile(&folder.join("judge"), &["test"]).assert_shows(0, "AC   sample");
}

#[test]
fn table_follows_the_manifest_with_its_line_ends_and_quotes_the_title() {
    let folder = crate_with("", &[]);
    let before = package("# No final newline.").replace('\n', "\r\n");
    support::write_files(&folder, &[("Cargo.toml", &before)]);
    let options = [
        "--title",
        "\"A\"\\\n[b]",
        "--time-limit",
        "0.5",
        "--memory-limit",
        "64",
    ];
    onefile(&folder, &[&["new", "a"], &options[..]].concat()).assert_shows(0, "updated Cargo.toml");
    let table = r#"

[package.metadata.onefile.problems.a]
title = "\"A\"\\\n[b]"
time-limit = 0.5
memory-limit = 64
"#;
    assert_eq!(manifest(&folder), before + &table.replace('\n', "\r\n"));
}

#[test]
fn binary_and_cases_that_are_there_are_kept_and_get_no_sample() {
    let folder = crate_with(
        "",
        &[
            ("src/bin/a/main.rs", "fn main() {}"),
            ("judge/b/sample.in", "mine"),
        ],
    );
    let before = snapshot(&folder);
    onefile(&folder, &["new", "a"]).assert_shows(0, "kept src/bin/a/main.rs");
    onefile(&folder, &["new", "b"]).assert_shows(0, "kept judge/b");
    let mut after = snapshot(&folder);
    after.retain(|path, bytes| before.get(path) != Some(bytes));
    let changed = ["Cargo.toml", "judge/a", "src/bin/b.rs"].map(|path| folder.join(path));
    assert_eq!(after.into_keys().collect::<Vec<_>>(), changed);
}

#[test]
fn binary_is_declared_where_cargo_would_not_find_it() {
    let folder = crate_with("autobins = false\n", &[]);
    onefile(&folder, &["new", "a"]).assert_shows(0, "created src/bin/a.rs");
    assert!(manifest(&folder).ends_with("[[bin]]\nname = \"a\"\npath = \"src/bin/a.rs\"\n"));
}

#[test]
fn refusal_leaves_the_crate_as_it_was() {
    let folder = crate_with("[package.metadata.onefile]\nproblems = { old = {} }\n", &[]);
    let before = snapshot(&folder);
    for (arguments, cause) in [
        (&["old"][..], "already declares the problem `old`"),
        (&["a"], "nothing has changed"),
        (&["a", "--judge", "codeforce"], "did you mean `codeforces`?"),
        (&["../a"], "cannot name a problem"),
        (&["a b"], "cannot name a problem"),
        (&[""], "cannot name a problem"),
        (&["build"], "Cargo reserves it"),
        (&[], "give one name"),
        (&["a", "old"], "already declares the problem `old`"),
        (&["a", "b", "A"], "`A` is named twice"),
        (&["a", "b", "--title", "T"], "--title is for one problem"),
    ] {
        onefile(&folder, &[&["new"], arguments].concat()).assert_refused(cause);
        assert_eq!(snapshot(&folder), before, "{arguments:?}");
    }
}

#[test]
fn workspace_with_no_binaries_asks_for_a_member() {
    let member = package("").replace("[workspace]", "");
    let root = ("Cargo.toml", "[workspace]\nmembers = ['m']");
    let folder = folder_with(&[root, ("m/Cargo.toml", &member), ("m/src/lib.rs", "")]);
    onefile(&folder, &["new", "a"]).assert_refused("workspace; go into a member's folder");
    onefile(&folder.join("m"), &["new", "a"]).assert_shows(0, "created src/bin/a.rs");
}

#[test]
fn several_problems_get_the_template_and_the_default_judge() {
    let template = "\u{feff}fn main() {} // é\r\n";
    let default = "[package.metadata.onefile]\njudge = 'cses'\n";
    let folder = crate_with(default, &[("template.rs", template)]);
    onefile(&folder, &["new", "a", "b"]).assert_shows(0, "onefile test a");
    for name in ["a", "b"] {
        assert_eq!(read(&folder, &format!("src/bin/{name}.rs")), template);
        assert_eq!(read(&folder, &format!("judge/{name}/sample.in")), "");
        assert!(manifest(&folder).contains(&format!("problems.{name}]\njudge = \"cses\"\n")));
    }
    let warnings = || onefile(&folder, &["test", "a", "--command", "cat"]).stderr;
    assert_has(&warnings(), "judge/a/sample.in has no expected output");
    support::write_files(&folder, &[("judge/a/sample.in", "1")]);
    assert_eq!(warnings(), "");
}

#[test]
fn manifest_keeps_its_permissions_and_its_link() {
    let folder = folder_with(&[("real.toml", &package("")), ("src/lib.rs", "")]);
    let real = folder.join("real.toml");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&real, folder.join("Cargo.toml")).unwrap();
    onefile(&folder, &["new", "a"]).assert_shows(0, "updated Cargo.toml");
    assert!(read(&folder, "real.toml").contains("problems.a]"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
