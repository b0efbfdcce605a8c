//! Values that live for as long as someone uses them, and that all who ask with one key share.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub(super) struct Shared<K, V>(Mutex<HashMap<K, Weak<V>>>);

impl<K, V> Default for Shared<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V> Shared<K, V> {
    pub fn get_or(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let mut values = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        values.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            if values.len() == values.capacity() {
                values.retain(|_, value| value.strong_count() > 0);
            }
            let value = Arc::new(make());
            values.insert(key, Arc::downgrade(&value));
            value
        })
    }
}
