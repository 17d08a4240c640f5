//! The shell's variables, which no judge has.

use super::{assert_has, stdout, Package};

#[test]
fn a_variable_of_the_shell_reaches_neither_the_bundle_nor_its_verdict() {
    let main = r#"fn main() { println!("{:?} {}", option_env!("LOCAL"), env!("LIMIT")) }"#;
    let files = [
        ("src/main.rs", main),
        (
            ".cargo/config.toml",
            "# LOCAL is not set here.\n[env]\nLIMIT = '5'",
        ),
        ("judge/app/1.in", ""),
        ("judge/app/1.out", "None 5\n"),
    ];
    let package = Package::new("shell-variables", &files);
    let in_shell = |arguments: &[&str]| {
        let mut command = package.onefile(arguments);
        command
            .envs([("LOCAL", "mine"), ("LIMIT", "mine"), ("ONLY_HERE", "mine")])
            .assert()
    };
    assert_has(
        &stdout(in_shell(&["test", "app"]).success().get_output()),
        "AC",
    );
    package.onefile(&["test", "app"]).assert().success();

    let main = "\nfn main() { env!(\"ONLY_HERE\"); }";
    super::support::write_files(&package.folder, &[("src/main.rs", main)]);
    let error = super::stderr(in_shell(&["bundle"]).code(2).get_output());
    assert_has(&error, "src/main.rs:2:");
    assert_has(&error, "`ONLY_HERE` not defined");
}
