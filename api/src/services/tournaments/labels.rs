//! Names as pages and spreadsheets show them, with namesakes told apart.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::log::TournamentLog;
use crate::services::{namesakes, prelude::*};

#[derive(Clone)]
struct Namesakes(Arc<HashSet<Uuid>>);

impl TournamentLog {
    /// An entrant's name, and their number if another has that name too. One who has left still stands in the results.
    pub fn label(&self, entrant: Uuid) -> Result<String> {
        let Namesakes(shared) = self.memo.get((), || {
            let mut by_name = HashMap::<_, Vec<_>>::new();
            self.rows.entrants.values().for_each(|row| by_name.entry(&row.folded_name).or_default().push(row.id));
            Ok(Namesakes(Arc::new(by_name.into_values().filter(|ids| ids.len() > 1).flatten().collect())))
        })?;
        Ok(match shared.contains(&entrant) {
            true => namesakes::numbered(self.name(entrant), self.state.entrant(entrant)?.number),
            false => self.name(entrant).to_owned(),
        })
    }
}
