//! Seeded choices. The algorithm is fixed here, so that a seed means the same on every machine.

/// A stream of choices, from a seed or from a fuzzer's bytes.
pub(crate) struct Random<'a> {
    state: u64,
    /// The case's number in its run. Rare kinds of case take turns by it, so that no run lacks them.
    pub turn: Option<u64>,
    /// While it lasts, each choice depends on its own two bytes alone, so a fuzzer can change one at a time.
    tape: &'a [u8],
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The output function of SplitMix64.
#[inline]
fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

impl<'a> Random<'a> {
    /// The stream of one case, whichever thread or shard makes it.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        Self { state: mix(mix(seed.wrapping_add(GOLDEN)) ^ index), turn: Some(index), tape: &[] }
    }

    #[cfg(feature = "arbitrary")]
    pub fn from_bytes(tape: &'a [u8]) -> Self {
        Self { state: 0, turn: None, tape }
    }

    #[cfg(feature = "arbitrary")]
    pub fn bytes_left(&self) -> usize {
        self.tape.len()
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN);
        if self.tape.is_empty() { mix(self.state) } else { self.bits_from_tape() }
    }

    #[cold]
    fn bits_from_tape(&mut self) -> u64 {
        let (bytes, rest) = self.tape.split_at(self.tape.len().min(2));
        let value = mix(bytes.iter().fold(self.state, |state, &byte| state.rotate_left(8) ^ u64::from(byte)));
        self.tape = rest;
        if rest.is_empty() {
            self.state = value;
        }
        value
    }

    /// A whole number from 0 up to, but not including, `bound`.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// A whole number from `low` to `high`, both included.
    pub fn whole(&mut self, low: i64, high: i64) -> f64 {
        (low + self.below((high - low + 1) as u64) as i64) as f64
    }

    #[inline]
    pub fn one_in(&mut self, chances: u64) -> bool {
        self.below(chances) == 0
    }

    #[inline]
    pub fn sign(&mut self) -> f64 {
        (self.bits() >> 63) as i32 as f64 * 2.0 - 1.0
    }

    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let share = (self.bits() >> 11) as i64 as f64 * (f64::EPSILON / 2.0);
        low * (1.0 - share) + high * share
    }

    /// A value between two positive ones, with every power of two as likely as any other.
    #[inline]
    pub fn any_scale(&mut self, low: f64, high: f64) -> f64 {
        f64::from_bits(low.to_bits() + self.below(high.to_bits().saturating_sub(low.to_bits())))
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for end in (1..items.len()).rev() {
            items.swap(end, self.index(end + 1));
        }
    }
}
