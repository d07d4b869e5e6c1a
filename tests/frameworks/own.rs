//! A game's own rectangles, vectors, shapes and handles.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use hitproof::own::{self, HandleWorld, Ids};
use hitproof::shapes::{self, AnyShape, Kind, Shape, any};
use hitproof::world::{Body, Event, Id, World};
use hitproof::{Capability, Check, Contract, Corners, Xywh, oracle};

/// Neither `Copy` nor `Debug`, and it implements nothing of hitproof's.
struct Area(Corners<f64>);

impl Area {
    fn new(x0: f64, y0: f64, x1: f64, y1: f64) -> Self {
        Self(Corners::new(x0, y0, x1, y1))
    }

    fn overlaps(&self, Self(b): &Self) -> bool {
        self.0.x0 < b.x1 && b.x0 < self.0.x1 && self.0.y0 < b.y1 && b.y0 < self.0.y1
    }
}

fn codes(check: Check<'_>) -> Vec<String> {
    check.cases(300).run().unwrap().findings().map(|finding| finding.code.clone()).collect()
}

#[test]
fn a_constructor_gets_the_numbers_of_the_form_that_is_named() {
    own::corners(Area::new).overlap(|a, b| a.overlaps(&b)).cases(300).assert();
    assert_ne!(codes(own::xywh(Area::new).overlap(|a, b| a.overlaps(&b))), [""; 0]);
    let centred = |x: f64, y: f64, w: f64, h: f64| Area::new(x - w, y - h, x + w, y + h);
    own::center(centred).overlap(|a, b| a.overlaps(&b)).cases(300).assert();
}

#[test]
fn a_vector_is_anything_that_converts() {
    let areas = || own::corners(Area::new);
    let holds = |Area(it), (x, y): (f64, f64)| it.x0 <= x && x <= it.x1 && it.y0 <= y && y <= it.y1;
    areas().point(holds).cases(300).assert();
    areas().push(|a, b| oracle::push(a.0, b.0).unwrap().map(<(f64, f64)>::from)).cases(300).assert();
    let travel = |a: Area, by: (f64, f64), walls: &[Area]| {
        let walls: Vec<_> = walls.iter().map(|wall| wall.0).collect();
        oracle::walls(a.0, by.into(), &walls, hitproof::contract::Response::Slide).unwrap().into()
    };
    areas().walls(travel).cases(100).assert();
}

#[test]
fn a_games_own_circles_and_polygons_are_made_by_their_constructors() {
    struct Ball(f64, f64, f64);
    struct Hull(Vec<(f64, f64)>);

    let gap = |Ball(x, y, r), Area(it)| (x - x.clamp(it.x0, it.x1)).hypot(y - y.clamp(it.y0, it.y1)) - r;
    let report = own::circle(Ball).against(own::corners(Area::new)).distance(gap).cases(300).run().unwrap();
    assert!(report.passed() && report.suites[0].suite == "distance.circle-rect", "{report}");
    own::corners(Area::new).against(own::circle(Ball)).overlap(|a, b| gap(b, a) < 0.0).cases(300).assert();

    let of_first_edge = |Hull(all)| Corners::new(all[0].0, all[0].1, all[1].0, all[1].1);
    assert_eq!(codes(own::polygon(Hull).bounds(of_first_edge)), ["bounds-too-small"]);
}

#[test]
fn a_shape_of_ones_own_chooses_the_suite() {
    struct Ball([f32; 3]);
    impl Shape for Ball {
        type Number = f32;
        const KIND: Kind = Kind::Circle;

        fn from_numbers(numbers: &[f32]) -> Self {
            Self([numbers[0], numbers[1], numbers[2]])
        }

        fn numbers(&self) -> Vec<f32> {
            self.0.into()
        }
    }
    let holds = |Ball([cx, cy, r]), [x, y]: [f32; 2]| (x - cx).hypot(y - cy) <= r;
    let report = shapes::point(holds).cases(300).run().unwrap();
    assert!(report.passed() && report.suites[0].suite == "point.circle", "{report}");
}

#[test]
fn two_rectangles_as_shapes_get_the_report_of_rectangles() {
    let forgets_y = |a: Xywh<i32>, b: Xywh<i32>| a.x < b.x + b.w && b.x < a.x + a.w;
    let report = |check: Check<'_>| check.cases(300).run().unwrap().findings().cloned().collect::<Vec<_>>();
    let plain = report(hitproof::overlap(forgets_y));
    assert!(!plain.is_empty() && report(shapes::overlap(forgets_y)) == plain);
}

#[test]
fn a_tile_map_is_refused_as_a_shape() {
    let outcome = any::point(Kind::Tiles, |_: AnyShape<Xywh<f32>>, _| true).run();
    assert!(!outcome.as_ref().is_ok_and(|report| report.passed()));
    let text = outcome.map_or_else(|error| error.to_string(), |report| report.to_string());
    assert!(text.contains("`tiles` is not a convex shape"), "{text}");
}

/// Gives a new body the first free slot, and reports the exits of a removal at once.
#[derive(Default)]
struct Slots {
    bodies: Vec<Option<Area>>,
    touching: BTreeSet<(usize, usize)>,
    parted: Vec<(usize, usize)>,
    /// The fault: a slot's contacts outlive its body.
    keeps_contacts: bool,
}

impl HandleWorld for Slots {
    type Rect = Corners<f64>;
    type Handle = usize;
    type Output = Event;

    const CAN: &[Capability] = &[Capability::ReuseIds];

    fn add(&mut self, body: Body<Self::Rect>) -> usize {
        let slot = self.bodies.iter().position(Option::is_none).unwrap_or(self.bodies.len());
        self.bodies.resize_with(self.bodies.len().max(slot + 1), || None);
        self.move_to(slot, body.rect);
        slot
    }

    fn move_to(&mut self, slot: usize, rect: Self::Rect) {
        self.bodies[slot] = Some(Area(rect));
    }

    fn remove(&mut self, slot: usize) {
        self.bodies[slot] = None;
        if !self.keeps_contacts {
            self.parted.extend(self.touching.iter().filter(|(a, b)| [a, b].contains(&&slot)));
            self.touching.retain(|(a, b)| ![a, b].contains(&&slot));
        }
    }

    fn take_reported(&mut self, ids: &Ids<usize>) -> Vec<Event> {
        self.parted.drain(..).map(|(a, b)| Event::Exit(ids.of(a), ids.of(b))).collect()
    }

    fn step(&mut self, _: f64, ids: &Ids<usize>) -> Vec<Event> {
        let meet = |&(a, b): &(usize, usize)| {
            self.bodies[a].as_ref().zip(self.bodies[b].as_ref()).is_some_and(|(a, b)| a.overlaps(b))
        };
        let now = (0..self.bodies.len()).flat_map(|b| (0..b).map(move |a| (a, b))).filter(meet).collect();
        let before = std::mem::replace(&mut self.touching, now);
        let exits = before.difference(&self.touching).map(|&(a, b)| Event::Exit(ids.of(a), ids.of(b)));
        exits
            .chain(self.touching.difference(&before).map(|&(a, b)| Event::Enter(ids.of(a), ids.of(b))))
            .collect()
    }
}

#[test]
fn a_world_that_uses_handles_again_passes_unless_it_keeps_their_contacts() {
    let check = |keeps_contacts| {
        let contract = Contract::open().with(hitproof::contract::Rule::MaxBodies(20));
        hitproof::contacts(move || Slots { keeps_contacts, ..Slots::default() }.with_ids()).contract(contract)
    };
    check(false).cases(1000).assert();
    assert!(!check(true).cases(1000).run().unwrap().passed());
}

/// Has none of the methods that capabilities need.
struct Boasts<T>(PhantomData<T>);

impl<T> Default for Boasts<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T> World for Boasts<T> {
    type Rect = Corners<f64>;
    type Output = T;

    fn add(&mut self, _: Body<Self::Rect>) {}

    fn move_to(&mut self, _: Id, _: Self::Rect) {}

    fn remove(&mut self, _: Id) {}

    fn step(&mut self, _: f64) -> Vec<T> {
        Vec::new()
    }
}

impl<T> HandleWorld for Boasts<T> {
    type Rect = Corners<f64>;
    type Handle = Id;
    type Output = T;

    fn add(&mut self, body: Body<Self::Rect>) -> Id {
        body.id
    }

    fn move_to(&mut self, _: Id, _: Self::Rect) {}

    fn remove(&mut self, _: Id) {}

    fn step(&mut self, _: f64, _: &Ids<Id>) -> Vec<T> {
        Vec::new()
    }
}

#[test]
fn a_capability_without_its_method_is_one_error_that_names_the_method() {
    for (capability, method) in [
        (Capability::Circles, "add_shape"),
        (Capability::Layers, "set_filter"),
        (Capability::Enable, "set_enabled"),
        (Capability::Stay, "stays"),
        (Capability::Queries, "query"),
    ] {
        let checks = match capability {
            Capability::Queries => {
                [hitproof::pairs(Boasts::default), hitproof::pairs(|| Boasts::default().with_ids())]
            }
            _ => [hitproof::contacts(Boasts::default), hitproof::contacts(|| Boasts::default().with_ids())],
        };
        for (check, world) in checks.into_iter().zip(["World", "HandleWorld"]) {
            let error = check.can(&[capability]).run().expect_err(method).to_string();
            assert!(error.contains(&format!("`{world}::{method}`")), "{error}");
        }
    }
}
