//! Values that the first to ask works out for all.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex},
};

use crate::{
    error::{Error, Result},
    sync::lock,
};

/// It lives as long as what its values follow from, so nothing in it is ever stale. Its keys have to be few.
#[derive(Default)]
pub struct Memo(Mutex<HashMap<TypeId, Box<dyn Any + Send>>>);

type Values<K, V> = HashMap<K, Arc<Mutex<Option<V>>>>;

impl Memo {
    /// Whoever asks while `work_out` runs blocks until it is done.
    pub fn get<K, V>(&self, key: K, work_out: impl FnOnce() -> Result<V>) -> Result<V>
    where
        K: Hash + Eq + Send + 'static,
        V: Clone + Send + 'static,
    {
        let place = {
            let mut all = lock(&self.0);
            let values = all.entry(TypeId::of::<Values<K, V>>()).or_insert_with(|| Box::new(Values::<K, V>::new()));
            let values = values.downcast_mut::<Values<K, V>>().ok_or_else(|| Error::internal("a memo is mixed up"))?;
            Arc::clone(values.entry(key).or_default())
        };
        let mut value = lock(&place);
        match &*value {
            Some(value) => Ok(value.clone()),
            None => Ok(value.insert(work_out()?).clone()),
        }
    }
}

/// A copy is made to be changed, so it starts empty.
impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}
