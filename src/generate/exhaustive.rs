//! Families of cases that are few enough to run whole.

/// A numbered family of cases that is run whole.
pub(crate) struct Exhaustive<C> {
    pub count: u64,
    /// What the cases are, to follow "all 23,917".
    pub what: &'static str,
    /// What follows if all of them pass.
    pub proves: Option<&'static str>,
    pub case: Box<dyn Fn(u64) -> C + Sync>,
}

/// Splits an index into digits, the first changing fastest.
pub(crate) fn digits<const N: usize>(mut index: u64, bases: [u64; N]) -> [usize; N] {
    bases.map(|base| {
        let digit = index % base;
        index /= base;
        digit as usize
    })
}
