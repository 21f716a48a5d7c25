//! Who plays the next round, and in what order they are handed to the seating.

use std::collections::HashSet;

use uuid::Uuid;

use super::{Entrant, EntrantStatus, Refusal, StageKind, Standing, Tournament};

/// Those who are to be seated in a round.
#[derive(Debug, Clone)]
pub(super) struct Field {
    pub stage: u8,
    /// Best first, except for a mixer, whose plan needs the same order in every round.
    pub entrants: Vec<Uuid>,
    pub cut: Option<Vec<Uuid>>,
}

impl Tournament {
    pub(super) fn next_field(&self) -> Result<Field, Refusal> {
        self.ensure_open()?;
        self.ensure_all_reported()?;
        let stage = self.next_stage().ok_or(Refusal::NoRoundsLeft)?;
        let kind = self.stage(stage)?.kind;
        let starts_stage = stage != self.current_stage();
        if starts_stage || (kind == StageKind::Knockout && !self.rounds.is_empty()) {
            let cut = self.due_cut(self.rounds.len());
            let mut entrants = cut.clone();
            if kind == StageKind::Mixer {
                entrants.sort_by_key(|id| self.entrants.get(id).map(|entrant| entrant.number));
            }
            return Ok(Field { stage, entrants, cut: Some(cut) });
        }

        let mut entrants = self.entrants();
        if stage == 1 {
            entrants.retain(|entrant| self.is_present(entrant));
        } else {
            let first = self.rounds.iter().find(|round| round.stage == stage);
            let members: HashSet<_> = first.into_iter().flat_map(|round| round.field()).collect();
            entrants.retain(|entrant| entrant.status == EntrantStatus::Active && members.contains(&entrant.id));
        }
        if matches!(kind, StageKind::Swiss | StageKind::Knockout) {
            entrants.sort_by_key(|entrant| Entrant::seeding_key(entrant));
        }
        let mut entrants: Vec<_> = entrants.into_iter().map(|entrant| entrant.id).collect();
        if kind == StageKind::Swiss && !self.rounds.is_empty() {
            let present: HashSet<_> = entrants.into_iter().collect();
            let ranked = self.rank(stage, self.rounds.len()).into_iter().map(|line| line.entrant_id);
            entrants = ranked.filter(|id| present.contains(id)).collect();
        }
        Ok(Field { stage, cut: (kind == StageKind::Knockout).then(|| entrants.clone()), entrants })
    }

    /// Who has earned a place after the first `end` rounds, by today's results, best first.
    pub(super) fn due_cut(&self, end: usize) -> Vec<Uuid> {
        let stage = self.rounds[end - 1].stage;
        let mut lines: Vec<Standing> = self.rank(stage, end);
        lines.retain(|line| line.advances == Some(true));
        if !self.is_league(stage) {
            // Table winners are the top seeds of the next round. A bye counts as a win.
            lines.sort_by_key(|line| (line.last_place.unwrap_or(1), line.stage_seed));
        }
        lines.into_iter().map(|line| line.entrant_id).collect()
    }
}
