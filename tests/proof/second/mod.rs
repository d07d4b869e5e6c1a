//! The second oracle: slow, plain, on `BigRational`, and sharing no code with the first.
//!
//! The first compares edges and intersects intervals of time. This one compares the distance between centres with
//! the sum of half sizes, and looks at a move at every time when something can change, and between those times.

pub mod motion;
pub mod worlds;

use std::array::from_fn;
use std::cmp::Ordering;

use hitproof::contract::Edges;
use hitproof::oracle::Relation;
use hitproof::{Form, Rectangle};
use num_traits::{Signed, Zero};

use crate::draw::Scalar;

pub type Q = num_rational::BigRational;
pub type Move = [Q; 2];

pub fn whole(value: i64) -> Q {
    Q::from_integer(value.into())
}

pub fn exact<T: Scalar>(vector: [T; 2]) -> Move {
    vector.map(T::exact)
}

pub fn scaled(d: &Move, by: &Q) -> Move {
    from_fn(|axis| &d[axis] * by)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub centre: [Q; 2],
    pub half: [Q; 2],
}

impl Region {
    pub fn of<R: Rectangle<Number: Scalar>>(rect: R) -> Self {
        let [x, y, u, v] = rect.fields().map(Scalar::exact);
        let axis = |first: Q, second: Q| {
            let half = match R::FORM {
                Form::Center => return (first, second.abs()),
                Form::Xywh => second / whole(2),
                Form::Corners => (second - &first) / whole(2),
                other => panic!("no model of {other:?}"),
            };
            (first + &half, half.abs())
        };
        let (x, y) = (axis(x, u), axis(y, v));
        Self { centre: [x.0, y.0], half: [x.1, y.1] }
    }

    pub fn moved(&self, by: &Move) -> Self {
        Self { centre: from_fn(|axis| &self.centre[axis] + &by[axis]), half: self.half.clone() }
    }

    /// This box as the point `centre`, against the other grown by this one's size and put at the origin.
    pub fn against(&self, other: &Self) -> Self {
        Self {
            centre: from_fn(|axis| &self.centre[axis] - &other.centre[axis]),
            half: from_fn(|axis| &self.half[axis] + &other.half[axis]),
        }
    }

    /// On one axis, whether the origin is inside (less), on an edge, or outside (greater).
    pub fn reach(&self, axis: usize) -> Ordering {
        self.centre[axis].abs().cmp(&self.half[axis])
    }

    pub fn to_origin(&self) -> Relation {
        relation_of(self.reach(0).max(self.reach(1)))
    }
}

pub fn relation_of(clearance: Ordering) -> Relation {
    match clearance {
        Ordering::Less => Relation::Overlapping,
        Ordering::Equal => Relation::Touching,
        Ordering::Greater => Relation::Apart,
    }
}

pub fn overlap(a: &Region, b: &Region) -> Relation {
    a.against(b).to_origin()
}

pub fn point(rect: &Region, point: &Move, edges: Edges) -> bool {
    (0..2).all(|axis| {
        let (offset, half) = (&point[axis] - &rect.centre[axis], &rect.half[axis]);
        let (on_low, on_high) = (offset == -half, offset == *half);
        offset.abs() <= *half
            && match edges {
                Edges::Closed | Edges::Either => true,
                Edges::Open => !on_low && !on_high,
                Edges::Min => !on_high,
                Edges::Max => !on_low,
                other => panic!("no model of {other:?}"),
            }
    })
}

/// The moves left, right, down and up that leave a flush with b on that axis.
pub fn ways_out(a: &Region, b: &Region) -> [Move; 4] {
    let Region { centre, half } = a.against(b);
    [
        [-&half[0] - &centre[0], Q::zero()],
        [&half[0] - &centre[0], Q::zero()],
        [Q::zero(), -&half[1] - &centre[1]],
        [Q::zero(), &half[1] - &centre[1]],
    ]
}

pub fn length(way: &Move) -> Q {
    way[0].abs().max(way[1].abs())
}

pub fn push(a: &Region, b: &Region) -> Option<Move> {
    (overlap(a, b) != Relation::Apart).then(|| ways_out(a, b).into_iter().min_by_key(length).unwrap())
}
