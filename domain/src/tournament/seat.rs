//! Turning a field into tables.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use uuid::Uuid;

use super::{Refusal, Seating, Stage, StageKind, TableSeating, Tournament, field::Field, knockout};
use crate::{
    seating::{self, Request, SeatingError, Wishes},
    texts::english,
};

/// The organizer's say in a seating. The default leaves it all to Herald.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatingChoice {
    /// In place of the tournament's seed.
    pub seed: Option<u32>,
    /// The whole seating, each table in seat order. With `byes`, it must hold everyone who is due to play.
    pub tables: Option<Vec<Vec<Uuid>>>,
    pub byes: Vec<Uuid>,
    /// Pairs who change places once the tables are drawn, in order.
    pub swaps: Vec<[Uuid; 2]>,
}

type Tables = Vec<Vec<Uuid>>;

impl Tournament {
    /// The seating of the next round for `field`, beside the `kept` tables that play on.
    pub(super) fn draw(
        &self,
        field: Field,
        kept: Vec<TableSeating>,
        choice: &SeatingChoice,
        new_id: impl FnMut() -> Uuid,
    ) -> Result<Seating, Refusal> {
        let seed = choice.seed.unwrap_or(self.seed);
        let (tables, byes) = match &choice.tables {
            Some(tables) => {
                self.check_tables(&field, tables, &choice.byes)?;
                (tables.clone(), choice.byes.clone())
            }
            None if !choice.byes.is_empty() => return Err(Refusal::invalid("/byes", "`byes` goes with `tables`")),
            None => self.arrange(&field, kept.len(), seed)?,
        };
        let mut seating = Seating {
            round: self.next_round_number(),
            stage: field.stage,
            seed,
            cut: field.cut,
            tables: self.number_tables(tables, kept, new_id),
            byes,
        };
        if choice.swaps.len() > super::MAX_ENTRANTS {
            return Err(Refusal::invalid("/swaps", english!("refusal.round.too_many_swaps")));
        }
        for (index, &pair) in choice.swaps.iter().enumerate() {
            seating.swap(pair).map_err(|cause| Refusal::invalid(format!("/swaps/{index}"), cause))?;
        }
        Ok(seating)
    }

    /// The number that the next round gets.
    pub fn next_round_number(&self) -> u16 {
        self.rounds.last().map_or(1, |round| round.number + 1)
    }

    fn check_tables(&self, field: &Field, tables: &Tables, byes: &[Uuid]) -> Result<(), Refusal> {
        let room = self.settings.usable_room();
        let is_single = self.stage(field.stage)?.kind == StageKind::SingleTable;
        let most = if is_single { 1 } else { room.max_tables().unwrap_or(super::MAX_ENTRANTS / 2) };
        if !(1..=most).contains(&tables.len()) || (is_single && !byes.is_empty()) {
            return Err(Refusal::invalid("/tables", english!("refusal.round.tables", most)));
        }
        let mut unseated: HashSet<_> = field.entrants.iter().collect();
        let lists =
            tables.iter().enumerate().map(|(index, table)| (format!("/tables/{index}"), table.as_slice(), true));
        for (pointer, list, is_table) in lists.chain([("/byes".to_owned(), byes, false)]) {
            if is_table && !(2..=room.max_seats()).contains(&list.len()) {
                return Err(Refusal::invalid(pointer, english!("refusal.round.table_size", most = room.max_seats())));
            }
            if let Some(index) = list.iter().position(|id| !unseated.remove(id)) {
                let cause = english!("refusal.round.not_due");
                return Err(Refusal::invalid(format!("{pointer}/{index}"), cause));
            }
        }
        match field.entrants.iter().find(|id| unseated.contains(id)) {
            Some(id) => Err(Refusal::invalid("/tables", english!("refusal.round.unseated", id))),
            None => Ok(()),
        }
    }

    fn arrange(&self, field: &Field, tables_in_use: usize, seed: u32) -> Result<(Tables, Vec<Uuid>), Refusal> {
        let stage = self.stage(field.stage)?;
        let room = self.settings.usable_room().for_seating(stage.preferred_size(), tables_in_use);
        let players = field.entrants.len();
        if tables_in_use > 0 && (players < 2 || room.max_tables == Some(0)) {
            return Ok((Vec::new(), field.entrants.clone()));
        }
        if players < 2 {
            return Err(Refusal::TooFewEntrants(players));
        }
        if stage.kind == StageKind::SingleTable && players > room.max_table_size {
            return Err(Refusal::TableTooSmall { entrants: players, seats: room.max_table_size });
        }
        let (history, wishes) = (self.history(field, stage), self.wishes(field));
        // A mixer follows one plan, so it needs the same seed in every round.
        let salt = if stage.kind == StageKind::Mixer { field.stage.into() } else { self.next_round_number() };
        let seed = (u64::from(salt) << 32) | u64::from(seed);
        let request = Request { players, room, wishes: &wishes, history: &history, seed };
        let round = self.search(field, stage, &request).map_err(|error| Refusal::invalid("", error.to_string()))?;
        let ids = |players: Vec<usize>| players.into_iter().map(|player| field.entrants[player]).collect();
        Ok((round.tables.into_iter().map(ids).collect(), ids(round.byes)))
    }

    fn search(&self, field: &Field, stage: &Stage, request: &Request) -> Result<seating::Round, SeatingError> {
        let circles = |round: seating::Round| seating::Round {
            tables: seating::order_circles(round.tables, request.history, request.seed),
            byes: round.byes,
        };
        match stage.kind {
            StageKind::SingleTable => {
                let round = seating::Round { tables: vec![(0..request.players).collect()], byes: Vec::new() };
                Ok(if self.rounds.is_empty() { round } else { circles(round) })
            }
            StageKind::Mixer => {
                let rounds = stage.rounds.map_or(1, usize::from);
                seating::mixer_round(request, rounds - self.rounds_in(field.stage))
            }
            StageKind::Swiss => {
                let is_under_way = self.rounds_in(field.stage) > 0;
                let lines = if is_under_way { self.rank(field.stage, self.rounds.len()) } else { Vec::new() };
                let points: HashMap<_, _> = lines.iter().map(|line| (line.entrant_id, line.points.as_f64())).collect();
                let points: Vec<_> = field.entrants.iter().map(|id| points.get(id).copied().unwrap_or(0.0)).collect();
                seating::swiss_round(request, &points)
            }
            StageKind::Knockout => {
                let layout = request.room.layout(request.players)?;
                Ok(circles(knockout::snake(request.players, &layout, request.history)))
            }
        }
    }

    /// Earlier rounds in the field's numbering. A missed round counts as a bye had, so that a return earns none.
    fn history(&self, field: &Field, stage: &Stage) -> Vec<seating::Round> {
        let numbers: HashMap<_, _> = field.entrants.iter().zip(0..).collect();
        let number = |id: &Uuid| numbers.get(id).copied().unwrap_or(usize::MAX);
        let rounds = self.rounds.iter().filter(|round| stage.kind != StageKind::Mixer || round.stage == field.stage);
        rounds
            .map(|round| {
                let tables = round.tables.iter().map(|table| Vec::from_iter(table.present()));
                let tables: Vec<_> = tables.filter(|table| table.len() > 1).collect();
                let present: HashSet<_> = tables.iter().flatten().chain(&round.byes).collect();
                let missed = field.entrants.iter().filter(|id| !present.contains(id));
                seating::Round {
                    tables: tables.iter().map(|table| table.iter().map(number).collect()).collect(),
                    byes: round.byes.iter().chain(missed).map(number).collect(),
                }
            })
            .collect()
    }

    fn wishes(&self, field: &Field) -> Wishes {
        let (mut groups, mut fixed) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());
        for (player, entrant) in field.entrants.iter().map(|id| &self.entrants[id]).enumerate() {
            for label in &entrant.details.keep_apart {
                groups.entry(label.to_lowercase()).or_default().insert(player);
            }
            fixed.extend(entrant.details.fixed_table.map(|table| (player, usize::from(table) - 1)));
        }
        // One player's wish is met by numbering the tables, which costs the seating nothing.
        if fixed.len() == 1 {
            fixed.clear();
        }
        let apart = groups.into_values().filter(|group| group.len() > 1).map(Vec::from_iter).collect();
        Wishes { apart, fixed }
    }

    /// Gives a table the number that one of its players must stay at, and the others the lowest free numbers.
    fn number_tables(
        &self,
        tables: Tables,
        mut numbered: Vec<TableSeating>,
        mut new_id: impl FnMut() -> Uuid,
    ) -> Vec<TableSeating> {
        let mut taken: HashSet<_> = numbered.iter().map(|table| table.number).collect();
        let mut claim = |table: &[Uuid]| {
            table.iter().filter_map(|id| self.entrants[id].details.fixed_table).find(|&number| taken.insert(number))
        };
        let claims: Vec<_> = tables.iter().map(|table| claim(table)).collect();
        let mut free = (1..=u16::MAX).filter(|number| !taken.contains(number));
        for (entrants, claim) in tables.into_iter().zip(claims) {
            let number = claim.or_else(|| free.next()).unwrap_or(u16::MAX);
            numbered.push(TableSeating { number, match_id: new_id(), entrants });
        }
        numbered.sort_by_key(|table| table.number);
        numbered
    }
}
