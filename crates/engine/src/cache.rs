//! Results by the hash of what they were made from.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use serde::Serialize;

/// Keeps the most recently used results, of any type.
pub struct Cache {
    capacity: usize,
    /// The most recent last.
    entries: RefCell<Vec<(u64, Rc<dyn Any>)>>,
}

impl Cache {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, entries: RefCell::default() }
    }

    /// `make` may itself use the cache.
    pub fn get<T: 'static>(&self, key: u64, make: impl FnOnce() -> T) -> Rc<T> {
        let found = self.take(key, TypeId::of::<T>()).and_then(|value| value.downcast().ok());
        let value = found.unwrap_or_else(|| Rc::new(make()));
        self.put(key, value.clone());
        value
    }

    fn take(&self, key: u64, kind: TypeId) -> Option<Rc<dyn Any>> {
        let mut entries = self.entries.borrow_mut();
        let index = entries.iter().rposition(|entry| entry.0 == key && (*entry.1).type_id() == kind)?;
        Some(entries.remove(index).1)
    }

    fn put(&self, key: u64, value: Rc<dyn Any>) {
        let mut entries = self.entries.borrow_mut();
        if entries.len() == self.capacity {
            entries.remove(0);
        }
        entries.push((key, value));
    }
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A hash for a value that holds floating-point numbers, and so has none of its own.
pub fn fingerprint(value: &impl Serialize) -> u64 {
    hash_of(serde_json::to_vec(value).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_goes_first() {
        let cache = Cache::new(2);
        for key in [1, 2, 1, 3] {
            cache.get(key, || "first");
        }
        assert_eq!([1, 2].map(|key| *cache.get(key, || "again")), ["first", "again"]);
    }
}
