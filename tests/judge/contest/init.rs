//! `onefile init`. No test builds the crates that it names, so none needs the network.

use super::*;

#[test]
fn empty_folder_becomes_a_crate_whose_template_is_judged() {
    let folder = folder_with(&[(".gitignore", "mine\n")]);
    onefile(&folder, &["init", "--judge", "Kattis"]).assert_shows(0, "created template.rs");
    assert_eq!(read(&folder, ".gitignore"), "mine\n");
    onefile(&folder, &["new", "a", "--time-limit", "30"]).assert_shows(0, "src/bin/a.rs");
    assert_has(&manifest(&folder), "problems.a]\njudge = \"kattis\"\n");
    let sample = [("judge/a/sample.in", "7\n"), ("judge/a/sample.out", "7\n")];
    support::write_files(&folder, &sample);
    let outcome = onefile(&folder, &["test", "a"]);
    outcome.assert_shows(0, "AC   sample");
    assert!(!outcome.stderr.contains("warning"), "{outcome:?}");
}

#[test]
fn judge_that_provides_crates_brings_the_usual_few_at_its_versions() {
    let folder = folder_with(&[]);
    onefile(&folder, &["init", "--judge", "atcoder"]).assert_shows(0, "created Cargo.toml");
    let dependencies = r#"[dependencies]
proconio = { version = "=0.5.0", features = ["derive"] }
itertools = "=0.14.0"
ac-library-rs = "=0.2.0"

"#;
    assert_has(&manifest(&folder), dependencies);
    assert_has(&read(&folder, "template.rs"), "use proconio::input;");
    let before = snapshot(&folder);
    onefile(&folder.join("src"), &["init", "--judge", "atcoder"]).assert_shows(0, "kept");
    assert_eq!(snapshot(&folder), before);
}

#[test]
fn crate_keeps_its_own_dependencies_template_and_layout() {
    let rest = "\n[ dependencies ] # Mine.\nitertools = '0.10'\n\n\
        [package.metadata.\"onefile\"]\nexclude = [\n]\n'judge'='cses'\n\n\
        [package.metadata.onefile.problems.a]\njudge = 'cses'\n";
    let before = format!("\u{feff}{}", package(rest)).replace('\n', "\r\n");
    let files = [("Cargo.toml", &*before), ("template.rs", "mine")];
    let folder = crate_with("", &files);
    onefile(&folder, &["init", "--judge", "codingame"]).assert_shows(0, "kept template.rs");
    let after = before
        .replace("itertools", "rand = \"=0.9.2\"\r\nitertools")
        .replace("'judge'='cses'", "judge = \"codingame\"");
    assert_eq!(manifest(&folder), after);
    assert_eq!(read(&folder, "template.rs"), "mine");
}

#[test]
fn refusal_leaves_nothing_behind() {
    let folder = folder_with(&[]);
    onefile(&folder, &["init", "--judge", "atcode"]).assert_refused("did you mean `atcoder`?");
    assert!(snapshot(&folder).is_empty());

    let folder = crate_with("metadata = { onefile = {} }\n", &[]);
    let before = snapshot(&folder);
    onefile(&folder, &["init", "--judge", "kattis"]).assert_refused("nothing has changed");
    assert_eq!(snapshot(&folder), before);
}

#[test]
fn comments_and_values_that_look_like_tables_stay() {
    let rest = "description = '''\n[package.metadata.onefile]\njudge = 'x'\n'''\n\
        [package.metadata.onefile] # Mine.\n  judge = 'Codeforces'  # 2024 broke my macro.\n";
    let folder = crate_with(rest, &[]);
    onefile(&folder, &["init", "--judge", "codeforces"]).assert_shows(0, "template.rs");
    assert_eq!(manifest(&folder), package(rest));
    onefile(&folder, &["init", "--judge", "kattis"]).assert_shows(0, "updated Cargo.toml");
    assert_eq!(
        manifest(&folder),
        package(&rest.replace("'Codeforces'", "\"kattis\""))
    );
}

#[test]
fn dependency_that_is_renamed_to_or_from_a_usual_crate_stays() {
    let own = "proconio = { package = 'myio', path = 'myio' } # My faster fork.\n\
        iter = { package = 'itertools', version = '0.10' }\n";
    let files = [
        (
            "myio/Cargo.toml",
            "[package]\nname = 'myio'\nversion = '0.1.0'\n",
        ),
        ("myio/src/lib.rs", ""),
    ];
    let folder = crate_with(&format!("[dependencies]\n{own}"), &files);
    onefile(&folder, &["init", "--judge", "atcoder"]).assert_shows(0, "updated Cargo.toml");
    assert_has(
        &manifest(&folder),
        &format!("[dependencies]\nac-library-rs = \"=0.2.0\"\n{own}"),
    );
}

#[test]
fn users_template_and_libraries_go_into_each_crate() {
    let config =
        "\u{feff}editor = 'code -r'\r\n\r\n[dependencies.mine] # Mine.\r\npath = '../mine'\r\n";
    let folder = folder_with(&[
        (".config/onefile/config.toml", config),
        (
            ".config/onefile/template.rs",
            "// {{title}}\nfn main() {}\n",
        ),
        (
            ".config/mine/Cargo.toml",
            "[package]\nname = 'mine'\nversion = '0.1.0'\n",
        ),
        (".config/mine/src/lib.rs", ""),
    ]);
    onefile(&folder, &["init", "--judge", "uva"]).assert_shows(0, "created template.rs");
    let library = folder.join(".config/onefile/../mine");
    assert_has(
        &manifest(&folder),
        &format!("mine = {{ path = {library:?} }}\n"),
    );
    onefile(&folder, &["new", "a", "--title", "Sum"]).assert_shows(0, "src/bin/a.rs");
    assert_eq!(read(&folder, "src/bin/a.rs"), "// Sum\nfn main() {}\n");

    for (config, cause) in [
        ("editr = 'vi'", "did you mean `editor`?"),
        ("\neditor = vi", "line 2|config.toml:2"),
        ("dependencies.lost.path = 'lost'", "has no Cargo.toml"),
    ] {
        support::write_files(&folder, &[(".config/onefile/config.toml", config)]);
        let outcome = onefile(&folder, &["init"]);
        outcome.assert_refused("config.toml");
        // Cargo has two ways to give a place, by its age.
        assert!(
            cause.split('|').any(|it| outcome.stderr.contains(it)),
            "{outcome:?}"
        );
    }
}

#[test]
fn template_for_uva_reads_to_the_end_of_the_input() {
    let folder = folder_with(&[]);
    onefile(&folder, &["init", "--judge", "uva"]).assert_shows(0, "created template.rs");
    onefile(&folder, &["new", "a"]).assert_shows(0, "src/bin/a.rs");
    let mut run = assert_cmd::Command::from_std(command(&folder, &["run", "a"]));
    run.write_stdin("1\n2\n3\n")
        .assert()
        .success()
        .stdout("1\n2\n3\n");
}
