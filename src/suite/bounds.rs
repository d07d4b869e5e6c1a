//! What is the box around a shape?

use serde_json::Value;

use super::convex::cases::{clutter, fewer_parts, shape};
use super::{Ask, Suite};
use crate::contract::Rule;
use crate::error::Result;
use crate::exact::{Exact, Num, to_digits};
use crate::generate::convex as scenes;
use crate::generate::{Exhaustive, Random};
use crate::judge::bounds::{Wrong, judge, padding, slack};
use crate::model::verdict::class_if;
use crate::model::{Answer, Case, Class, Code, Control, Convention, Edit, Fault, Parts, Verdict};
use crate::oracle::bounds::edges;
use crate::picture::{Drawing, Drawn, Picture, Role};
use crate::setup::Setup;
use crate::shape::{Form, Kind, Rect, Shape};
use crate::text::json::{Object, Read, ToJson};

mod code {
    crate::model::codes! {
        RADIUS = "bounds-without-radius" symptom of ["bounds-too-small"],
            "The box is that of the centre or the core, without the radius.",
            "The box is not grown by the radius.";
        UNTURNED = "turn-ignored" symptom of ["bounds-too-small", "bounds-loose"],
            "The answer is the box of an obb that is not turned.",
            "The angle is not used. The half width is |w cos| + |h sin|.";
        TOO_SMALL = "bounds-too-small",
            "The shape sticks out of the box.",
            "A vertex, a part or an absolute value is left out, or the ends are taken to be in order.";
        LOOSE = "bounds-loose" part of ["bounds-too-small"],
            "The box holds the shape, but is larger than it needs to be by more than the margin.",
            "The extremes start at 0 and not at the first vertex, or the box is that of a circle around the shape.";
    }
}

mod class {
    use crate::model::verdict::{FAR_HINT, ROOM};

    crate::model::classes! {
        POSITIVE = "above-zero" needs "positive coordinates in the domain", hint "It fails only where the shape is wholly above 0 on an axis: a least value may start at 0.";
        NEGATIVE = "below-zero" needs "negative coordinates in the domain", hint "It fails only where the shape is wholly below 0 on an axis: a greatest value may start at 0.";
        TURNED = "turned" needs ROOM;
        FAR = "far", hint FAR_HINT;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoundsCase {
    pub shape: Shape,
    /// That of the answer. It is not on the wire.
    pub form: Form,
}

/// A rectangle's fields, in the subject's form.
pub(crate) type Fields = [Num; 4];

impl ToJson for BoundsCase {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("shape", &self.shape).end();
    }
}

impl Case for BoundsCase {
    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        Ok(Self::new(setup, shape(value, "shape", setup, 1)?))
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { shapes: vec![&mut self.shape], ..Parts::default() }
    }

    fn edits(&self, _: &Setup) -> Vec<Edit<Self>> {
        fewer_parts(self)
    }

    fn clutter(&self) -> f64 {
        clutter(&self.shape)
    }
}

impl Answer for Fields {
    fn read(value: &Value) -> Result<Self> {
        let [a, b, c, d] = value.tuple()?.each_ref().map(Num::read_answered);
        Ok([a?, b?, c?, d?])
    }

    fn misshapen(&self) -> Option<String> {
        (!self.iter().all(|it| it.is_finite()))
            .then(|| format!("expected finite numbers, found {}", self.to_json()))
    }
}

impl BoundsCase {
    fn new(setup: &Setup, shape: Shape) -> Self {
        Self { shape, form: setup.format.form }
    }

    fn rect(&self, fields: &Fields) -> Rect {
        Rect { fields: *fields, form: self.form }
    }

    /// The tight box with each side moved out, by a share of its size.
    fn grown(&self, share: f64) -> Fields {
        let [[x, w], [y, h]] = edges(&self.shape).map(|[low, high]| {
            let more = (&high - &low) * Exact::from(share);
            let (low, high, half) = (low - &more, high + &more, Exact::from(0.5));
            match self.form {
                Form::Corners => [low, high],
                Form::Xywh => [low.clone(), high - low],
                Form::Center => [(&low + &high) * &half, (high - low) * half],
            }
        });
        [x, y, w, h].map(|field| crate::exact::Ratio::from(field).to_num(true))
    }

    fn name(&self, setup: &Setup, rect: &Rect, wrong: Wrong) -> &'static Code {
        let is_right_for = |change: fn(&mut Shape)| {
            let mut changed = self.shape.clone();
            changed.members_mut().iter_mut().for_each(change);
            judge(setup, &changed, rect).is_none()
        };
        let without_radius = |part: &mut Shape| {
            if let Shape::Circle { radius, .. } | Shape::Capsule { radius, .. } = part {
                *radius = Num::Int(0);
            }
        };
        let unturned = |part: &mut Shape| {
            if let Shape::Obb { angle, .. } = part {
                *angle = Num::Int(0);
            }
        };
        match wrong {
            _ if is_right_for(without_radius) => code::RADIUS,
            _ if is_right_for(unturned) => code::UNTURNED,
            Wrong::TooSmall => code::TOO_SMALL,
            Wrong::Loose => code::LOOSE,
        }
    }
}

pub(crate) struct Bounds;

impl Suite for Bounds {
    type Case = BoundsCase;
    type Answer = Fields;

    const NAME: &'static str = "bounds";
    const CODES: &'static [&'static Code] = code::ALL;
    const CLASSES: &'static [Class] = class::ALL;
    const SEEDED: u64 = 1500;
    const CHUNK: u64 = 500;

    fn refuses(setup: &Setup) -> Option<String> {
        super::convex::Point::refuses(setup)
    }

    fn possible_classes(setup: &Setup) -> u64 {
        !class_if(setup.kinds()[1] != Kind::Obb, class::TURNED)
    }

    fn untested(setup: &Setup) -> Vec<(&'static str, String)> {
        let lacks_kinds = setup.kinds()[1] == Kind::Compound && setup.terms.parts.len() < Kind::CONVEX.len();
        Vec::from_iter(
            lacks_kinds.then(|| ("other-parts", "needs more kinds among the `parts` in [domain]".into())),
        )
    }

    /// Code that pads every side of every shape alike has that margin.
    fn constants(setup: &Setup, ask: Ask<'_, Self>) -> Vec<Rule> {
        let (fixed, mut sides, mut doubt) = (Self::exhaustive(setup), Vec::new(), 0.0_f64);
        let is_open = !setup.is_strict && !setup.terms.declares("margin");
        for case in (0..24).map(&fixed.case).filter(|case| Self::admits(setup, case)) {
            let Some(got) = is_open.then(|| ask(&case)).flatten() else { return Vec::new() };
            sides.extend(padding(&case.shape, &case.rect(&got)).iter().map(Exact::approx));
            doubt = doubt.max(slack(setup, &case.shape));
        }
        let is_all =
            |margin: &f64| *margin > doubt && sides.iter().all(|side| (side - margin).abs() <= doubt);
        let margins =
            sides.first().into_iter().flat_map(|&side| (1..=9).map(move |digits| to_digits(side, digits)));
        margins.filter(is_all).take(1).map(Rule::Margin).collect()
    }

    fn conventions(_: &Setup) -> Vec<Convention<BoundsCase>> {
        Vec::new()
    }

    fn controls(_: &Setup) -> Vec<Control<BoundsCase, Fields>> {
        vec![
            Control::new("gives a box of half the size", |_, case| case.grown(-0.25)),
            Control::new("gives a box of three times the size", |_, case| case.grown(1.0)),
        ]
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<BoundsCase> {
        let setup = setup.clone();
        let case = Box::new(move |index| {
            BoundsCase::new(&setup, scenes::small(&setup, &mut Random::new(0, index)).b)
        });
        Exhaustive { count: 500, what: "fixed cases of small whole numbers", proves: None, case }
    }

    fn generate(setup: &Setup, random: &mut Random) -> BoundsCase {
        BoundsCase::new(setup, scenes::seeded(setup, random).b)
    }

    fn admits(setup: &Setup, case: &BoundsCase) -> bool {
        // The answer must fit the number type as well.
        setup.holds_shape(&case.shape) && case.shape.sizes()[1] < setup.format.number.largest()
    }

    fn judge(setup: &Setup, case: &BoundsCase, answer: &Fields) -> Verdict {
        let (rect, bounds) = (case.rect(answer), case.shape.bounds());
        let classes = class_if(bounds.low.iter().any(|&edge| edge > 0.0), class::POSITIVE)
            | class_if(bounds.high.iter().any(|&edge| edge < 0.0), class::NEGATIVE)
            | class_if(case.shape.kind() == Kind::Obb && case.shape.as_box().is_none(), class::TURNED)
            | class_if(bounds.magnitude() > 4096.0, class::FAR);
        Verdict::new(classes, judge(setup, &case.shape, &rect).map(|wrong| case.name(setup, &rect, wrong)))
    }

    fn reference(_: &Setup, case: &BoundsCase) -> Result<Fields> {
        case.shape.check().map(|()| case.grown(0.0))
    }

    fn picture(case: &BoundsCase, got: Option<&Fields>, want: &Fields, _: Option<&Fault>) -> Picture {
        // The right box is the shape's own extremes, and would only cover it.
        let (label, fields, role) = got.map_or(("want", want, Role::Want), |got| ("got", got, Role::Got));
        let (shapes, outcomes) = (
            Drawn::each("shape", &case.shape, Role::Other),
            Some(["the right box", "the box of the answer"]),
        );
        let drawing = Drawing { shapes, outcomes, ..Drawing::default() };
        Picture::Drawing(drawing.with(label, Shape::Rect(case.rect(fields)).bounds(), role))
    }
}
