//! The packages of Polygon, Library Checker and DOMjudge, and the checkers of cargo-compete and cph.

use std::fs;
use std::path::PathBuf;

use super::interactive::DOUBLER;
use super::packages::package_with;
use super::verdicts::MEMORY_HOG;
use super::{folder_with, judge, onefile};

const ENDLESS: [&str; 3] = ["test", "--command", "while :; do :; done"];

fn polygon(judging: &str, tests: &str, assets: &str, files: &[(&str, &str)]) -> PathBuf {
    let manifest = format!(
        "\u{feff}<?xml version=\"1.0\"?>\r\n<problem>\r\n<judging {judging}>\r\n\
         <testset name=\"pretests\"><test-count>9</test-count></testset>\r\n\
         <testset name=\"tests\">\r\n\
         <time-limit>100</time-limit><memory-limit>20971520</memory-limit>\r\n\
         <test-count>2</test-count>{tests}\r\n\
         <input-path-pattern>tests/%02d</input-path-pattern>\r\n\
         <answer-path-pattern>tests/%02d.a</answer-path-pattern>\r\n\
         </testset></judging><assets>{assets}</assets></problem>"
    );
    let own = [
        ("problem.xml", manifest.as_str()),
        ("tests/01", "1\n"),
        ("tests/01.a", "2\n"),
        ("tests/02", "0\n"),
        ("tests/02.a", "0\n"),
        ("files/tests/checker-tests/01", "no case"),
        ("files/tests/checker-tests/01.a", "no case"),
    ];
    folder_with(&[&own[..], files].concat())
}

#[test]
fn polygon_package_brings_its_limits_and_only_its_tests() {
    let folder = polygon("input-file=\"\"", "", "", &[]);
    onefile(&folder, &ENDLESS).assert_shows(1, "ran for more than 0.1 s\n");
    judge(&folder, MEMORY_HOG, &[]).assert_shows(1, "used more than 20 MB\n");
    for dir in [".", "tests", "problem.xml"] {
        judge(&folder, DOUBLER, &["--dir", dir]).assert_shows(0, "2 of 2");
    }
    for file in ["tests/02.a", "tests/02"] {
        fs::remove_file(folder.join(file)).unwrap();
        judge(&folder, DOUBLER, &[]).assert_refused(&format!("problem.xml:7: {file} is missing"));
    }
    let unsourced = polygon("", "", "<checker name='std::rcmp6.cpp'/>", &[]);
    judge(&unsourced, DOUBLER, &[]).assert_refused("problem.xml:10: this has no `source`");
}

#[test]
fn polygon_package_may_use_files_and_may_not_run_twice() {
    let folder = polygon("input-file='a.in' output-file='a.out'", "", "", &[]);
    judge(&folder, "cp a.in a.out", &[]).assert_shows(1, "1 of 2");
    for (attribute, cause) in [
        ("output-file='../a'", "`output-file` must be a file's name"),
        ("run-count='2'", "onefile cannot honour `run-count`"),
    ] {
        let outcome = judge(&polygon(attribute, "", "", &[]), "cat", &[]);
        outcome.assert_refused(&format!("problem.xml:3: {cause}"));
    }
}

#[test]
fn polygon_checker_judges_what_its_interactor_writes() {
    if !crate::support::has_or_skip("python3") {
        return;
    }
    let assets = "<checker><source path='files/c.py'/></checker>\
                  <interactor><source path='files/i.py'/></interactor>";
    let interactor = "import sys\nprint(int(open(sys.argv[1]).read()), flush=True)\n\
                      open(sys.argv[2], 'w').write(input())";
    let checker = "import sys\nsys.exit(len({int(open(f).read()) for f in sys.argv[2:]}) - 1)";
    let files = [("files/i.py", interactor), ("files/c.py", checker)];
    let outcome = judge(&polygon("", "", assets, &files), "head -n 1", &["--json"]);
    assert_eq!(outcome.each("verdict"), ["WA", "AC"]);
}

#[test]
fn polygon_group_scores_only_if_those_it_depends_on_pass() {
    let tests = "<tests><test points='30' group='a'/><test points='70' group='b'/></tests>\
                 <groups><group name='a' points-policy='complete-group'/>\
                 <group name='b'><dependencies><dependency group='a'/></dependencies></group></groups>";
    let folder = polygon("", tests, "", &[]);
    judge(&folder, "echo 2", &[]).assert_shows(1, "Total score 30 of 100\n");
    judge(&folder, "echo 0", &[]).assert_shows(1, "Total score 0 of 100\n");
}

#[test]
fn library_checker_problem_brings_its_limit_and_its_checker() {
    if !crate::support::has_or_skip("c++") {
        return;
    }
    let checker = "#include \"shared.h\"\n#include \"params.h\"\n\
                   int main(int, char **v) { return first(v[2]) - '0' + 1000 != SUM; }";
    let shared = "extern \"C\" { void *fopen(const char *, const char *); int fgetc(void *); }\n\
                  int first(char *file) { return fgetc(fopen(file, \"r\")); }";
    let info =
        "title = 'A = B'\ntimelimit = 0.1 # s\n[[tests]]\n timelimit = 9\n[params]\nSUM = 1_007\n";
    let folder = folder_with(&[
        ("common/shared.h", shared),
        ("math/p/info.toml", info),
        ("math/p/checker.cpp", checker),
        ("math/p/in/example_00.in", "3\n"),
        ("math/p/out/example_00.out", "1\n"),
    ]);
    let folder = folder.join("math/p");
    judge(&folder, "echo 7", &[]).assert_shows(0, "AC");
    judge(&folder, "echo 1", &[]).assert_shows(1, "WA");
    onefile(&folder, &ENDLESS).assert_shows(1, "ran for more than 0.1 s\n");
}

#[test]
fn domjudge_file_gives_the_time_limit() {
    let ini = |text| package_with("", &[("domjudge-problem.ini", text)]);
    let folder = ini("\u{feff}; a comment\r\nname = 'A'\r\n\ttimelimit = '0.1'\r\n");
    onefile(&folder, &ENDLESS).assert_shows(1, "ran for more than 0.1 s\n");
    fs::remove_file(folder.join("problem.yaml")).unwrap();
    onefile(&folder, &ENDLESS).assert_shows(1, "ran for more than 0.1 s\n");
    judge(&ini("timelimit=soon"), "cat", &[]).assert_refused(".ini:1: expected a number");
    judge(&ini("special_compare=float"), "cat", &[]).assert_refused("cannot honour");
}

#[test]
fn cargo_compete_checker_finds_its_files_in_variables() {
    let suite = "type: Batch\nmatch:\n  Checker:\n    shell: Bash\n    \
                 cmd: cat \"$INPUT\" \"$EXPECTED_OUTPUT\" beside | cmp - \"$ACTUAL_OUTPUT\" || exit 3\n\
                 cases:\n- {in: a, out: b}\n";
    let folder = folder_with(&[("testcases/a.yml", suite), ("beside", "c")]);
    judge(&folder, "printf abc", &[]).assert_shows(0, "AC");
    judge(&folder, "printf b", &[]).assert_shows(1, "WA");
}

#[test]
fn cph_checker_gets_the_input_and_the_output() {
    if !crate::support::has_or_skip("python3") {
        return;
    }
    let sheet = r#"{"customCheckerPath":"own.py","tests":[{"input":"1","output":"2"}]}"#;
    let checker = "import sys\n_, a, b = sys.argv\nsys.exit(open(a).read() != open(b).read())";
    let folder = folder_with(&[(".cph/.a.rs_0.prob", sheet), ("own.py", checker)]);
    judge(&folder, "cat", &[]).assert_shows(0, "AC");
    judge(&folder, "printf 2", &[]).assert_shows(1, "WA");
}
