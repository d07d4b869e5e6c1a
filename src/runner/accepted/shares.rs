//! Whether a larger share of cases fails than was accepted, where the two runs did not ask the same cases.

/// Chance gives a larger likelihood ratio (as twice its logarithm) less than once in 100 million comparisons.
const BEYOND_CHANCE: f64 = 36.0;

/// How many cases failed, and of how many.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub failed: f64,
    pub of: f64,
}

impl Share {
    pub fn new(failed: u64, of: u64) -> Self {
        Self { failed: failed as f64, of: of.max(failed) as f64 }
    }

    pub fn percent(self) -> String {
        let percent = 100.0 * self.failed / self.of;
        format!(
            "{percent:.*}%",
            if 0.0 < percent && percent < 1.0 { 2 + -percent.log10() as usize } else { 1 }
        )
    }

    /// The logarithm of the chance of these outcomes, if each case fails at the rate that was seen.
    fn fit(self) -> f64 {
        let outcomes = [self.failed, self.of - self.failed].into_iter().filter(|&count| count > 0.0);
        outcomes.map(|count| count * (count / self.of).ln()).sum()
    }

    /// How strongly it exceeds the `accepted` share, if chance cannot explain that. This is a G-test.
    pub fn growth_over(self, accepted: Self) -> Option<f64> {
        let together = Self { failed: self.failed + accepted.failed, of: self.of + accepted.of };
        let ratio = 2.0 * (self.fit() + accepted.fit() - together.fit());
        (self.failed * accepted.of > accepted.failed * self.of && ratio > BEYOND_CHANCE).then_some(ratio)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Random;

    #[test]
    fn samples_of_one_rate_never_differ_and_a_doubled_rate_does() {
        let mut random = Random::new(0, 0);
        let mut sample =
            |one_in, of| Share::new((0..of).filter(|_| random.one_in(one_in)).count() as u64, of);
        for (one_in, before, now) in [(2, 10, 5000), (25, 5000, 10), (25, 5000, 5000), (3000, 1000, 20_000)] {
            assert!((0..200).all(|_| sample(one_in, now).growth_over(sample(one_in, before)).is_none()));
        }
        assert!(sample(12, 10_000).growth_over(sample(24, 10_000)).is_some());
        assert!(sample(24, 10_000).growth_over(sample(12, 10_000)).is_none());
        assert!(Share::new(20, 20).growth_over(Share::new(400, 10_000)).is_some());
    }
}
