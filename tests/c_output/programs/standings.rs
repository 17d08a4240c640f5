//! A league table: several sorts, a `HashMap`, a `BTreeMap`, padding and floats. Each line of the
//! input is a team, a player and a score.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    let mut teams: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    let mut games: HashMap<String, u32> = HashMap::new();
    for line in io::stdin().lock().lines() {
        let line = line?;
        let words: Vec<&str> = line.split_whitespace().collect();
        let scores = teams.entry(words[0].to_lowercase()).or_default();
        scores.push(words[2].parse().unwrap());
        *games.entry(words[1].to_owned()).or_insert(0) += 1;
    }
    let mut medians = Vec::new();
    for (team, scores) in &mut teams {
        scores.sort_by(|a, b| a.partial_cmp(b).unwrap());
        medians.push((team, scores[scores.len() / 2], scores.len()));
    }
    medians.sort_by_key(|row| row.2);
    for (team, median, count) in medians {
        writeln!(output, "{team:<12}{median:>10.2} {count:04}")?;
    }
    let mut players: Vec<(u32, String)> = games.into_iter().map(|(name, n)| (n, name)).collect();
    players.sort();
    for (count, name) in players {
        writeln!(output, "{name:^9}{count:3}")?;
    }
    output.flush()
}
