//! Writes the body of a generator for a format.

use super::format::{Format, Length, Line, Part, Row, Test};
use super::graph::Graph;
use super::values::{self, numbers, range, upper_bound};

/// So many values in order are taken to be so by rule, and not by chance.
const TELLING_RUN: usize = 6;
/// The same, for pairs in which one value never passes the other.
const TELLING_PAIRS: usize = 4;

/// The lines of `main`, not yet indented.
pub fn body(format: &Format) -> Vec<String> {
    let graphs = (0..format.parts.len()).map(|index| Graph::of(format, index));
    let mut writer = Writer {
        format,
        graphs: graphs.collect(),
        names: Vec::new(),
    };
    let parts = (0..format.parts.len()).flat_map(|index| writer.part(index));
    let lines: Vec<String> = parts.collect();
    if !format.has_tests {
        return lines;
    }
    let opening = ["let t = g.tests(1..=100);", "line([t]);"].map(str::to_owned);
    [opening.to_vec(), block("for _ in 0..t", lines)].concat()
}

struct Writer<'a> {
    format: &'a Format<'a>,
    /// For each part.
    graphs: Vec<Option<Graph>>,
    /// Of the variables so far.
    names: Vec<String>,
}

impl Writer<'_> {
    fn part(&mut self, index: usize) -> Vec<String> {
        let Part { times, row } = self.format.parts[index];
        let tokens = self.format.tokens(index, ..);
        let lines = match (times, row) {
            (None, Row::Fields(count)) => return self.variables(index, count),
            (Some(rows), Row::Text(columns)) => return self.grid(index, rows, columns),
            (Some(times), Row::Fields(count)) => return self.rows(index, times, count),
            (_, Row::Numbers(length)) => self.vector(index, length),
            (_, Row::Text(length)) => {
                let (length, alphabet) = (self.length(length), values::alphabet(&tokens, ""));
                vec![format!("line([g.string({length}, {alphabet})]);")]
            }
            (_, Row::Counted) => {
                let counts = self.format.numbers(index, ..1);
                let (least, most) = (counts.iter().min(), counts.iter().max());
                let (least, most) = (least.map_or(1, |&it| it.min(1)), most.unwrap_or(&1));
                let items = range(&self.format.numbers(index, 1..));
                vec![
                    format!("let count = g.size({least}..={most});"),
                    format!("line([vec![count], g.ints(count, {items})].concat());"),
                ]
            }
        };
        match times {
            Some(times) => block(&format!("for _ in 0..{}", self.length(times)), lines),
            None => lines,
        }
    }

    fn variables(&mut self, index: usize, count: usize) -> Vec<String> {
        let (mut lines, mut fields) = (Vec::new(), Vec::new());
        for column in 0..count {
            let (variable, tokens) = (self.names.len(), self.format.tokens(index, column..=column));
            let (name, draw) = match numbers(&tokens) {
                _ if self.is_size(variable) => (self.name("nmqhw"), self.size(variable)),
                Some(values) => (self.name("kxyzabcdef"), self.scalar(&values)),
                None => (self.name("s"), word(&tokens)),
            };
            lines.push(format!("let {name} = {draw};"));
            fields.push((name.clone(), draw.contains('"') || draw.contains("kit::")));
            self.names.push(name);
        }
        lines.push(print(&fields));
        lines
    }

    /// The first of these letters that is free.
    fn name(&self, letters: &str) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let mut names = letters.chars().map(String::from).chain(numbered);
        let free = names.find(|name| !self.names.contains(name));
        free.unwrap_or_default()
    }

    fn is_size(&self, variable: usize) -> bool {
        let mut lengths = self.format.parts.iter().flat_map(Part::lengths);
        lengths.any(|length| length.variable == variable)
            || (self.graphs.iter().flatten()).any(|graph| graph.vertices == variable)
    }

    fn size(&self, variable: usize) -> String {
        let values = self.format.values_of(variable);
        let mut lengths = self.format.parts.iter().flat_map(Part::lengths);
        let usual_least = 1 + i64::from(lengths.any(|it| it == Length { variable, less: 1 }));
        let least = values.iter().copied().fold(usual_least, i64::min);
        let most = upper_bound(&values);
        let mut graphs = self.graphs.iter().flatten();
        match graphs.find(|graph| graph.edges == Some(variable)) {
            Some(graph) => {
                let vertices = &self.names[graph.vertices];
                let least = match graph.is_connected {
                    true => format!("{vertices} - 1"),
                    false => least.to_string(),
                };
                format!("g.edge_count({vertices}, {least}..={most})")
            }
            None if self.format.has_tests => format!("g.shared_size({least}..={most}, 200_000)"),
            None => format!("g.size({least}..={most})"),
        }
    }

    /// A value that stands once in each test, and that the first size may bound.
    fn scalar(&self, values: &[i64]) -> String {
        let mut pairs = values.iter().zip(self.format.values_of(0));
        let has_size = !self.names.is_empty() && self.is_size(0) && values.len() > 2;
        match has_size && pairs.all(|(value, size)| (1..=size).contains(value)) {
            true => format!("g.int(1..={})", self.names[0]),
            false => format!("g.int({})", range(values)),
        }
    }

    fn vector(&self, index: usize, length: Length) -> Vec<String> {
        let lines = self.format.lines(index);
        let rows: Vec<Vec<i64>> = lines.filter_map(|line| numbers(line)).collect();
        let (count, range) = (self.length(length), range(&rows.concat()));
        let steps = rows.iter().flat_map(|row| row.windows(2));
        let steps: Vec<_> = steps.map(|pair| pair[0].cmp(&pair[1])).collect();
        let is_sorted = steps.iter().all(|step| step.is_le());
        let is_long = rows.iter().any(|row| row.len() > 2);
        let is_permutation = |row: &Vec<i64>| (1..=row.len() as i64).all(|it| row.contains(&it));
        let is_parents = |row: &Vec<i64>| row.iter().zip(1..).all(|(it, v)| (1..=v).contains(it));
        if is_long && length.less == 1 && rows.iter().all(is_parents) {
            let vertices = &self.names[length.variable];
            vec![format!(
                "line((1..{vertices}).map(|last| g.int(1..=last)));"
            )]
        } else if is_long && !is_sorted && rows.iter().all(is_permutation) {
            vec![format!("line(g.permutation({count}));")]
        } else if is_sorted && steps.len() >= TELLING_RUN {
            let is_strict = steps.iter().all(|step| step.is_lt());
            let draw = if is_strict { "distinct" } else { "ints" };
            let draw = format!("let mut sorted = g.{draw}({count}, {range});");
            vec![draw, "sorted.sort();".into(), "line(sorted);".into()]
        } else {
            vec![format!("line(g.ints({count}, {range}));")]
        }
    }

    fn grid(&self, index: usize, rows: Length, columns: Length) -> Vec<String> {
        let whole = |test: &Test| test.parts[index].concat().concat();
        let marks = values::marks(&self.format.tests.iter().map(whole).collect::<Vec<_>>());
        let alphabet = values::alphabet(&self.format.tokens(index, ..), &marks);
        let (rows, columns) = (self.length(rows), self.length(columns));
        let head = format!("for row in g.grid({rows}, {columns}, {alphabet}, {marks:?})");
        block(&head, vec!["line([row]);".to_owned()])
    }

    fn rows(&self, index: usize, times: Length, count: usize) -> Vec<String> {
        let mut head = format!("for _ in 0..{}", self.length(times));
        let (mut lines, mut fields) = (Vec::new(), Vec::new());
        if let Some(graph) = &self.graphs[index] {
            head = format!("for (u, v) in {}", graph.draw(&self.names));
            fields.extend(graph.ends().map(|end| (end.to_owned(), false)));
        }
        while fields.len() < count {
            let column = fields.len();
            let tokens = self.format.tokens(index, column..=column);
            let Some(values) = numbers(&tokens) else {
                fields.push((word(&tokens), true));
                continue;
            };
            let range = self.column_range(index, times, column);
            let next = self.format.numbers(index, column + 1..=column + 1);
            let is_interval = next.len() == values.len()
                && values.iter().zip(&next).all(|(left, right)| left <= right)
                && range == self.column_range(index, times, column + 1)
                && (values.len() >= TELLING_PAIRS || range.ends_with(char::is_alphabetic));
            match range
                .split_once("..=")
                .filter(|_| is_interval && lines.is_empty())
            {
                Some((_, most)) => {
                    lines.push(format!("let l = g.int({range});"));
                    fields.extend(["l".into(), format!("g.int(l..={most})")].map(|it| (it, false)));
                }
                None => fields.push((format!("g.int({range})"), false)),
            }
        }
        lines.push(print(&fields));
        block(&head, lines)
    }

    /// Rows that a later variable counts, such as queries, often hold indices up to the first.
    fn column_range(&self, index: usize, times: Length, column: usize) -> String {
        let is_index = |test: &Test| {
            let within = 1..=test.variables[0].parse().unwrap_or(0u64);
            let holds = |line: &Line| line[column].parse().is_ok_and(|it| within.contains(&it));
            test.parts[index].iter().all(holds)
        };
        match times.variable > 0 && self.format.tests.iter().all(is_index) {
            true => format!("1..={}", self.names[0]),
            false => range(&self.format.numbers(index, column..=column)),
        }
    }

    fn length(&self, length: Length) -> String {
        self.names[length.variable].clone() + [" - 1", ""][usize::from(length.less == 0)]
    }
}

fn word(tokens: &[&str]) -> String {
    let lengths: Vec<i64> = tokens.iter().map(|it| it.chars().count() as i64).collect();
    let alphabet = values::alphabet(tokens, "");
    match values::commands(tokens) {
        Some(commands) => format!("g.pick(&{commands:?})"),
        None if lengths.iter().all(|&length| length == 1) => format!("g.string(1, {alphabet})"),
        None => format!("g.string(g.size({}), {alphabet})", range(&lengths)),
    }
}

/// Each field is an expression, and whether it is a word. An array cannot hold both sorts.
fn print(fields: &[(String, bool)]) -> String {
    let expressions: Vec<&str> = fields.iter().map(|field| field.0.as_str()).collect();
    let (expressions, holes) = (expressions.join(", "), vec!["{}"; fields.len()].join(" "));
    match fields.len() > 1 && fields.iter().any(|field| field.1) {
        true => format!("println!({holes:?}, {expressions});"),
        false => format!("line([{expressions}]);"),
    }
}

fn block(head: &str, lines: Vec<String>) -> Vec<String> {
    let mut block = vec![format!("{head} {{")];
    block.extend(lines.iter().map(|line| format!("    {line}")));
    block.push("}".to_owned());
    block
}
