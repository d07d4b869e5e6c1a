//! A remedy is offered where sound code needs one, is enough at the first try, and hides no fault.

use std::collections::BTreeMap;

use hitproof::contract::Rule;
use hitproof::oracle::{self, Sweep};
use hitproof::world::{Body, Id, World};
use hitproof::{Check, Contract, Impact, Remedy, Report, Xywh};

use crate::{assert_none, codes, faulty, report};

fn remedies(report: &Report) -> Vec<&Remedy> {
    report.findings().flat_map(|finding| &finding.remedies).collect()
}

/// A remedy such as `[domain] min = 0, max = 9` as a contract.
fn contract(remedy: &Remedy) -> Option<Contract> {
    let (Remedy::Allowance(text) | Remedy::Bound(text)) = remedy else { return None };
    Some(Contract::from_toml(&text.replace("] ", "]\n").replace(", ", "\n")).unwrap())
}

/// Each takes a whole run, so without `HITPROOF_SEEDS` those of every third specimen are tried.
#[test]
fn every_remedy_of_the_zoo_is_enough_at_the_first_try() {
    let stride = if std::env::var_os("HITPROOF_SEEDS").is_some() { 1 } else { 3 };
    let each = faulty().step_by(stride).flat_map(|it| {
        let mut all = remedies(report(it.name()));
        all.dedup();
        all.into_iter().map(move |remedy| (it, remedy))
    });
    assert_none(each, |(specimen, remedy)| {
        let eased = specimen.check_with(&contract(remedy)?).run().unwrap();
        (!eased.passed()).then(|| format!("{}: {remedy:?} leaves {:?}", specimen.name(), codes(&eased)))
    });
}

#[test]
fn the_key_that_a_fault_needs_is_named() {
    let expected = [
        ("point-narrowed", "margin"),
        ("overlap-one-loose-edge", "touching = \"either\""),
        ("overlap-closed-declared-open", "touching = \"hit\""),
        ("overlap-epsilon", "margin"),
        ("overlap-sixteen-bits", "max"),
        ("sweep-misses-inside", "inside = \"miss\""),
        ("push-slop", "margin"),
        ("walls-eight-nearby", "max_bodies = 8"),
        ("walls-stops-declared-slide", "response = \"stop\""),
        ("pairs-one-axis", "extra = true"),
        ("pairs-no-negative-cells", "min = 0"),
        ("contacts-silent-removal", "on_remove = \"silent\""),
        ("contacts-silent-disabling", "on_disable = \"silent\""),
        ("contacts-no-exits", "exits = false"),
        ("contacts-late", "latency = 1"),
        ("contacts-skin", "margin"),
        ("contacts-eight-layers", "layer_bits = 8"),
        ("contacts-byte-ids", "max_id = 255"),
        ("hits-drops-remainder", "timer = \"restart\""),
        ("overlap-misread-form", "form = \"xywh\""),
    ];
    assert_none(expected.into_iter(), |(name, part)| {
        let offered = format!("{:?}", remedies(report(name))).replace('\\', "");
        let is_type = part == "margin" && offered.contains("f32");
        (!offered.contains(part) && !is_type).then(|| format!("{name}: want {part}, got {offered}"))
    });
}

/// The first remedy has this key, and the whole run passes once it is added to the `rules`.
#[track_caller]
fn assert_remedy(check: impl Fn() -> Check<'static>, rules: &str, key: &str) {
    let given = Contract::from_toml(rules).unwrap();
    let report = check().contract(given).run().unwrap();
    let Some(Remedy::Allowance(text) | Remedy::Bound(text)) = remedies(&report).first() else {
        panic!("{report}")
    };
    assert!(text.contains(key) && report.to_string().contains("Contract::new().with(Rule::"), "{report}");
    let (table, keys) = text.split_once(' ').unwrap();
    let table = if rules.starts_with(table) { "" } else { table };
    let eased = Contract::from_toml(&format!("{rules}\n{table}\n{}", keys.replace(", ", "\n"))).unwrap();
    check().contract(eased).assert();
}

type Rect = Xywh<f64>;

fn overlaps(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

fn turned(rect: Rect) -> Rect {
    Xywh::new(rect.y, rect.x, rect.h, rect.w)
}

/// A mover that goes along x and then along y, as far as `along_x` says.
fn axis_by_axis(along_x: fn(Rect, f64, &[Rect]) -> f64) -> Check<'static> {
    hitproof::walls(move |a: Rect, [dx, dy], walls| {
        let x = along_x(a, dx, walls);
        let walls: Vec<Rect> = walls.iter().copied().map(turned).collect();
        [x, along_x(turned(Xywh { x: a.x + x, ..a }), dy, &walls)]
    })
}

fn gap(a: Rect, by: f64, wall: &Rect) -> f64 {
    if by > 0.0 { wall.x - (a.x + a.w) } else { a.x - (wall.x + wall.w) }
}

/// The walls ahead of the box. Rounding may have left it a hair inside those that it rests on.
fn ahead(a: Rect, by: f64, walls: &[Rect]) -> impl Iterator<Item = &Rect> {
    let hair = 4.0 * f64::EPSILON * (a.y.abs() + a.h + a.x.abs() + a.w);
    walls.iter().filter(move |wall| {
        a.y + hair < wall.y + wall.h && wall.y < a.y + a.h - hair && gap(a, by, wall) >= -hair
    })
}

#[test]
fn a_mover_that_looks_only_where_it_ends_needs_short_moves() {
    let end_only = |a: Rect, by: f64, walls: &[Rect]| {
        let met = ahead(a, by, walls).filter(|wall| overlaps(Xywh { x: a.x + by, ..a }, **wall));
        met.map(|wall| gap(a, by, wall).max(0.0)).fold(by.abs(), f64::min).copysign(by)
    };
    assert_remedy(|| axis_by_axis(end_only), "", "max_move");
    assert_remedy(|| axis_by_axis(end_only), "[domain]\nmin_size = 12", "max_move");
    assert_remedy(|| axis_by_axis(end_only), "[domain]\nmax_move = 8", "min_size");
}

#[test]
fn a_mover_with_a_skin_needs_a_margin_only_if_it_is_held_to_ulps() {
    let skin = |a: Rect, by: f64, walls: &[Rect]| {
        ahead(a, by, walls)
            .map(|wall| (gap(a, by, wall) - 0.01).max(0.0))
            .fold(by.abs(), f64::min)
            .copysign(by)
    };
    axis_by_axis(skin).assert();
    assert_remedy(|| axis_by_axis(skin), "ulps = 8", "margin");
}

/// A broad phase that loses what is outside its square.
struct Bounded(Rect, BTreeMap<Id, Rect>);

impl World for Bounded {
    type Rect = Rect;
    type Output = (Id, Id);

    fn add(&mut self, body: Body<Rect>) {
        self.1.insert(body.id, body.rect);
    }

    fn move_to(&mut self, id: Id, rect: Rect) {
        self.1.insert(id, rect);
    }

    fn remove(&mut self, id: Id) {
        self.1.remove(&id);
    }

    fn step(&mut self, _: f64) -> Vec<(Id, Id)> {
        let held: Vec<_> = self.1.iter().filter(|(_, rect)| overlaps(**rect, self.0)).collect();
        let pairs = held.iter().enumerate().flat_map(|(at, a)| held[..at].iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| overlaps(*a.1, *b.1)).map(|(a, b)| (*a.0, *b.0)).collect()
    }
}

#[test]
fn a_tree_with_fixed_bounds_needs_a_domain() {
    for square in [Xywh::new(0.0, 0.0, 1024.0, 768.0), Xywh::new(-5000.0, -5000.0, 10_000.0, 10_000.0)] {
        assert_remedy(|| hitproof::pairs(move || Bounded(square, BTreeMap::new())), "", "max = ");
    }
}

#[test]
fn single_precision_that_is_declared_as_double_is_named() {
    let narrow = |rect: Rect| [rect.x, rect.y, rect.w, rect.h].map(|it| it as f32);
    let check = hitproof::overlap(move |a, b| {
        let (a, b) = (narrow(a), narrow(b));
        a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3]
    });
    assert_eq!(remedies(&check.run().unwrap()), [&Remedy::Number("number = \"f32\"".into())]);
}

#[test]
fn a_truncated_index_is_not_taken_for_another_form() {
    let report =
        hitproof::point(|r: Xywh<i32>, [x, y]| (x - r.x) / r.w == 0 && (y - r.y) / r.h == 0).run().unwrap();
    assert_eq!(codes(&report), ["false-point"]);
    assert!(!report.to_json().to_lowercase().contains("center"), "{report}");
}

#[test]
fn no_allowance_is_suggested_that_makes_another_finding() {
    // It misses only where nothing moves, so `inside = "miss"` would fail all its other answers.
    let cast = |a: Xywh<f64>, d: [f64; 2], b| match oracle::sweep(a, d, b).unwrap() {
        Sweep::Hit { t, .. } => Some(Impact::at(t)),
        Sweep::Inside if d != [0.0; 2] => Some(Impact::at(0.0)),
        _ => None,
    };
    let report = hitproof::sweep(cast).cases(5000).run().unwrap();
    assert_eq!(remedies(&report), [&Remedy::Allowance("[sweep] inside = \"either\"".into())]);
}

#[test]
fn no_remedy_is_offered_that_would_empty_the_run() {
    let short = Contract::new().with(Rule::MaxMove(0.125));
    let report = hitproof::walls(|_: Rect, by, _| by).contract(short).cases(2000).run().unwrap();
    assert!(!report.passed() && remedies(&report).is_empty(), "{report}");
}
