//! The last few events that this instance wrote to a stream, so that readers who keep up need not fetch them.

use std::{collections::BTreeMap, sync::Arc};

use crate::store::log::Stored;

const MOST_EVENTS: usize = 16;
const LARGEST_EVENT: usize = 1024;

#[derive(Default)]
pub struct Tail {
    /// Counts the changes that did not bring their events, such as another instance's. After one, the tail may end
    /// before the log does, so each reader has to ask the database once.
    unseen_changes: u64,
    events: BTreeMap<u64, Arc<Stored>>,
}

impl Tail {
    pub(super) fn add(&mut self, events: Vec<Stored>) {
        if !(1..=MOST_EVENTS).contains(&events.len()) || events.iter().any(|event| event.size() > LARGEST_EVENT) {
            *self = Self { unseen_changes: self.unseen_changes + 1, events: BTreeMap::new() };
            return;
        }
        self.events.extend(events.into_iter().map(|event| (event.sequence(), Arc::new(event))));
        while self.events.len() > MOST_EVENTS {
            self.events.pop_first();
        }
    }

    /// Threads may add out of order, so a gap counts as not knowing. So does finding nothing: that is a reader's poll.
    pub(super) fn after(&self, sequence: u64, mark: &mut Option<u64>) -> Option<Vec<Arc<Stored>>> {
        let is_caught_up = mark.replace(self.unseen_changes) == Some(self.unseen_changes);
        let events: Vec<_> = self.events.range(sequence + 1..).map(|(_, event)| Arc::clone(event)).collect();
        let is_whole = events.last()?.sequence() == sequence + events.len() as u64;
        (is_caught_up && is_whole).then_some(events)
    }
}
