//! The page's pictures, as inline SVG.

use crate::cli::markup;
use crate::judge::score::Score;
use crate::scores::listing::{Listing, Row};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 300.0;
/// Room for the labels around the plot.
const LEFT: f64 = 84.0;
const RIGHT: f64 = 24.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = 32.0;
/// The most labels on each axis, roughly.
const VALUE_LABELS: f64 = 5.0;
const RUN_LABELS: usize = 15;

/// A range of values that starts and ends on a multiple of `step`.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn spanning(values: impl Iterator<Item = f64> + Clone) -> Axis {
        let low = values.clone().fold(f64::INFINITY, f64::min);
        let high = values.fold(f64::NEG_INFINITY, f64::max);
        // Values that are equal, or nearly, still need a range to stand in.
        let span = Some(high - low).filter(|&span| span > high.abs() * 1e-9);
        let least_step = span.unwrap_or(high.abs().max(1.0) / 20.0) / VALUE_LABELS;
        let power = 10f64.powf(least_step.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
        let step = steps
            .find(|&step| step >= least_step)
            .unwrap_or(10.0 * power);
        let high = (high / step).ceil() * step;
        let low = ((low / step).floor() * step).min(high - step);
        Axis { low, high, step }
    }

    fn y_of(&self, value: f64) -> f64 {
        let share = ((self.high - value) / (self.high - self.low)).clamp(0.0, 1.0);
        TOP + share * (HEIGHT - TOP - BOTTOM)
    }

    fn grid(&self, unit: &str) -> String {
        let mut svg = String::new();
        for index in 0..=((self.high - self.low) / self.step).round() as u32 {
            let value = self.low + f64::from(index) * self.step;
            let (y, end, label_x) = (self.y_of(value), WIDTH - RIGHT, LEFT - 8.0);
            let label = match value.abs() < 1e9 {
                true => Score::from(value).to_string(),
                false => format!("{value:.4e}"),
            };
            svg += &format!(
                "<path class=\"grid\" d=\"M{LEFT} {y:.1}H{end}\"/>\
                 <text class=\"value\" x=\"{label_x}\" y=\"{y:.1}\">{label}{unit}</text>\n"
            );
        }
        svg
    }
}

/// A point for each run, of which there is at least one.
pub fn svg(listing: &Listing) -> String {
    let rows = &listing.rows;
    let value = |row: &Row| plotted(row, rows.iter().find(|it| it.is_best));
    // One broken run would flatten all the others, so it does not stretch the axis.
    let is_sound = |row: &Row| row.run.failures() * 2 < row.run.results.len();
    let has_sound = rows.iter().any(is_sound);
    let axis = Axis::spanning(
        rows.iter()
            .filter(|it| !has_sound || is_sound(it))
            .map(value),
    );
    let spacing = (WIDTH - LEFT - RIGHT) / rows.len() as f64;
    let radius = (spacing / 2.0).clamp(2.0, 4.5);

    let (mut line, mut marks) = (String::new(), String::new());
    for (index, row) in rows.iter().enumerate() {
        let (x, y) = (LEFT + spacing * (index as f64 + 0.5), axis.y_of(value(row)));
        line += &format!("{x:.1},{y:.1} ");
        marks += &point(row, x, y, radius);
        if index % rows.len().div_ceil(RUN_LABELS) == 0 {
            let (y, number) = (HEIGHT - 8.0, row.run.number);
            marks += &format!("<text x=\"{x:.1}\" y=\"{y}\">{number}</text>\n");
        }
    }
    let grid = axis.grid(if listing.ranking.is_some() { "%" } else { "" });
    format!(
        "<svg class=\"chart\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" \
         aria-label=\"The score of each run\">\n{grid}<polyline points=\"{line}\"/>\n{marks}</svg>"
    )
}

/// A bar from the middle, for a `share` between -1 and 1.
pub fn bar(share: f64, is_ranked: bool) -> String {
    let class = match (is_ranked, share > 0.0) {
        (false, _) => "change",
        (true, true) => "gain",
        (true, false) => "loss",
    };
    let (x, width) = (100.0 * share.min(0.0), 100.0 * share.abs());
    format!(
        "<svg class=\"bar\" viewBox=\"-100 0 200 12\"><path class=\"grid\" d=\"M0 0V12\"/>\
         <rect class=\"{class}\" x=\"{x:.1}\" width=\"{width:.1}\" height=\"12\"/></svg>"
    )
}

/// A run on other cases than the best one stands above or below it by its gain on those they share.
fn plotted(row: &Row, best: Option<&Row>) -> f64 {
    let beside_best = || Some(best?.relative? + row.gain?.mean);
    let mean = || row.run.total().as_f64() / row.run.results.len().max(1) as f64;
    beside_best().or(row.relative).unwrap_or_else(mean)
}

fn point(row: &Row, x: f64, y: f64, radius: f64) -> String {
    let (run, label) = (row.run, markup::escape(&row.run.label()));
    let class = if run.failures() > 0 {
        "failed"
    } else {
        "passed"
    };
    let (number, total, label_y) = (run.number, run.total(), y - 10.0);
    let mut svg = format!(
        "<circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\">\
         <title>Run {number}, total {total}\n{label}</title></circle>\n"
    );
    if row.is_best {
        svg += &format!("<text class=\"best\" x=\"{x:.1}\" y=\"{label_y:.1}\">best</text>\n");
    }
    svg
}
