//! Cases from a fuzzer's bytes.

use arbitrary::Unstructured;

use super::{Wrapper, generate_or_panic};
use crate::generate::Random;

/// The bytes make the generator's choices, and a seeded stream goes on where they end. So any bytes give a case.
pub(crate) fn from_bytes<W: Wrapper>(bytes: &mut Unstructured<'_>) -> arbitrary::Result<W> {
    let mut random = Random::from_bytes(bytes.peek_bytes(bytes.len()).unwrap_or_default());
    let case = generate_or_panic(&mut random);
    bytes.bytes(bytes.len() - random.bytes_left())?;
    Ok(case)
}
