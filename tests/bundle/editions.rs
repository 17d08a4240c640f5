//! Crates that move to another edition, up or down.

use super::committed::knows_2024;
use super::{assert_has, stdout, support, Package, MANIFEST};

const LOUD: &str = "struct Loud(u8);
impl Drop for Loud { fn drop(&mut self) { println!(\"{}\", self.0) } }\n";

fn fixture(name: &str) -> Package {
    Package::fixture(name, name, |_, text| text.to_owned())
}

fn package(name: &str, edition: &str, files: &[(&str, &str)]) -> Package {
    let manifest = MANIFEST.replace("2021", edition);
    Package::new(name, &[&[("Cargo.toml", &manifest[..])], files].concat())
}

#[test]
fn older_crates_keep_their_meaning() {
    let package = fixture("older");
    let (options, edition): (&[&str], _) = match knows_2024() {
        true => (&["--no-check", "--judge", "new"], 2024),
        false => (&["--no-check"], 2021),
    };
    let bundle = package.bundle(options);
    assert_eq!(package.run(&bundle, edition), package.cargo_run());
}

#[test]
#[ignore = "slow; CI runs it"]
fn newer_crates_keep_their_meaning() {
    if !knows_2024() {
        return;
    }
    let package = fixture("newer");
    let expected = package.cargo_run();
    for (judge, edition) in [("2021", 2021), ("2015", 2015)] {
        let bundle = package.bundle(&["--judge", judge, "--no-check", "--minify"]);
        assert_eq!(package.run(&bundle, edition), expected, "{edition}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn an_expansion_that_is_written_out_keeps_its_macros_edition() {
    if !knows_2024() {
        return;
    }
    let package = fixture("adopted");
    let expected = package.cargo_run();
    for edition in [2021, 2024] {
        let bundle = package.bundle(&["--judge", &edition.to_string(), "--no-check"]);
        assert!(!bundle.contains("branch!"), "{bundle}");
        assert_eq!(package.run(&bundle, edition), expected, "{edition}");
    }
}

#[test]
fn an_old_judge_gets_no_syntax_that_its_rust_lacks() {
    if !knows_2024() {
        return;
    }
    let main = "macro_rules! same { ($e:expr_2021) => { $e } }
unsafe extern \"C\" { unsafe fn abs(n: i32) -> i32; }
#[unsafe(no_mangle)] fn exported() {}
fn hide<'a>(n: &'a i32, _: &u8) -> impl Sized + use<'a> { n }
fn main() { hide(&same!(unsafe { abs(1) }), &0); }";
    let package = package("old-judge", "2024", &[("src/main.rs", main)]);
    let attempt = package.attempt(&["--judge", "timus", "--no-check"]);
    let bundle = stdout(attempt.success().get_output());
    assert_has(
        &bundle,
        "\nextern \"C\" { fn abs(n: i32) -> i32; }\n#[no_mangle]",
    );
    assert!(
        !bundle.contains("use<") && !bundle.contains("expr_2021"),
        "{bundle}"
    );
}

#[test]
fn what_cannot_be_rewritten_is_refused_with_changes_that_settle_it() {
    let main = |call: &str, tail: &str| {
        format!(
            "{LOUD}fn sum() -> u8 {{
    let (one, two, _three) = (Loud(1), Loud(2), Loud(3));
    {tail}
}}
fn main() {{ {call} }}"
        )
    };
    let tail = "1 + match (one, two) { (first, _) => first.0 }";
    let package = package("refused", "2021", &[("src/main.rs", &main("", tail))]);
    if !knows_2024() {
        return;
    }
    let options = ["--judge", "codeforces-2024", "--no-check"];
    package.bundle(&options);

    support::write_files(&package.folder, &[("src/main.rs", &main("sum();", tail))]);
    let refusal = package.error(&options);
    assert_has(&refusal, "src/main.rs:5: this would behave differently");
    assert_has(&refusal, "give it a name with `let`");
    assert_has(&refusal, "also offers edition 2021");
    assert_has(&refusal, "`--judge codeforces`");

    let named = main(
        "sum();",
        "let pair = (one, two); 1 + match pair { (first, _) => first.0 }",
    );
    support::write_files(&package.folder, &[("src/main.rs", &named)]);
    package.bundle(&options);
}

#[test]
fn a_keyword_that_a_macro_would_print_in_another_spelling_is_refused() {
    let main = "macro_rules! show { ($x:ident) => { println!(\"{}={}\", stringify!($x), $x) } }
fn main() { let gen = 1; show!(gen) }";
    if knows_2024() {
        let package = package("keyword", "2021", &[("src/main.rs", main)]);
        let refusal = package.error(&["--judge", "codeforces-2024", "--no-check"]);
        assert_has(&refusal, "src/main.rs:2: ");
        assert_has(&refusal, "printed as `r#gen`");
    }
}

#[test]
fn a_rewrite_that_a_macro_would_print_is_refused() {
    let main = format!(
        "{LOUD}macro_rules! show {{ ($x:expr) => {{ println!(\"{{}}={{}}\", stringify!($x), $x) }} }}
fn main() {{ show!(if let 0 = Loud(1).0 {{ 0 }} else {{ Loud(2).0 }}) }}"
    );
    if knows_2024() {
        let package = package("printed", "2021", &[("src/main.rs", &main)]);
        let refusal = package.error(&["--judge", "codeforces-2024", "--no-check"]);
        assert_has(&refusal, "src/main.rs:4: ");
        assert_has(&refusal, "move that code out of its call");
    }
}

#[test]
fn a_macro_that_is_given_an_array_and_a_vec_is_never_rewritten_for_just_one() {
    let manifest = format!("{MANIFEST}[dependencies]\nold = {{ path = \"old\" }}\n");
    let rules = "#[macro_export] macro_rules! width {
    ($a:expr) => { std::mem::size_of_val(&$a.into_iter().next().unwrap()) } }";
    let main = "fn main() { print!(\"{} {}\", old::width!([1u8]), old::width!(vec![1u8])) }";
    let package = Package::new(
        "array-and-vec",
        &[
            ("Cargo.toml", &manifest),
            ("src/main.rs", main),
            ("old/Cargo.toml", &old_manifest()),
            ("old/src/lib.rs", rules),
        ],
    );
    let refusal = package.error(&[]);
    assert_has(&refusal, "src/main.rs:1: this would behave differently");
    assert_has(&refusal, "write out what it does");
}

fn old_manifest() -> String {
    MANIFEST.replace("app", "old").replace("2021", "2018")
}

#[cfg(unix)]
#[test]
fn a_library_is_compared_again_only_when_what_is_used_of_it_changes() {
    use std::os::unix::fs::PermissionsExt;
    use std::{env, fs};

    let manifest = format!("{MANIFEST}[dependencies]\nold = {{ path = \"old\" }}\n");
    let library = |list| format!("\u{feff}pub fn f() {{\r\n    {list}.into_iter();\r\n}}\r\n");
    let path = env::var("PATH").unwrap();
    let logger = format!("#!/bin/sh\necho \"$*\" >>\"$0.log\"\nPATH='{path}' exec rustc \"$@\"\n");
    let package = Package::new(
        "compared-again",
        &[
            ("Cargo.toml", &manifest),
            ("src/main.rs", "fn main() { old::f() }"),
            ("old/Cargo.toml", &old_manifest()),
            ("old/src/lib.rs", &library("[1]")),
            ("bin/rustc", &logger),
        ],
    );
    let folder = package.folder.join("bin");
    fs::set_permissions(folder.join("rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    let is_compared = |expected: &str| {
        fs::write(folder.join("rustc.log"), "").unwrap();
        let mut command = package.onefile(&["bundle", "--no-check"]);
        let attempt = command
            .env("PATH", format!("{}:{path}", folder.display()))
            .assert();
        assert_has(&stdout(attempt.success().get_output()), expected);
        fs::read_to_string(folder.join("rustc.log"))
            .unwrap()
            .contains("--emit=mir")
    };
    assert!(is_compared("[1].iter();"));
    let edit = |file, text: &str| support::write_files(&package.folder, &[(file, text)]);
    edit("src/main.rs", "fn main() { old::f(); old::f() }");
    edit(
        "old/src/lib.rs",
        &(library("[1]") + "pub fn unused() {}\r\n"),
    );
    assert!(!is_compared("[1].iter();"));
    edit("old/src/lib.rs", &library("vec![1]"));
    assert!(is_compared("vec![1].into_iter();"));
}

#[test]
fn code_that_only_frees_memory_at_another_time_stays_as_it_is_written() {
    let main = "use std::io::{self, BufRead, BufWriter, Write};
struct Row<T> { cells: Vec<T>, next: Option<Box<Row<T>>> }
fn row(text: &str) -> Row<String> { Row { cells: vec![text.into()], next: None } }
fn fail<T>() -> Result<T, u8> { Err(1) }
fn width(text: &str) -> Result<usize, u8> {
    let copy = text.to_owned();
    if copy.is_empty() { Err(1)?; fail()?; }
    assert!(copy.len() < 80, \"too long\");
    if let Some(next) = row(text).next { Ok(next.cells.len()) } else { Ok(row(&copy).cells.len()) }
}
fn main() {
    let mut out = BufWriter::new(io::stdout().lock());
    let lines: Vec<String> = io::stdin().lock().lines().map(Result::unwrap).collect();
    let mut best = (0, String::new());
    lines.iter().for_each(|line| best.0 += width(line).unwrap_or_else(|_| unreachable!()));
    writeln!(out, \"{}\", best.0).unwrap();
}";
    let mut moves = vec![("2018", "codeforces"), ("2021", "domjudge")];
    if knows_2024() {
        moves.extend([("2021", "codeforces-2024"), ("2024", "codeforces")]);
    }
    for (edition, judge) in moves {
        let package = package(
            &format!("plain-{edition}"),
            edition,
            &[("src/main.rs", main)],
        );
        assert_has(&package.bundle(&["--judge", judge, "--no-check"]), main);
    }
}
