//! After an edit, libraries that were pruned exactly serve again, but only where that is right.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{assert_has, stdout, Package};
use crate::support;

const CODE: &str = "// More code goes here.";
const ITEMS: &str = "// More items go here.";

struct Contest {
    package: Package,
    main: String,
}

impl Contest {
    /// It has been bundled once.
    fn new(name: &str) -> (Contest, String) {
        let padded = |_: &str, text: &str| text.replace("PADDING", &"padding ".repeat(500));
        let package = Package::fixture("snapshot", name, padded);
        let logger = package.folder.join("logger");
        let script = "#!/bin/sh\necho \"$*\" >>\"$0.log\"\nexec \"$REAL\" \"$@\"\n";
        fs::write(&logger, script).unwrap();
        fs::set_permissions(logger, fs::Permissions::from_mode(0o755)).unwrap();
        let main = fs::read_to_string(package.folder.join("src/main.rs")).unwrap();
        let contest = Contest { package, main };
        let (bundle, is_quick) = contest.bundle();
        assert!(!is_quick);
        (contest, bundle)
    }

    /// Also tells whether it was proved without compiling the libraries.
    fn bundle(&self) -> (String, bool) {
        let [logger, log] = ["logger", "logger.log"].map(|it| self.package.folder.join(it));
        fs::write(&log, "").unwrap();
        let mut command = self.package.onefile(&["bundle", "--judge", "strict"]);
        command.env("RUSTC", logger);
        let made = command.env("REAL", support::rustc().get_program()).assert();
        let log = fs::read_to_string(log).unwrap();
        let probes = Vec::from_iter(log.lines().filter(|it| it.contains("-Cno-prepopulate")));
        let is_quick = !probes.is_empty() && probes.iter().all(|it| it.contains("precompiled"));
        (stdout(made.success().get_output()), is_quick)
    }

    fn edit(&self, code: &str, items: &str) {
        let main = self.main.replace(CODE, code).replace(ITEMS, items);
        fs::write(self.package.folder.join("src/main.rs"), main).unwrap();
    }

    fn replace(&self, file: &str, old: &str, new: &str) {
        let path = self.package.folder.join(file);
        let text = fs::read_to_string(&path).unwrap();
        fs::write(path, text.replace(old, new)).unwrap();
    }

    /// The bundle must print what the crate does, which ends like this.
    fn assert_prints(&self, bundle: &str, ending: &str) {
        let expected = self.package.cargo_run();
        assert!(expected.ends_with(ending), "{expected}");
        assert_eq!(self.package.run(bundle, 2021), expected);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn an_edit_that_needs_nothing_new_compiles_no_library() {
    let (contest, first) = Contest::new("quick");
    assert!(!first.contains("@never"), "{first}");
    assert_eq!(contest.bundle(), (first, true));

    let items = "use std::collections::*;\nmod more { pub fn sum() -> usize { shapes::count(1..4) } }\nfn unused() {}
        macro_rules! two { () => { 2 } }\nfn two() -> usize { two!() }\n";
    contest.edit(
        "print!(\"{}\", more::sum().max(two() + count!(0..0)));",
        items,
    );
    let (bundle, is_quick) = contest.bundle();
    assert!(is_quick && !bundle.contains("unused()"), "{bundle}");
    assert_has(&bundle, "// The last words.\n");
    contest.assert_prints(&bundle, "\n3");

    let main = "use shapes::prelude::*;\nfn main() {}";
    fs::write(contest.package.folder.join("src/main.rs"), main).unwrap();
    assert!(!contest.bundle().0.contains("Inner"));
}

#[test]
#[ignore = "slow; CI runs it"]
fn an_edit_gets_what_was_pruned_even_if_it_would_compile_without() {
    let traps = [
        ("outer.rank()", "", "20"),
        ("0u8.volume()", "", "11"),
        ("Steps(0).last().unwrap()", "", "99"),
        ("match 1 { seven => 0, _ => 5 }", "", "5"),
        (
            "match 1 { nine => 0, _ => 6 }",
            "use shapes::signs::*;",
            "6",
        ),
    ];
    for (number, (value, items, printed)) in traps.into_iter().enumerate() {
        let (contest, _) = Contest::new(&format!("trap-{number}"));
        contest.edit(&format!("print!(\"{{}}\", {value});"), items);
        contest.assert_prints(&contest.bundle().0, &format!("\n{printed}"));
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_snapshot_goes_with_any_change_around_its_libraries() {
    let (contest, _) = Contest::new("changed");
    contest.replace("shapes/src/lib.rs", "10", "12");
    contest.assert_prints(&contest.bundle().0, "3 12 4\n1 1\n1\n");

    let with_feature = "shapes = { path = \"shapes\", features = [\"second\"] }";
    contest.replace("Cargo.toml", "shapes.path = \"shapes\"", with_feature);
    contest.assert_prints(&contest.bundle().0, "\n1 2\n1\n");

    // The library comes after it in the file, and has a call of that name.
    let own = "macro_rules! format { ($($all:tt)*) => { String::from(\"own\") } }\n";
    contest.edit(
        "print!(\"{}\", later());",
        &format!("{own}fn later() -> String {{ format!() }}\n"),
    );
    contest.assert_prints(&contest.bundle().0, "\n1 2\n1\nown");
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_new_call_of_a_macro_that_asks_cargo_gets_its_answer() {
    let (contest, _) = Contest::new("asking");
    contest.replace(
        "Cargo.toml",
        "[dependencies]",
        "[features]\ndefault = [\"on\"]\non = []\n[dependencies]",
    );
    contest.edit("print!(\"{}\", shapes::holds!(all()));", "");
    contest.bundle();
    contest.replace("src/main.rs", "all()", "feature = \"on\"");
    contest.assert_prints(&contest.bundle().0, "\ntrue");
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_library_that_needs_a_shim_is_kept_too() {
    let (contest, _) = Contest::new("shim");
    contest.replace("shapes/Cargo.toml", "2018", "2021");
    contest.replace(
        "shapes/src/lib.rs",
        "let mut all = Vec::new();",
        "let mut all = Vec::<u8>::new(); all.extend([0; 0].into_iter().map(|it: u8| it));",
    );
    contest.replace("Cargo.toml", "system = ", "edition = 2018\nsystem = ");
    assert_has(&contest.bundle().0, "edition_shims");
    contest.edit("print!(\"more\");", "");
    let (bundle, is_quick) = contest.bundle();
    assert_eq!(
        contest.package.run(&bundle, 2018),
        contest.package.cargo_run()
    );
    assert!(is_quick);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_call_of_an_older_macro_keeps_its_meaning_when_the_types_around_it_change() {
    let (contest, _) = Contest::new("older");
    contest.replace("src/main.rs", "vec![1u8]", "[1u8]");
    contest.assert_prints(&contest.bundle().0, "\n8\n");
}
