//! Scripts, under every mix of conventions.

use hitproof::oracle::{Contacts, Hits};

use super::share;
use crate::draw::{Random, script};
use crate::second::worlds::{Habits, Model};

/// Scripts are far bigger than other cases, so there is one for each thousand of those.
fn seeds() -> impl Iterator<Item = (Random, i32)> {
    // A crowd takes the oracle past the size at which it tries every pair.
    (0..share(1, 60)).map(|seed| (Random::new(seed), if seed % 30 == 29 { 30 } else { 4 }))
}

#[test]
fn contacts_agree() {
    let mut events = 0;
    for (mut random, ids) in seeds() {
        let habits = Habits::draw(&mut random);
        let steps = script(&mut random, ids, if ids > 4 { 2 } else { 12 }, true);
        let (mut first, mut second) = (Contacts::new(&habits.contract()).unwrap(), Model::new(habits));
        for (index, step) in steps.iter().enumerate() {
            let want = second.events(step);
            events += want.len();
            assert_eq!(first.step(step), Ok(want), "{habits:?} {:?}", &steps[..=index]);
        }
    }
    assert!(events > 300);
}

#[test]
fn hits_agree() {
    let mut hits = 0;
    for (mut random, ids) in seeds() {
        let habits = Habits::draw(&mut random);
        let steps = script(&mut random, ids + 2, if ids > 4 { 2 } else { 12 }, false);
        let (mut first, mut second) = (Hits::new(&habits.contract()).unwrap(), Model::new(habits));
        for (index, step) in steps.iter().enumerate() {
            let want = second.hits(step);
            hits += want.len();
            assert_eq!(first.step(step), Ok(want), "{habits:?} {:?}", &steps[..=index]);
        }
    }
    assert!(hits > 100);
}
