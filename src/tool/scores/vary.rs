//! `--vary NAME=A,B,C`: the environments to run a program in.

use super::run::Environment;

const MOST_RUNS: usize = 1000;

/// Every combination of the values, with the last variable changing fastest. With no option that
/// is one empty environment.
pub fn environments(options: &[&str]) -> Result<Vec<Environment>, String> {
    let mut combinations = vec![Environment::new()];
    for option in options {
        let (name, values) = read(option).ok_or_else(|| {
            format!("--vary needs a name and values, as in T=1,5,30, not `{option}`")
        })?;
        if combinations[0].iter().any(|(known, _)| known == name) {
            return Err(format!("--vary names {name} twice; list its values in one"));
        }
        if combinations.len() * values.len() > MOST_RUNS {
            return Err(format!("--vary gives more than {MOST_RUNS} combinations"));
        }
        let extend = |start: &Environment| {
            let each = values
                .iter()
                .map(|&value| (name.to_owned(), value.to_owned()));
            each.map(|last| [&start[..], &[last]].concat())
                .collect::<Vec<_>>()
        };
        combinations = combinations.iter().flat_map(extend).collect();
    }
    Ok(combinations)
}

fn read(option: &str) -> Option<(&str, Vec<&str>)> {
    let (name, values) = option.split_once('=')?;
    let (name, values): (_, Vec<_>) = (name.trim(), values.split(',').map(str::trim).collect());
    (!name.is_empty() && !values.contains(&"")).then_some((name, values))
}

#[cfg(test)]
mod tests {
    use super::environments;
    use crate::scores::run::assignments;

    #[test]
    fn every_combination_is_run() {
        let all = environments(&["T=1, 5", "K=a,b=c"]).unwrap();
        let all: Vec<String> = all.iter().map(|it| assignments(it)).collect();
        assert_eq!(all, ["T=1 K=a", "T=1 K=b=c", "T=5 K=a", "T=5 K=b=c"]);
        assert_eq!(environments(&[]).unwrap(), [[]]);
    }

    #[test]
    fn malformed_repeated_or_too_many_values_are_refused() {
        let many = ["A", "B", "C", "D"].map(|name| format!("{name}=1,2,3,4,5,6"));
        let many: Vec<&str> = many.iter().map(String::as_str).collect();
        for options in [
            &["T"][..],
            &["T="],
            &["=1"],
            &["T=1,,2"],
            &["T=1", "T=2"],
            &many,
        ] {
            assert!(environments(options).is_err(), "{options:?}");
        }
    }
}
