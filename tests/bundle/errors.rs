//! Bad source gets an error with its file and line.

use std::fs;

use super::{assert_has, Package};

/// The error for a binary whose module `bad` has this text, after one empty line.
fn error_for(name: &str, text: &[u8], more: &[(&str, &str)]) -> String {
    let main = [("src/main.rs", "mod bad;\nfn main() { bad::run() }\n")];
    let package = Package::new(name, &[&main, more].concat());
    fs::write(package.folder.join("src/bad.rs"), [b"\n", text].concat()).unwrap();
    package.error(&[])
}

#[test]
fn source_that_cannot_be_read() {
    let deep = "(".repeat(100_000);
    let cases: [(&[u8], &str); 11] = [
        (
            b"mod lost;",
            "the module `lost` has no file; create src/bad/lost.rs or src/bad/lost/mod.rs",
        ),
        (
            b"#[path = \"main.rs\"] mod up;",
            "these files form a cycle: src/main.rs -> src/bad.rs -> src/main.rs",
        ),
        (b"include!(\"bad.rs\");", "these files form a cycle"),
        (
            b"const A: &str = include_str!(\"lost\");",
            "cannot read src/lost",
        ),
        (
            b"const A: &str = \"open;\n\n",
            "this string is never closed",
        ),
        (b"/* open\n\n", "this comment is never closed"),
        (b"fn run() {\n\n", "this `{` is never closed"),
        (b"fn run() { ) }", "this `)` does not match"),
        (b"// caf\xe9", "this is not valid UTF-8"),
        (deep.as_bytes(), "brackets are nested more than 1000 deep"),
        (
            b"macro_rules! m { () => { m!(); m!(); } } m!();",
            "`m!` expands more than",
        ),
    ];
    for (text, cause) in cases {
        assert_has(
            &error_for("unreadable", text, &[]),
            &format!("error: src/bad.rs:2: {cause}"),
        );
    }
}

#[test]
fn a_module_with_two_files() {
    let error = error_for("two-files", b"", &[("src/bad/mod.rs", "")]);
    assert_has(
        &error,
        "src/main.rs:1: the module `bad` is in both src/bad.rs and src/bad/mod.rs",
    );
}

#[test]
fn a_compile_error_points_at_the_users_line_also_when_minified() {
    let library =
        "fn unused() {}\n\npub fn run() {\n    let _: u8 = \"text\";\n    assert_eq!(1, ());\n}\n";
    let files = [
        ("src/lib.rs", library),
        ("src/main.rs", "fn main() { app::run() }"),
    ];
    let package = Package::new("type-error", &files);
    for options in [&[][..], &["--minify"]] {
        let error = package.error(options);
        assert_has(&error, "mismatched types\n --> src/lib.rs:4:17\n  |\n4 | ");
        assert_has(&error, "^^^^^^ expected `u8`, found `&str`");
        assert_has(&error, "--> src/lib.rs:5:5\n");
    }
}

/// A half-written file may fail to compile, but must never crash the bundler.
#[test]
#[ignore = "slow; CI runs it"]
fn source_with_tokens_missing_never_panics() {
    let mut random = onefile::kit::Random::new(1);
    for round in 0..40 {
        let seed = random.below(1 << 30) as u64;
        let fixture = ["modules", "pruning"][round % 2];
        let package = Package::fixture(fixture, "mangled", |path, text| {
            let mut random = onefile::kit::Random::new(seed + text.len() as u64);
            let mut stays =
                |word: &&str| word.contains(|c| "()[]{}\"'".contains(c)) || random.below(12) > 0;
            let words = text
                .split_inclusive(' ')
                .filter(|word| !path.ends_with(".rs") || stays(word));
            words.collect()
        });
        let made = package.attempt(&["--no-check"]);
        assert!(
            matches!(made.get_output().status.code(), Some(0 | 2)),
            "{made}"
        );
    }
}
