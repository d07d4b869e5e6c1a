//! What is particular to a tile map: its slopes, a ray through it, and a right way to move in it.

pub(crate) mod mover;
pub(crate) mod ray;
pub(crate) mod slopes;
#[cfg(test)]
mod tests;
