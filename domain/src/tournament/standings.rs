//! Ranking. The order that is shown here is the one that every cut uses.

use std::{
    cmp::Ordering,
    collections::{HashMap, HashSet},
};

use serde::Serialize;
use uuid::Uuid;

use super::{EntrantStatus, Points, Refusal, Round, Stage, TieBreak, Tournament, knockout};

/// One line of the standings. Its figures are those of one stage.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Standing {
    /// From 1. Only players who are level at the deciding table share a rank.
    pub rank: u32,
    pub entrant_id: Uuid,
    /// The entrant's number, which tells namesakes apart.
    pub number: u32,
    pub status: EntrantStatus,
    /// The stage that the figures are from.
    pub stage: u8,
    /// After penalties.
    pub points: Points,
    pub table_wins: u32,
    /// The mean, over every opponent met, of their points before penalties.
    pub opponents_points: f64,
    /// The mean share of a table's cards that the entrant held at its end, from 0 to 1. A result without counts is left out.
    pub card_share: f64,
    /// The lower lot ranks higher.
    pub lot: u32,
    /// The points that penalties took.
    pub penalties: Points,
    pub tables_played: u32,
    pub byes: u32,
    pub rounds_missed: u32,
    /// The last round that the entrant had a place in.
    pub last_round: Option<u16>,
    /// The place at that round's table, once it has a result.
    pub last_place: Option<u8>,
    /// The entrant's place in the cut that began the stage, or in the seeding of an opening knockout.
    pub stage_seed: Option<u32>,
    /// Whether the entrant goes on to the next stage or knockout round: by the frozen cut once it is made, and as
    /// things stand until then. Null where nothing follows, or the entrant's knockout table is still playing.
    pub advances: Option<bool>,
    /// What put the entrant below the one on the line above.
    pub behind_on: Option<Criterion>,
    #[serde(skip)]
    pub(super) last_points: Option<Points>,
}

/// Something that ranks one entrant above another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = StandingCriterion))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Criterion {
    Disqualification,
    /// Reaching a later stage.
    Stage,
    /// Reaching a later round of a knockout.
    Round,
    /// Going on from the latest round of a knockout.
    Advancing,
    /// The result at the last table of a knockout, or at a single table, after that round's penalties.
    TableResult,
    Points,
    TableWins,
    OpponentsPoints,
    CardShare,
    StageSeed,
    Lot,
}

impl Criterion {
    /// `Less` where `a` ranks higher.
    fn compare(self, a: &Standing, b: &Standing) -> Ordering {
        let is_out = |line: &Standing| line.status == EntrantStatus::Disqualified;
        let fate = |line: &Standing| line.advances.map_or(1, |advances| if advances { 0 } else { 2 });
        match self {
            Self::Disqualification => is_out(a).cmp(&is_out(b)),
            Self::Stage => b.stage.cmp(&a.stage),
            Self::Round => b.last_round.cmp(&a.last_round),
            Self::Advancing => fate(a).cmp(&fate(b)),
            Self::TableResult => b.last_points.cmp(&a.last_points).then(a.last_place.cmp(&b.last_place)),
            Self::Points => b.points.cmp(&a.points),
            Self::TableWins => b.table_wins.cmp(&a.table_wins),
            Self::OpponentsPoints => b.opponents_points.total_cmp(&a.opponents_points),
            Self::CardShare => b.card_share.total_cmp(&a.card_share),
            Self::StageSeed => a.stage_seed.unwrap_or(u32::MAX).cmp(&b.stage_seed.unwrap_or(u32::MAX)),
            Self::Lot => (a.lot, a.number).cmp(&(b.lot, b.number)),
        }
    }
}

impl Tournament {
    /// Everyone's placing across stages: those who got further first, each with the figures of their last stage.
    pub fn standings(&self) -> Vec<Standing> {
        let (mut lines, mut seen) = (Vec::new(), HashSet::new());
        for stage in (1..=self.current_stage()).rev() {
            lines.extend(self.rank(stage, self.end_of(stage)).into_iter().filter(|line| seen.insert(line.entrant_id)));
        }
        for line in &mut lines {
            line.status = self.entrant(line.entrant_id).map_or(line.status, |entrant| entrant.status);
            if line.stage < self.current_stage() {
                line.advances = Some(false);
            }
        }
        lines.sort_by(|a, b| Criterion::Disqualification.compare(a, b));
        self.number_lines(&mut lines);
        lines
    }

    /// One stage's standings. Once it is over, only a correction or a penalty changes them, and never who went on.
    pub fn stage_standings(&self, stage: u8) -> Result<Vec<Standing>, Refusal> {
        self.stage(stage)?;
        if stage > self.current_stage() {
            return Ok(Vec::new());
        }
        let end = self.end_of(stage);
        let mut lines = self.rank(stage, end);
        if let Some(cut) = self.rounds.get(end).and_then(|round| round.cut.as_ref()) {
            let cut: HashSet<_> = cut.iter().collect();
            lines.iter_mut().for_each(|line| line.advances = Some(cut.contains(&line.entrant_id)));
        }
        self.number_lines(&mut lines);
        Ok(lines)
    }

    /// How many rounds there are up to the end of a stage.
    fn end_of(&self, stage: u8) -> usize {
        self.rounds.partition_point(|round| round.stage <= stage)
    }

    /// A stage's order after the first `end` rounds of the tournament, with who goes on by today's results.
    pub(super) fn rank(&self, number: u8, end: usize) -> Vec<Standing> {
        let stage = &self.settings.stages[usize::from(number) - 1];
        let rounds = &self.rounds[self.end_of(number - 1)..end];
        let mut lines = self.lines(number, stage, rounds, self.rounds.get(end));
        let criteria = self.criteria(stage);
        let sort = |lines: &mut [Standing]| {
            lines.sort_unstable_by(|a, b| decide(&criteria, a, b).map_or(Ordering::Equal, |(_, order)| order));
        };
        sort(&mut lines);
        if stage.kind.is_league() {
            if self.stage(number + 1).is_ok() {
                let mut places = 0..stage.places();
                for line in &mut lines {
                    line.advances = Some(line.status == EntrantStatus::Active && places.next().is_some());
                }
            }
        } else if let Some(round) = rounds.last().filter(|round| !round.is_one_table()) {
            knockout::mark_advancing(&mut lines, round, stage.places());
            sort(&mut lines);
        }
        lines
    }

    fn lines(&self, number: u8, stage: &Stage, rounds: &[Round], next: Option<&Round>) -> Vec<Standing> {
        let takes_newcomers = next.is_none() && self.takes_newcomers();
        let newcomers = self.entrants.values().filter(|entrant| takes_newcomers && self.is_present(entrant));
        let cut = rounds.first().and_then(|round| round.cut.as_ref());
        let seeds: HashMap<_, _> = cut.into_iter().flatten().zip(1..).collect();
        let tallies = self.tally(rounds, newcomers.map(|entrant| entrant.id));
        let known = tallies.into_iter().filter_map(|(id, tally)| Some((self.entrants.get(&id)?, tally)));
        known
            .map(|(entrant, tally)| Standing {
                rank: 0,
                entrant_id: entrant.id,
                number: entrant.number,
                status: next.map_or(entrant.status, |round| {
                    round.absent.get(&entrant.id).copied().unwrap_or(EntrantStatus::Active)
                }),
                stage: number,
                points: tally.points,
                table_wins: tally.table_wins,
                opponents_points: tally.opponents_points(stage.preferred_size()),
                card_share: tally.card_share(),
                lot: entrant.lot,
                penalties: tally.penalties,
                tables_played: tally.tables_played,
                byes: tally.byes,
                rounds_missed: tally.rounds_missed,
                last_round: tally.last_round,
                last_place: tally.last_place,
                stage_seed: seeds.get(&entrant.id).copied(),
                advances: None,
                behind_on: None,
                last_points: tally.last_points,
            })
            .collect()
    }

    fn criteria(&self, stage: &Stage) -> Vec<Criterion> {
        let mut criteria = vec![Criterion::Disqualification, Criterion::Stage];
        if !stage.kind.is_league() {
            criteria.extend([Criterion::Round, Criterion::Advancing, Criterion::TableResult]);
        }
        criteria.push(Criterion::Points);
        criteria.extend(self.settings.scoring.tie_breaks.iter().map_while(|tie_break| match tie_break {
            TieBreak::TableWins => Some(Criterion::TableWins),
            TieBreak::OpponentsPoints => Some(Criterion::OpponentsPoints),
            TieBreak::CardShare => Some(Criterion::CardShare),
            TieBreak::Lot => None,
        }));
        // A seed that was earned in an earlier stage is a fairer last word than the lot.
        if !stage.kind.is_league() && self.current_stage() > 1 {
            criteria.push(Criterion::StageSeed);
        }
        criteria.push(Criterion::Lot);
        criteria
    }

    fn number_lines(&self, lines: &mut [Standing]) {
        let criteria: Vec<_> = self.settings.stages.iter().map(|stage| self.criteria(stage)).collect();
        let deciding = self.final_round().map(|round| round.number);
        for (index, rank) in (0..lines.len()).zip(1..) {
            lines[index].rank = rank;
            let [.., above, line] = &mut lines[..=index] else { continue };
            let criteria = &criteria[usize::from(line.stage) - 1];
            let is_level = line.last_round == deciding
                && line.last_place.is_some()
                && decide(&[Criterion::Disqualification, Criterion::Round, Criterion::TableResult], above, line)
                    .is_none();
            if is_level {
                line.rank = above.rank;
            } else {
                line.behind_on = decide(criteria, above, line).map(|(criterion, _)| criterion);
            }
        }
    }

    /// The round of the one table that decides the tournament, once it is seated.
    pub fn final_round(&self) -> Option<&Round> {
        self.rounds.last().filter(|round| round.is_one_table() && !self.is_league(round.stage))
    }

    pub(super) fn is_league(&self, stage: u8) -> bool {
        self.stage(stage).is_ok_and(|stage| stage.kind.is_league())
    }
}

/// The first criterion that tells two lines apart.
fn decide(criteria: &[Criterion], a: &Standing, b: &Standing) -> Option<(Criterion, Ordering)> {
    criteria.iter().map(|&criterion| (criterion, criterion.compare(a, b))).find(|(_, order)| order.is_ne())
}
