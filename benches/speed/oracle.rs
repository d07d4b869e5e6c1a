//! One exact sweep.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use hitproof::oracle::{self, Sweep};

use crate::baseline::{Rect, shares};

type Case = (Rect, [f64; 2], Rect);

/// Boxes and moves of any floats. About one in five meets.
fn generic_cases() -> Vec<Case> {
    let mut share = shares();
    let mut case = || {
        let [a, b] = [(); 2].map(|()| {
            let (x, y) = (100.0 * share(), 100.0 * share());
            Rect::new(x, y, x + 1.0 + 30.0 * share(), y + 1.0 + 30.0 * share())
        });
        (a, [200.0 * share() - 100.0, 200.0 * share() - 100.0], b)
    };
    (0..10_000).map(|_| case()).collect()
}

/// Every touch-only tie of a lattice, with all 53 bits of an offset in use, and its two neighbours at one ulp.
fn tie_cases() -> Vec<Case> {
    let at = |steps: i32| 70.123_456_789 + f64::from(steps);
    let (b, moves) = (Rect::new(at(0), at(0), at(2), at(2)), [-4.0, -2.0, -1.0, 0.0, 1.0, 2.0, 4.0]);
    let places = (-4..=4).flat_map(|x| (-4..=4).map(move |y| Rect::new(at(x), at(y), at(x + 2), at(y + 2))));
    let all = places.flat_map(|a| moves.into_iter().flat_map(move |dx| moves.map(|dy| (a, [dx, dy], b))));
    let ties = all.filter(|&(a, d, b)| matches!(oracle::sweep(a, d, b), Ok(Sweep::Touch { .. })));
    let nudged = |a: Rect, by: fn(f64) -> f64| Rect::new(by(a.x0), by(a.y0), by(a.x1), by(a.y1));
    ties.flat_map(|(a, d, b)| [a, nudged(a, f64::next_up), nudged(a, f64::next_down)].map(|a| (a, d, b)))
        .collect()
}

fn measure<T>(bencher: Bencher<'_, '_>, cases: &[Case], sweep: impl Fn(Rect, [f64; 2], Rect) -> T) {
    bencher.counter(ItemsCount::new(cases.len())).bench_local(|| {
        for &(a, d, b) in black_box(cases) {
            black_box(sweep(a, d, b));
        }
    });
}

mod generic_sweep {
    use super::{Bencher, generic_cases, measure, oracle};

    #[divan::bench]
    fn baseline_f64_slab(bencher: Bencher<'_, '_>) {
        measure(bencher, &generic_cases(), crate::baseline::float_sweep);
    }

    #[divan::bench]
    fn exact(bencher: Bencher<'_, '_>) {
        measure(bencher, &generic_cases(), oracle::sweep);
    }
}

mod tie_sweep {
    use super::{Bencher, measure, oracle, tie_cases};

    #[divan::bench(sample_count = 20)]
    fn baseline_big_rational(bencher: Bencher<'_, '_>) {
        measure(bencher, &tie_cases(), crate::baseline::rational_sweep);
    }

    #[divan::bench]
    fn exact(bencher: Bencher<'_, '_>) {
        measure(bencher, &tie_cases(), oracle::sweep);
    }
}
