//! The options: which binary, which judge, which crates, and where the bundle goes.

use std::fs;

use super::{assert_has, stderr, stdout, Package, MANIFEST};

const EMPTY_MAIN: &str = "fn main() {}\n";

fn with_manifest(name: &str, tables: &str, files: &[(&str, &str)]) -> Package {
    let manifest = format!("{MANIFEST}{tables}");
    Package::new(name, &[&[("Cargo.toml", &manifest[..])], files].concat())
}

#[test]
fn it_works_from_any_folder_or_with_a_manifest_path() {
    let package = Package::new("folders", &[("src/main.rs", EMPTY_MAIN)]);
    let expected = package.bundle(&["--no-check"]);
    let mut inside = package.onefile(&["bundle", "--no-check"]);
    inside
        .current_dir(package.folder.join("src"))
        .assert()
        .stdout(expected.clone());
    let mut outside = package.onefile(&[
        "bundle",
        "--no-check",
        "--manifest-path",
        "folders/Cargo.toml",
    ]);
    outside
        .current_dir(package.folder.join(".."))
        .assert()
        .stdout(expected);
}

#[test]
fn several_binaries_are_listed() {
    let files = ["src/bin/a.rs", "src/bin/b.rs", "examples/c.rs"].map(|path| (path, EMPTY_MAIN));
    let package = Package::new("several", &files);
    assert_has(&package.error(&[]), "name one of: a, b");
    assert_has(&package.error(&["d"]), "Its binaries: a, b");
    assert_has(&package.bundle(&["c", "--no-check"]), "from examples/c.rs");
}

#[test]
fn a_failure_leaves_the_output_file_untouched() {
    let files = [
        ("src/main.rs", "fn main() { missing() }"),
        ("out.rs", "old"),
    ];
    let package = Package::new("untouched", &files);
    let output = || fs::read_to_string(package.folder.join("out.rs")).unwrap();
    package.error(&["-o", "out.rs"]);
    assert_eq!(output(), "old");
    assert_eq!(package.bundle(&["-o", "out.rs", "--no-check"]), "");
    assert_has(&output(), "missing()");
}

#[test]
fn no_input_is_overwritten() {
    let main = "mod unused; fn main() { include_str!(\"data\"); }";
    let package = Package::new(
        "inputs",
        &[
            ("src/main.rs", main),
            ("src/unused.rs", ""),
            ("src/data", ""),
        ],
    );
    for input in [
        "src/main.rs",
        "src/../src/unused.rs",
        "src/data",
        "Cargo.toml",
    ] {
        assert_has(
            &package.error(&["--no-check", "-o", input]),
            "the bundle is made from that file",
        );
    }
    assert_eq!(
        fs::read_to_string(package.folder.join("src/main.rs")).unwrap(),
        main
    );
}

#[test]
fn the_check_honours_rustc() {
    let package = Package::new("rustc", &[("src/main.rs", EMPTY_MAIN)]);
    let failed = package
        .onefile(&["bundle"])
        .env("RUSTC", "no-such-rustc")
        .assert()
        .code(2);
    assert_has(&stderr(failed.get_output()), "no-such-rustc");
}

#[test]
fn a_judge_brings_its_flags() {
    let main = "fn main() {\n#[cfg(ONLINE_JUDGE)]\nmissing();\n}";
    let package = Package::new("flags", &[("src/main.rs", main)]);
    package.bundle(&[]);
    assert_has(
        &package.error(&["--judge", "Codeforces"]),
        "--> src/main.rs:3:1\n",
    );
    assert_has(&package.error(&["--judge", "codeforce"]), "`codeforces`");
}

#[test]
fn judges_lists_the_table_with_the_metadata() {
    let tables = "[package.metadata.onefile.judges.school]\nedition = 2018\nsize-limit = 500";
    let package = with_manifest("table", tables, &[("src/main.rs", EMPTY_MAIN)]);
    let table = stdout(package.onefile(&["judges"]).assert().success().get_output());
    let table = table
        .split(' ')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    assert_has(&table, "\nschool - 2018 -O 500 bytes\n");
    assert_has(
        &table,
        "\ncodeforces* 1.89 2021 -O --cfg ONLINE_JUDGE 65536 bytes\n",
    );
}

#[test]
fn a_misspelt_setting_is_an_error() {
    let package = with_manifest(
        "misspelt",
        "[package.metadata.onefile]\nexlude = []",
        &[("src/main.rs", EMPTY_MAIN)],
    );
    assert_has(&package.error(&[]), "unknown key `exlude`");
}

#[test]
fn a_crate_that_cannot_be_bundled_is_named_and_can_be_excluded() {
    let tables = "[dependencies]\nshort = { path = \"magic\", package = \"my-magic\" }\nnative.path = \"native\"
        [package.metadata.onefile.judges.rich]\nexclude = [\"my-magic\"]";
    let magic = MANIFEST.replace("app", "my-magic") + "[lib]\nproc-macro = true";
    let native = MANIFEST.replace("app", "native");
    let files = [
        ("magic/Cargo.toml", &magic[..]),
        (
            "magic/src/lib.rs",
            "use proc_macro::TokenStream as T;
            macro_rules! hidden { () => { #[proc_macro] pub fn same(t: T) -> T { t } } }
            hidden!();",
        ),
        ("native/Cargo.toml", &native),
        (
            "native/build.rs",
            "fn main() { println!(\"cargo:rustc-link-lib=m\") }",
        ),
        ("native/src/lib.rs", "pub fn call() {}"),
        ("src/lib.rs", "pub use short::same; pub fn plain() {}"),
        ("src/bin/uses.rs", "fn main() { app::same!(app::plain()) }"),
        ("src/bin/avoids.rs", "fn main() { app::plain() }"),
        ("src/bin/links.rs", "fn main() { native::call() }"),
    ];
    let package = with_manifest("exclude", tables, &files);
    let error = package.error(&["uses"]);
    assert_has(&error, "src/lib.rs:1: `my-magic` has a procedural macro");
    assert_has(&error, "--exclude my-magic");
    assert_has(
        &package.error(&["links"]),
        "`native` has a build script that links native code",
    );
    assert_has(
        &package.error(&["uses", "--exclude", "typo"]),
        "no such dependency",
    );
    assert!(!package.bundle(&["avoids"]).contains("magic"));
    let bundle = package.bundle(&["uses", "--exclude", "my-magic"]);
    assert_has(&bundle, "pub use ::my_magic::same;");
    assert_eq!(
        package.bundle(&["uses", "--judge", "rich", "--no-check"]),
        bundle
    );
}

#[test]
fn code_that_only_inference_finds_is_put_back() {
    let library = "pub struct Seed;
        impl std::ops::Add<Seed> for Vec<u8> { type Output = u8; fn add(self, _: Seed) -> u8 { 7 } }
        pub fn any<T>() -> T { unsafe { std::mem::zeroed() } }";
    let main = "fn main() { println!(\"{}\", vec![0u8] + app::any()) }";
    let package = Package::new(
        "restored",
        &[("src/lib.rs", library), ("src/main.rs", main)],
    );
    let made = package.attempt(&[]).success();
    assert_has(&stderr(made.get_output()), "unused code was kept");
    assert_eq!(package.run(&stdout(made.get_output()), 2021), "7\n");
}
