//! Values that are worked out from many logs, and kept for as long as none of those changes.

use std::{any::Any, sync::Arc};

use tokio::sync::Mutex;
use uuid::Uuid;

use super::lru::{Lru, Weighed};
use crate::{error::Result, workers::is_in_background};

/// Whose value it is, and which of theirs.
pub type TallyKey = (Uuid, &'static str);

#[derive(Default)]
pub struct Tally {
    value: Option<Arc<dyn Any + Send + Sync>>,
    weight: usize,
    /// Held by the reader who brings it up to date, for the others to wait on.
    building: Arc<Mutex<()>>,
}

impl Weighed for Tally {
    fn weight(&self) -> usize {
        256 + self.weight
    }
}

impl Lru<TallyKey, Tally> {
    pub async fn current<T: Weighed + Send + Sync + 'static>(
        &self,
        key: TallyKey,
        is_current: impl Fn(&T) -> bool,
        build: impl AsyncFnOnce(Option<Arc<T>>) -> Result<Arc<T>>,
    ) -> Result<Arc<T>> {
        let known = || self.with(key, |tally| tally.value.clone())?.downcast::<T>().ok();
        if let Some(value) = known().filter(|value| is_current(value)) {
            return Ok(value);
        }
        // Others would wait for a background thread that held this.
        let building = self.with(key, |tally| Arc::clone(&tally.building));
        let _building = if is_in_background() { None } else { Some(building.lock().await) };
        let value = match known() {
            Some(value) if is_current(&value) => return Ok(value),
            stale => build(stale).await?,
        };
        let weight = value.weight();
        // What it replaces is freed once the cache is unlocked.
        let _old = self.with(key, |tally| {
            tally.weight = weight;
            tally.value.replace(value.clone())
        });
        Ok(value)
    }
}
