//! Sweeps in small whole numbers, which hold most ties, decided in plain floats.
//!
//! Differences of such numbers are exact. Two quotients of those are equal as floats only if they are equal, and
//! rounding keeps their order.

use super::SweepCase;
use crate::exact::{AXES, Num, greater, lesser, whole};
use crate::oracle::sweep::{Sweep as Truth, Ties};
use crate::shape::Aabb;

/// Up to here, unequal quotients differ by more than one part in 2^44.
const REACH: f64 = (1 << 20) as f64;

/// What the oracle says of the case, if its numbers are small and whole.
pub(super) fn sweep(case: &SweepCase) -> Option<Truth> {
    let is_small = |number: &Num| number.approx().abs() <= REACH && number.approx() == whole(number.approx());
    if ![&case.a.fields[..], &case.b.fields, &case.da, &case.db()]
        .iter()
        .all(|part| part.iter().all(is_small))
    {
        return None;
    }
    let (a, b, d) = (Aabb::new(&case.a).bounds, Aabb::new(&case.b).bounds, case.relative());
    let (mut enters, mut leave, mut level) = ([f64::NEG_INFINITY; 2], f64::INFINITY, [0; 2]);
    for axis in AXES {
        let (low, high) = (b.low[axis] - a.high[axis], b.high[axis] - a.low[axis]);
        level[axis] = if low == 0.0 { -1 } else { i8::from(high == 0.0) };
        if d[axis] != 0.0 {
            let (first, second) = (low / d[axis], high / d[axis]);
            (enters[axis], leave) = (lesser(first, second), lesser(leave, greater(first, second)));
        } else if low > 0.0 || high < 0.0 {
            return Some(Truth::Miss);
        }
    }
    let enter = greater(enters[0], enters[1]);
    if enter > lesser(leave, 1.0) || leave < 0.0 {
        return Some(Truth::Miss);
    }
    let is_along = |axis: usize| d[axis] == 0.0 && level[axis] != 0;
    let (along, rests) = (is_along(0) || is_along(1), d == [0.0; 2]);
    let (slides, parts) = (along && !rests, leave == 0.0);
    let ties = [
        along && rests,
        slides && enter <= 0.0,
        slides && (enter >= 0.0 || parts),
        parts,
        enter == 1.0,
        enter == leave,
    ];
    let met = |axis: usize| match enters[axis] == enter {
        true => -d[axis].signum() as i8,
        false => level[axis] * i8::from(is_along(axis)),
    };
    let (t, normal) = if enter > 0.0 { (enter, [met(0), met(1)]) } else { (0.0, level) };
    Some(match Ties::of(ties) {
        Some(ties) => Truth::Touch { t, normal, ties },
        None if normal == [0; 2] => Truth::Inside,
        None => Truth::Hit { t, normal },
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::{Contract, Rule, ZeroSize};
    use crate::exact::NumberKind;
    use crate::generate::Random;
    use crate::setup::{Capability, Setup};
    use crate::shape::{Form, Format};
    use crate::suite::sweep::cases;

    #[test]
    fn it_agrees_with_the_oracle() {
        let terms = Contract::new().with(Rule::ZeroSize(ZeroSize::AsPoint)).terms("sweep").unwrap();
        for (number, form) in [(NumberKind::I32, Form::Xywh), (NumberKind::F64, Form::Center)] {
            let setup = Setup::new(Format { number, form }, &[Capability::BothMove], terms.clone());
            let lattice = cases::lattice(&setup);
            let seeded = (0..20_000).map(|index| cases::generate(&setup, &mut Random::new(0, index)));
            let mut decided = 0;
            for case in (0..lattice.count).map(&lattice.case).chain(seeded) {
                if let Some(truth) = sweep(&case) {
                    assert_eq!(truth, case.path().sweep(), "{case:?}");
                    decided += 1;
                }
            }
            assert!(decided > lattice.count);
        }
    }
}
