//! A world under a fuzzer's bytes: `cargo test --example arbitrary --features arbitrary`.
//!
//! `cargo run --example arbitrary --features arbitrary -- FILE` plays the script that any file decodes to, which is
//! how a fuzzer's crash file is looked at without the fuzzer.

use std::collections::BTreeMap;
use std::error::Error;

use arbitrary::{Arbitrary, Unstructured};
use hitproof::Corners;
use hitproof::case::PairsCase;
use hitproof::world::{Body, Id, World};

type Rect = Corners<f64>;

/// Sorts along x, and looks ahead from each box only as far as it reaches.
#[derive(Default)]
struct SortAndSweep(BTreeMap<Id, Rect>);

impl World for SortAndSweep {
    type Rect = Rect;
    type Output = (Id, Id);

    fn add(&mut self, body: Body<Rect>) {
        self.0.insert(body.id, body.rect);
    }

    fn move_to(&mut self, id: Id, rect: Rect) {
        self.0.insert(id, rect);
    }

    fn remove(&mut self, id: Id) {
        self.0.remove(&id);
    }

    fn step(&mut self, _dt: f64) -> Vec<(Id, Id)> {
        let mut sorted: Vec<(&Id, &Rect)> = self.0.iter().collect();
        sorted.sort_by(|(_, a), (_, b)| a.x0.total_cmp(&b.x0));
        let mut pairs = Vec::new();
        for (index, &(&id, a)) in sorted.iter().enumerate() {
            let near = sorted[index + 1..].iter().take_while(|(_, b)| b.x0 < a.x1);
            pairs.extend(near.filter(|(_, b)| a.y0 < b.y1 && b.y0 < a.y1).map(|&(&other, _)| (id, other)));
        }
        pairs
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = std::env::args_os().nth(1).map(std::fs::read).transpose()?.unwrap_or_default();
    let case = PairsCase::<Rect>::arbitrary_take_rest(Unstructured::new(&bytes))?;
    case.assert(SortAndSweep::default);
    println!("passed: {case:?}");
    Ok(())
}

/// Stands in for the macro of `libfuzzer_sys`, and runs the target on every input of one byte.
macro_rules! fuzz_target {
    (|$case:ident: $kind:ty| $body:block) => {
        #[test]
        fn the_broad_phase_is_right() {
            for byte in 0..=u8::MAX {
                let $case = <$kind>::arbitrary_take_rest(Unstructured::new(&[byte])).unwrap();
                $body
            }
        }
    };
}

fuzz_target!(|case: PairsCase<Rect>| {
    case.assert(SortAndSweep::default);
});
