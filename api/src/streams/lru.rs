//! A map that keeps within a budget by forgetting what was used longest ago.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::Mutex,
    time::{Duration, Instant},
};

use crate::sync::lock;

pub trait Weighed {
    /// Roughly the bytes that it keeps in memory.
    fn weight(&self) -> usize;
}

pub struct Lru<K, V> {
    budget: usize,
    state: Mutex<State<K, V>>,
}

struct State<K, V> {
    entries: HashMap<K, Entry<V>>,
    weight: usize,
}

struct Entry<V> {
    value: V,
    weight: usize,
    used_at: Instant,
}

impl<K: Hash + Eq, V: Default + Weighed> Lru<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { budget, state: Mutex::new(State { entries: HashMap::new(), weight: 0 }) }
    }

    /// Shows `visit` the key's value, which starts as the default, and weighs it afterwards.
    pub fn with<T>(&self, key: K, visit: impl FnOnce(&mut V) -> T) -> T {
        let (state, now) = (&mut *lock(&self.state), Instant::now());
        let entry = state.entries.entry(key).or_insert_with(|| Entry { value: V::default(), weight: 0, used_at: now });
        let answer = visit(&mut entry.value);
        let weight = entry.value.weight();
        state.weight = state.weight + weight - entry.weight;
        (entry.weight, entry.used_at) = (weight, now);
        // Half goes at a time, so that sorting is rare. The newest stays, however large it is.
        while state.weight > self.budget && state.entries.len() > 1 {
            let mut times: Vec<_> = state.entries.values().map(|entry| entry.used_at).collect();
            let middle = times.len() / 2 - 1;
            state.forget_until(*times.select_nth_unstable(middle).1);
        }
        answer
    }

    pub fn forget_unused_for(&self, time: Duration) {
        if let Some(then) = Instant::now().checked_sub(time) {
            lock(&self.state).forget_until(then);
        }
    }
}

impl<K, V> State<K, V> {
    fn forget_until(&mut self, time: Instant) {
        self.entries.retain(|_, entry| entry.used_at > time);
        self.weight = self.entries.values().map(|entry| entry.weight).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::{Lru, Weighed};

    impl Weighed for usize {
        fn weight(&self) -> usize {
            *self
        }
    }

    #[test]
    fn what_is_in_use_stays_and_the_rest_keeps_within_the_budget() {
        let lru = Lru::<u32, usize>::new(100);
        lru.with(0, |value| *value = 7);
        for key in 1..1000 {
            lru.with(key, |value| *value = 10);
            assert_eq!(lru.with(0, |value| *value), 7);
            assert!(lru.state.lock().unwrap().weight <= 100);
        }
        assert_eq!([1, 999].map(|key| lru.with(key, |value| *value)), [0, 10]);
    }
}
