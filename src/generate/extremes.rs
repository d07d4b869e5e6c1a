//! Changes to a whole case of any suite: out to the ends of its number type, or into a near twin.

use super::random::Random;
use crate::exact::{AXES, Num, NumberKind, power_of_two};
use crate::model::{Case, Parts};
use crate::setup::Setup;
use crate::shape::Form;

/// Sometimes changes the case so that it meets overflow, subnormals, or integers that no float holds.
#[inline]
pub(crate) fn stretch<C: Case>(setup: &Setup, random: &mut Random, case: &mut C) {
    let wide = setup.terms.full || (setup.is_integer() && setup.range[1].max(-setup.range[0]) > 1e7);
    if wide && setup.terms.quantum == 0.0 && random.one_in(2) {
        let parts = case.parts();
        match (setup.is_integer(), random.one_in(4)) {
            (_, true) if setup.terms.full => replace_fields(setup.format.number, random, parts),
            (true, _) => shift_integers(setup, random, parts),
            (false, _) => scale_floats(setup.format.number, random, parts),
        }
    }
}

/// The case with one number changed. Asked right after the case, it shows a cache whose key leaves that number out.
pub(crate) fn twin<C: Case>(setup: &Setup, random: &mut Random, mut case: C) -> C {
    let mut all = numbers(case.parts());
    if all.is_empty() {
        return case;
    }
    let field = all.swap_remove(random.index(all.len()));
    *field = setup.num(
        field.approx() * random.pick(&[0.25, 0.5, 1.0, 2.0, 4.0]) + setup.lattice.step * random.whole(-2, 2),
    );
    case
}

fn numbers(parts: Parts<'_>) -> Vec<&mut Num> {
    let vectors = parts.moves.into_iter().chain(parts.points).flatten();
    let shapes = parts.shapes.into_iter().flat_map(|shape| shape.numbers_mut());
    parts.rects.into_iter().flat_map(|(_, rect)| &mut rect.fields).chain(vectors).chain(shapes).collect()
}

fn replace_fields(number: NumberKind, random: &mut Random, parts: Parts<'_>) {
    for field in numbers(parts) {
        if random.one_in(3) {
            let share = random.pick(&[1.0, 1.0, 0.75, 0.5, 0.25]);
            *field = number.nearest(random.sign() * share * number.largest());
        }
    }
}

/// Scales by a power of two, to just under overflow, into the subnormals, or anywhere between.
fn scale_floats(number: NumberKind, random: &mut Random, parts: Parts<'_>) {
    let fields = numbers(parts);
    let largest = fields.iter().fold(f64::MIN_POSITIVE, |largest, field| field.approx().abs().max(largest));
    let (lowest, highest) = if number == NumberKind::F32 { (-140, 127) } else { (-1060, 1023) };
    let anywhere = random.whole(lowest.into(), highest.into()) as i32;
    let target = random.pick(&[highest, highest - 1, lowest, anywhere]);
    let by = target - ((largest.to_bits() >> 52) as i32 - 1023);
    for field in fields {
        *field = number.nearest(field.approx() * power_of_two(by / 2) * power_of_two(by - by / 2));
    }
}

/// Shifts exactly, so that the outermost position is at an end of the range or about a large power of two.
fn shift_integers(setup: &Setup, random: &mut Random, mut parts: Parts<'_>) {
    let number = setup.format.number;
    let top = if number == NumberKind::I32 { i128::from(i32::MAX) } else { i128::from(i64::MAX) };
    let [min, max] = setup.range.map(|end| (end as i128).clamp(-top, top));
    for axis in AXES {
        let mut positions: Vec<&mut Num> = parts.points.iter_mut().map(|point| &mut point[axis]).collect();
        for (_, rect) in &mut parts.rects {
            let count = if rect.form == Form::Corners { 2 } else { 1 };
            positions.extend(rect.fields.iter_mut().skip(axis).step_by(2).take(count));
        }
        let whole = |position: &Num| if let Num::Int(value) = *position { i128::from(value) } else { 0 };
        let values = positions.iter().map(|position| whole(position));
        let (Some(lowest), Some(highest)) = (values.clone().min(), values.max()) else { return };
        let power = (random.sign() as i128) << random.pick(&[24, 25, 30, 31, 32, 53, 54, 62]);
        let by = random.pick(&[max - highest, min - lowest, power - lowest, power - highest, 0]);
        let by = by.min(max - highest).max(min - lowest);
        for position in positions {
            *position = number.integer(whole(position) + by).unwrap_or(*position);
        }
    }
}
