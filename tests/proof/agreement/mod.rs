//! The two oracles give the same answers.

mod errors;
mod shapes;
mod worlds;

/// This many thousandths of `HITPROOF_PROOF_CASES`, and at least `least`.
fn share(thousandths: u64, least: u64) -> u64 {
    let total = std::env::var("HITPROOF_PROOF_CASES")
        .map_or(0, |count| count.parse::<u64>().expect("HITPROOF_PROOF_CASES must be a whole number"));
    (total * thousandths / 1000).max(least)
}
