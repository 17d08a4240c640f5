//! Text in columns.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// A line for the headings, and one for each row. A column whose cells are all empty is left out.
pub fn lines(columns: &[(&str, Align)], rows: &[Vec<String>]) -> Vec<String> {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (index, &(heading, align)) in columns.iter().enumerate() {
        let cells = rows.iter().map(|row| row[index].as_str());
        let widths = cells.clone().map(|cell| cell.chars().count());
        let Some(widest @ 1..) = widths.max() else {
            continue;
        };
        let width = widest.max(heading.len());
        for (line, cell) in lines.iter_mut().zip([heading].into_iter().chain(cells)) {
            *line += &match align {
                Align::Left => format!("{cell:<width$}  "),
                Align::Right => format!("{cell:>width$}  "),
            };
        }
    }
    for line in &mut lines {
        line.truncate(line.trim_end().len());
    }
    lines
}
