//! What the organizer decides about a tournament.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Autopilot, Description, Finish, GameKind, MAX_ENTRANTS, Points, Refusal, Stage, StageKind, Table, Venue,
    notices::check_time, refusal::within,
};
use crate::{rebellion::Mode, seating, text::Name, texts::english};

const MAX_STAGES: usize = 8;
pub(super) const MAX_TABLES: u16 = 1024;

/// Everything about a tournament but its entrants and results.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = TournamentSettings))]
#[non_exhaustive]
pub struct Settings {
    pub name: Name,
    /// Left out for `rebellion`. It never changes.
    #[serde(default, skip_serializing_if = "GameKind::is_default")]
    pub game: GameKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<DateTime<Utc>>,
    /// The IANA name of the zone that the event is held in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, min_length = 1, max_length = 200))]
    pub venue: Option<Venue>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, min_length = 1, max_length = 2000))]
    pub description: Option<Description>,
    /// Set while the event runs itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub autopilot: Option<Autopilot>,
    /// The season that its placings count for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub season_id: Option<Uuid>,
    pub visibility: Visibility,
    /// How results come in, wherever a stage does not say.
    pub mode: Mode,
    pub stages: Vec<Stage>,
    pub scoring: Scoring,
    pub room: Room,
    pub entry: EntryRules,
    /// Whether players may report their own table, for an opponent to confirm.
    pub player_reports: bool,
    /// Whether the results count towards the organizer's ratings.
    pub rated: bool,
}

/// Who may read it: anyone, with a place in public lists; anyone who has its id; or only those who take part.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Public,
    Unlisted,
    #[default]
    Private,
}

/// How tables give points, and how equal points are told apart.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = TournamentScoring))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scoring {
    /// Points for first place, second and so on; places past the list get none, and players who share a place split
    /// what they cover. Without it a table gives the share of opponents finished above, ties counting half.
    #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 6))]
    pub points_by_place: Option<Vec<Points>>,
    /// Points for a bye; those of a first place by default.
    pub bye_points: Option<Points>,
    /// The tie-breaks in order. The lot settles whatever they leave.
    #[cfg_attr(feature = "openapi", schema(max_items = 4))]
    pub tie_breaks: Vec<TieBreak>,
}

/// A figure that orders entrants with equal points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TieBreak {
    TableWins,
    OpponentsPoints,
    CardShare,
    Lot,
}

/// What the venue has. When not everyone fits, tables grow first and the rest get byes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = TournamentRoom))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Room {
    /// How many tables there are.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 1024))]
    pub tables: Option<u16>,
    /// How many boxes of the game there are. Each table needs one.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 1024))]
    pub boxes: Option<u16>,
    /// Whether the boxes are the basic edition, which seats five.
    pub basic_boxes: bool,
    /// The most chairs at one table. With 2, an odd head count gives a bye and not a table of three.
    #[cfg_attr(feature = "openapi", schema(minimum = 2, maximum = 6))]
    pub max_table_size: Option<u8>,
}

/// Who gets in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EntryRules {
    /// How many are admitted. Later entrants join the waiting list.
    #[cfg_attr(feature = "openapi", schema(minimum = 2, maximum = 2048))]
    pub cap: Option<u16>,
    /// Whether only those who have checked in are seated.
    pub check_in: bool,
}

impl Settings {
    /// A private, rated tournament of one `single_table` stage in `cards` mode.
    pub fn named(name: Name) -> Self {
        Self {
            name,
            game: GameKind::default(),
            starts_at: None,
            time_zone: None,
            venue: None,
            description: None,
            autopilot: None,
            season_id: None,
            visibility: Visibility::default(),
            mode: Mode::default(),
            stages: vec![Stage::new(StageKind::SingleTable)],
            scoring: Scoring::default(),
            room: Room::default(),
            entry: EntryRules::default(),
            player_reports: false,
            rated: true,
        }
    }

    /// The mode that `stage` is played in.
    pub fn mode_of(&self, stage: &Stage) -> Mode {
        stage.mode.unwrap_or(self.mode)
    }

    pub(super) fn is_all_online(&self) -> bool {
        self.stages.iter().all(|stage| self.mode_of(stage) == Mode::Online)
    }

    pub(crate) fn validate(&self) -> Result<(), Refusal> {
        self.room.validate().map_err(|refusal| refusal.under("/room"))?;
        self.scoring.validate().map_err(|refusal| refusal.under("/scoring"))?;
        within("/entry/cap", self.entry.cap.map(usize::from), 2..=MAX_ENTRANTS)?;
        if !(1..=MAX_STAGES).contains(&self.stages.len()) {
            return Err(Refusal::invalid("/stages", english!("refusal.tournament.stages", most = MAX_STAGES)));
        }
        check_time("/starts_at", self.starts_at)?;
        self.validate_autopilot()?;
        self.stages.iter().enumerate().try_for_each(|(index, stage)| {
            self.game
                .validate(stage)
                .and_then(|()| stage.validate(self.stages.get(index + 1), self.usable_room().max_seats()))
                .map_err(|refusal| refusal.under(&format!("/stages/{index}")))
        })
    }
}

impl Default for Scoring {
    fn default() -> Self {
        let tie_breaks = vec![TieBreak::TableWins, TieBreak::OpponentsPoints, TieBreak::CardShare, TieBreak::Lot];
        Self { points_by_place: None, bye_points: None, tie_breaks }
    }
}

impl Scoring {
    /// What finishing in `place` is worth at a table that ended with `finishes`.
    pub fn table_points(&self, place: u8, finishes: &[Finish]) -> Points {
        let count = |keep: fn(&u8, &u8) -> bool| finishes.iter().map(|f| u8::from(keep(&f.place, &place))).sum::<u8>();
        let (above, level, below) = (count(u8::lt), count(u8::eq), count(u8::gt));
        match &self.points_by_place {
            Some(list) => list.iter().skip(above.into()).take(level.into()).copied().sum::<Points>().fraction(1, level),
            None => {
                let tied = level.saturating_sub(1);
                Points::ONE.fraction(2 * below + tied, 2 * (above + tied + below))
            }
        }
    }

    /// What a finished table gives a seat. No-shows get nothing and leave a smaller table, or a bye, to the rest.
    pub fn seat_points(&self, table: &Table, seat: usize) -> Points {
        let played: Vec<_> = (0..table.seating.entrants.len()).filter_map(|seat| table.played(seat)).collect();
        match table.played(seat) {
            Some(finish) => self.table_points(finish.place, &played),
            None if table.finishes().is_none() || table.is_forfeited(seat) => Points::ZERO,
            None => self.bye(),
        }
    }

    /// What a bye is worth.
    pub fn bye(&self) -> Points {
        let first = self.points_by_place.as_ref().and_then(|list| list.first().copied());
        self.bye_points.or(first).unwrap_or(Points::ONE)
    }

    fn validate(&self) -> Result<(), Refusal> {
        if let Some(list) = &self.points_by_place {
            if !(1..=6).contains(&list.len()) {
                return Err(Refusal::invalid("/points_by_place", english!("refusal.tournament.places")));
            }
            if !list.iter().rev().is_sorted() {
                return Err(Refusal::invalid("/points_by_place", english!("refusal.tournament.rising_points")));
            }
        }
        match (0..self.tie_breaks.len()).find(|&index| self.tie_breaks[..index].contains(&self.tie_breaks[index])) {
            Some(index) => {
                Err(Refusal::invalid(format!("/tie_breaks/{index}"), english!("refusal.tournament.tie_break_twice")))
            }
            None => Ok(()),
        }
    }
}

impl Room {
    pub(super) fn max_seats(&self) -> usize {
        self.max_table_size.unwrap_or(6).min(if self.basic_boxes { 5 } else { 6 }).into()
    }

    pub(super) fn max_tables(&self) -> Option<usize> {
        self.tables.into_iter().chain(self.boxes).min().map(usize::from)
    }

    /// What is free for tables of `preferred_size` while `tables_in_use` play on.
    pub(super) fn for_seating(&self, preferred_size: usize, tables_in_use: usize) -> seating::Room {
        seating::Room {
            table_size: preferred_size.min(self.max_seats()),
            max_table_size: self.max_seats(),
            max_tables: self.max_tables().map(|tables| tables.saturating_sub(tables_in_use)),
        }
    }

    pub(super) fn validate(&self) -> Result<(), Refusal> {
        within("/tables", self.tables, 1..=MAX_TABLES)?;
        within("/boxes", self.boxes, 1..=MAX_TABLES)?;
        within("/max_table_size", self.max_table_size, 2..=6)
    }
}
