//! Tables that are keyed by id.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::oracle::script::Id;

/// A quick hash for ids, which come from the user's own files and so need no defence.
#[derive(Default)]
pub(crate) struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, value: u64) {
        let product = u128::from(self.0 ^ value) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(crate) type IdMap<K, V> = HashMap<K, V, BuildHasherDefault<IdHasher>>;

/// A value for each id, kept in about the order of arrival. A game that lists its bodies in a steady order then
/// walks memory in order too, which matters once they outgrow the cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct IdTable<T> {
    entries: Vec<(Id, T)>,
    places: IdMap<Id, usize>,
}

impl<T: Default> IdTable<T> {
    pub fn entries(&self) -> &[(Id, T)] {
        &self.entries
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&T> {
        Some(&self.entries[*self.places.get(&id)?].1)
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        Some(&mut self.entries[*self.places.get(&id)?].1)
    }

    pub fn get_or_default(&mut self, id: Id) -> &mut T {
        let place = *self.places.entry(id).or_insert_with(|| {
            self.entries.push((id, T::default()));
            self.entries.len() - 1
        });
        &mut self.entries[place].1
    }

    pub fn remove(&mut self, id: Id) {
        if let Some(place) = self.places.remove(&id) {
            self.entries.swap_remove(place);
            self.places.extend(self.entries.get(place).map(|&(moved, _)| (moved, place)));
        }
    }
}
