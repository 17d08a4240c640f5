//! Whether a change is real: Student's t interval for the mean of paired differences.
//!
//! Cases differ from each other far more than two versions of a program do. Taking the difference
//! on each case cancels that, and leaves the change plus noise. If the two versions are the same,
//! the differences are symmetric about 0, where this interval is at its most reliable. It is too
//! narrow if a change shows on only a few of the cases; the tests measure both.

use std::fmt::{self, Display};

/// A mean, and the half-width of its 95% confidence interval.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub mean: f64,
    pub margin: f64,
}

impl Interval {
    /// `None` for fewer than two differences, which tell nothing of the noise.
    pub fn of(differences: &[f64]) -> Option<Interval> {
        let degrees_of_freedom = differences.len().checked_sub(1).filter(|&left| left > 0)?;
        let count = differences.len() as f64;
        let mean = differences.iter().sum::<f64>() / count;
        let squares = differences.iter().map(|each| (each - mean).powi(2));
        let variance = squares.sum::<f64>() / degrees_of_freedom as f64;
        let margin = t_quantile(degrees_of_freedom) * (variance / count).sqrt();
        Some(Interval { mean, margin })
    }

    pub fn low(self) -> f64 {
        self.mean - self.margin
    }

    pub fn high(self) -> f64 {
        self.mean + self.margin
    }

    pub fn is_within_noise(self) -> bool {
        self.mean.abs() <= self.margin
    }

    /// `+0.42 ± 0.10`
    pub fn brief(self) -> String {
        let decimals = self.decimals();
        format!("{:+.decimals$} ± {:.decimals$}", self.mean, self.margin)
    }

    /// Enough to show two digits of the margin, or of the mean if there is no margin.
    fn decimals(self) -> usize {
        let scale = [self.margin, self.mean.abs()];
        // A margin this small is the rounding error of equal differences.
        let scale = scale.into_iter().find(|&it| it > self.mean.abs() * 1e-9);
        scale.map_or(0, |it| (1.0 - it.log10().floor()).clamp(0.0, 12.0) as usize)
    }
}

/// `+0.42 (95% interval +0.32 to +0.52)`
impl Display for Interval {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mean, low, high, decimals) = (self.mean, self.low(), self.high(), self.decimals());
        write!(
            out,
            "{mean:+.decimals$} (95% interval {low:+.decimals$} to {high:+.decimals$})"
        )
    }
}

/// The point below which 97.5% of Student's t distribution lies, to three decimals.
fn t_quantile(degrees_of_freedom: usize) -> f64 {
    const FOR_FEW: [f64; 5] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706];
    // The Cornish-Fisher expansion about the normal quantile, in powers of 1 / degrees.
    const EXPANSION: [f64; 5] = [1.959964, 2.372271, 2.822499, 2.555850, 1.589534];
    FOR_FEW
        .get(degrees_of_freedom - 1)
        .copied()
        .unwrap_or_else(|| {
            let terms = EXPANSION.iter().rev();
            terms.fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term)
        })
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use onefile::kit::Random;

    use super::*;

    fn uniform(random: &mut Random) -> f64 {
        (random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
    }

    fn exponential(random: &mut Random) -> f64 {
        -uniform(random).ln()
    }

    /// By the Box-Muller transform.
    fn normal(random: &mut Random) -> f64 {
        (2.0 * exponential(random)).sqrt() * (TAU * uniform(random)).cos()
    }

    /// A relative score of 100, or 0 for the one case in 50 that fails.
    fn seldom_failing(random: &mut Random) -> f64 {
        100.0 * f64::from(random.below(50) != 0)
    }

    /// The percentage of 4,000 simulated runs whose interval holds the true mean. Its standard
    /// error is about 0.35.
    fn coverage(name: &str, cases: usize, mean: f64, draw: fn(&mut Random) -> f64) -> f64 {
        let mut random = Random::new(1);
        let covers = |_: &u32| {
            let differences: Vec<f64> = (0..cases).map(|_| draw(&mut random)).collect();
            let interval = Interval::of(&differences).unwrap();
            (interval.low()..=interval.high()).contains(&mean)
        };
        let percentage = (0..4000).filter(covers).count() as f64 / 40.0;
        println!("  {name:28} {cases:4} cases {percentage:5.1}%");
        percentage
    }

    #[test]
    fn coverage_is_95_percent_for_normal_noise_at_any_size() {
        for cases in [2, 3, 5, 7, 10, 50] {
            let percentage = coverage("normal noise", cases, 3.0, |it| 3.0 + normal(it));
            assert!((93.8..96.2).contains(&percentage));
        }
    }

    #[test]
    fn coverage_holds_for_an_unchanged_program_with_odd_noise() {
        for cases in [10, 50] {
            let skewed = |it: &mut Random| normal(it).exp() - normal(it).exp();
            assert!(coverage("no change, log-normal noise", cases, 0.0, skewed) > 93.8);
            let failing = |it: &mut Random| seldom_failing(it) - seldom_failing(it) + normal(it);
            assert!(coverage("no change, 2% fail", cases, 0.0, failing) > 93.8);
        }
    }

    #[test]
    fn coverage_of_a_lopsided_change_needs_more_cases() {
        assert!(coverage("exponential gains", 10, 1.0, exponential) > 88.0);
        assert!(coverage("exponential gains", 100, 1.0, exponential) > 93.0);
        let breaking = |it: &mut Random| seldom_failing(it) - 100.0;
        assert!(coverage("a change fails 2%", 50, -2.0, breaking) > 60.0);
        assert!(coverage("a change fails 2%", 500, -2.0, breaking) > 90.0);
    }

    #[test]
    fn quantiles_are_those_of_the_tables() {
        for (degrees, known) in [
            (1, 12.706),
            (6, 2.447),
            (10, 2.228),
            (30, 2.042),
            (999, 1.962),
        ] {
            assert!((t_quantile(degrees) - known).abs() < 0.0007, "{degrees}");
        }
    }

    #[test]
    fn an_interval_shows_two_digits_of_its_margin() {
        let shown = |differences: &[f64]| Interval::of(differences).map(|it| it.to_string());
        assert_eq!(
            shown(&[1.0, 2.0, 3.0]).unwrap(),
            "+2.0 (95% interval -0.5 to +4.5)"
        );
        assert_eq!(
            shown(&[0.1; 3]).unwrap(),
            "+0.10 (95% interval +0.10 to +0.10)"
        );
        assert_eq!(shown(&[0.0; 3]).unwrap(), "+0 (95% interval +0 to +0)");
        assert_eq!(shown(&[1.0]), None);
    }
}
