//! One HTML page of a problem's runs. It has no script and loads nothing.

mod chart;

use std::fs;
use std::path::Path;

use super::comparison::Comparison;
use super::listing::{Listing, COLUMNS};
use crate::cli::markup;
use crate::cli::program::Failure;
use crate::cli::terminal::counted;
use crate::judge::score::Objective;
use crate::project::columns::Align;
use crate::project::files;

/// How we know a page of our own.
const OPENING: &str = "<!doctype html>\n<meta name=\"generator\" content=\"onefile scores\">\n";

pub fn save(
    file: &Path,
    title: &str,
    listing: &Listing,
    comparison: Option<&Comparison>,
) -> Result<(), Failure> {
    let is_ours = |text: Vec<u8>| text.is_empty() || text.starts_with(OPENING.as_bytes());
    if file.exists() && !(file.is_file() && fs::read(file).is_ok_and(is_ours)) {
        let cause = "it is not a page of `onefile scores`; name another file, or delete it";
        return Err(Failure::file("replace", file, cause));
    }
    files::replace(file, page(title, listing, comparison))
}

fn page(title: &str, listing: &Listing, comparison: Option<&Comparison>) -> String {
    let (title, style) = (markup::escape(title), include_str!("style.css"));
    let (runs, chart) = (counted(listing.rows.len(), "run"), chart::svg(listing));
    let (objective, plotted) = match listing.ranking.map(|ranking| ranking.objective) {
        Some(Objective::Min) => ("Lower scores are better.", "Relative score"),
        Some(Objective::Max) => ("Higher scores are better.", "Relative score"),
        None => ("No objective is set.", "Mean score of a case"),
    };
    let best = listing
        .best
        .map(|run| format!("Run {} is the best.", run.number));
    let best = best.unwrap_or_default();
    let comparison = comparison.map_or(String::new(), |it| comparison_section(it, listing));
    let table = table_of_runs(listing);
    format!(
        r#"{OPENING}<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Scores of {title}</title>
<style>
{style}</style>
<h1>Scores of {title}</h1>
<p>{runs}. {objective} {best}</p>
<h2>{plotted}, run by run</h2>
{chart}
<p class="aside">A hollow point is a run with failed cases. If half of them failed, it may be drawn at the edge. A run of some cases is placed by its difference from the best run on those.</p>
{comparison}
<h2>All runs</h2>
{table}
"#
    )
}

fn comparison_section(comparison: &Comparison, listing: &Listing) -> String {
    let Comparison { new, old, .. } = comparison;
    let summary: Vec<_> = comparison
        .summary
        .iter()
        .map(|it| markup::escape(it))
        .collect();
    let mut html = format!("<h2>Where run {new} differs most from run {old}</h2>\n");
    html += &format!("<p>{}</p>\n", summary.join("<br>"));
    let Some(largest) = comparison.differences.first() else {
        return html;
    };
    // With no objective, the last column is empty and no direction is a gain.
    let is_ranked = listing.ranking.is_some();
    let aligned = || {
        let aligns = [Align::Left].into_iter().chain([Align::Right; 4]);
        aligns.take(4 + usize::from(is_ranked))
    };
    let headings = cells("th", comparison.headings().iter().zip(aligned()));
    let rows = comparison.differences.iter().map(|difference| {
        let share = difference.size / largest.size.abs().max(f64::MIN_POSITIVE);
        let cells = cells("td", difference.cells.iter().zip(aligned()));
        format!("<tr>{cells}<td>{}\n", chart::bar(share, is_ranked))
    });
    html + &table(&format!("{headings}<th>"), rows)
}

/// The newest first.
fn table_of_runs(listing: &Listing) -> String {
    // An age would go stale in a file.
    let shown = |index: &usize| match COLUMNS[*index].0 {
        "age" => false,
        "relative" | "against the best (95%)" => listing.ranking.is_some(),
        _ => true,
    };
    let shown: Vec<usize> = (0..COLUMNS.len()).filter(shown).collect();
    let rows = listing.rows.iter().rev().map(|row| {
        let texts = listing.cells(row);
        let cells = cells(
            "td",
            shown.iter().map(|&index| (&texts[index], COLUMNS[index].1)),
        );
        let class = if row.is_best { " class=\"best\"" } else { "" };
        format!("<tr{class}>{cells}\n")
    });
    table(
        &cells("th", shown.iter().map(|&index| COLUMNS[index])),
        rows,
    )
}

fn table(headings: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.collect();
    format!("<div class=\"scroll\"><table>\n<tr>{headings}\n{rows}</table></div>")
}

fn cells(tag: &str, cells: impl Iterator<Item = (impl AsRef<str>, Align)>) -> String {
    let mut html = String::new();
    for (text, align) in cells {
        let class = if align == Align::Right {
            " class=\"number\""
        } else {
            ""
        };
        html += &format!("<{tag}{class}>{}", markup::escape(text.as_ref()));
    }
    html
}
