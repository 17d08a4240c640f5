//! The comments by which oj-verify and competitive-verifier tie a program to a problem.
//!
//! ```text
//! // verification-helper: PROBLEM https://judge.yosupo.jp/problem/unionfind
//! // competitive-verifier: ERROR 1e-6
//! ```

use crate::project::text::without_mark;

const TOOLS: [&str; 3] = [
    "verification-helper:",
    "verify-helper:",
    "competitive-verifier:",
];

/// What a source's comments say. Those about other matters, such as documentation, are left out.
#[derive(Debug, Default, PartialEq)]
pub struct Directions {
    /// From `PROBLEM`.
    pub urls: Vec<String>,
    /// From `ERROR`.
    pub tolerance: Option<f64>,
    /// From `IGNORE`.
    pub is_ignored: bool,
}

/// The error starts with the number of the line.
pub fn read(source: &str) -> Result<Directions, String> {
    let mut directions = Directions::default();
    for (number, line) in (1..).zip(without_mark(source).lines()) {
        let Some((keyword, value)) = direction(line) else {
            continue;
        };
        let needs = |what| format!("{number}: {keyword} needs {what}");
        match keyword.as_str() {
            "PROBLEM" if !value.contains("://") => return Err(needs("a problem's address")),
            "PROBLEM" if directions.urls.iter().any(|url| url == value) => {}
            "PROBLEM" => directions.urls.push(value.to_owned()),
            "ERROR" => {
                let error = value
                    .parse()
                    .ok()
                    .filter(|it: &f64| *it > 0.0 && it.is_finite());
                directions.tolerance = Some(error.ok_or_else(|| needs("a number above 0"))?);
            }
            "IGNORE" => directions.is_ignored = true,
            _ => {}
        }
    }
    Ok(directions)
}

/// The keyword in capitals, and the word after it.
fn direction(line: &str) -> Option<(String, &str)> {
    let lower_case = line.to_ascii_lowercase();
    let found = |tool: &&str| Some((lower_case.find(tool)?, tool.len()));
    let (start, length) = TOOLS.iter().find_map(found)?;
    // Only a comment's own marks may come first, so prose that mentions a direction is none.
    let before = line[..start].trim_end_matches([' ', '\t', '!', '*']);
    let is_in_string = before.matches('"').count() % 2 == 1;
    if is_in_string || !(before.is_empty() || before.ends_with('/')) {
        return None;
    }
    let rest = line[start + length..].trim_end().trim_end_matches("*/");
    let mut words = rest.split_whitespace();
    let keyword = words.next()?.to_ascii_uppercase();
    let value = words.next().unwrap_or_default();
    Some((keyword, value.trim_matches(['"', '<', '>'])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_found_in_any_kind_of_comment() {
        for source in [
            "// verification-helper: PROBLEM https://a/b",
            "\u{feff}//!\tcompetitive-verifier:\tPROBLEM\t\"https://a/b\" \r\nfn main() {}\r\n",
            "use a::B; /// Verification-Helper: problem <https://a/b>",
            "/* verify-helper: PROBLEM https://a/b*/",
            "/*\n * competitive-verifier: PROBLEM https://a/b\n */",
            "// verification-helper: PROBLEM https://a/b\n//competitive-verifier: PROBLEM https://a/b",
        ] {
            assert_eq!(read(source).unwrap().urls, ["https://a/b"], "{source}");
        }
    }

    #[test]
    fn strings_prose_and_other_keywords_direct_nothing() {
        for source in [
            "let text = \"// verification-helper: PROBLEM https://a/b\";",
            "// Add `verification-helper: PROBLEM URL` to a program.",
            "// competitive-verifier: TITLE Union find",
        ] {
            assert_eq!(read(source), Ok(Directions::default()), "{source}");
        }
    }

    #[test]
    fn a_direction_without_its_value_is_refused_by_its_line() {
        let error = |source| read(source).unwrap_err();
        assert!(error("\n// verification-helper: PROBLEM").starts_with("2: PROBLEM needs"));
        assert!(error("// verification-helper: ERROR small").starts_with("1: ERROR needs"));
    }
}
