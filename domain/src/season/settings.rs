//! What the organizer decides about a season.

use serde::{Deserialize, Serialize};

use super::MAX_TOURNAMENTS;
use crate::{
    rebellion::Mode,
    text::Name,
    texts::english,
    tournament::{
        self, Autopilot, Description, EntryRules, GameKind, MAX_ENTRANTS, Points, Refusal, Room, Scoring, Stage, Venue,
        Visibility, within,
    },
};

const USUAL_POINTS: [u8; 5] = [10, 7, 5, 3, 1];

/// Everything about a season but its tournaments and staff.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SeasonSettings))]
#[non_exhaustive]
pub struct Settings {
    pub name: Name,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>))]
    pub description: Option<Description>,
    pub visibility: Visibility,
    /// Points for a tournament's first place, second and so on. Places past the list get none.
    pub points_by_place: Vec<Points>,
    /// How many of each player's results count. Null for all.
    pub best_of: Option<u16>,
    pub defaults: Defaults,
}

/// What a tournament that is created in a season has, wherever its request does not say.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SeasonDefaults))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Defaults {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, min_length = 1, max_length = 200))]
    pub venue: Option<Venue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, min_length = 1, max_length = 2000))]
    pub description: Option<Description>,
    /// Not for a tournament that asks for another `mode`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub autopilot: Option<Autopilot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    /// Not for a tournament that asks for another `game`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 8))]
    pub stages: Option<Vec<Stage>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Scoring>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<Room>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<EntryRules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_reports: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rated: Option<bool>,
}

impl Settings {
    /// A private season that gives 10, 7, 5, 3 and 1 points, and counts every result.
    pub fn named(name: Name) -> Self {
        Self {
            name,
            description: None,
            visibility: Visibility::default(),
            points_by_place: USUAL_POINTS.map(|points| Points::ONE.fraction(points, 1)).into(),
            best_of: None,
            defaults: Defaults::default(),
        }
    }

    /// Also refuses defaults that no tournament could have.
    pub fn validate(&self) -> Result<(), Refusal> {
        if !(1..=MAX_ENTRANTS).contains(&self.points_by_place.len()) {
            return Err(Refusal::invalid("/points_by_place", english!("refusal.season.places", most = MAX_ENTRANTS)));
        }
        if !self.points_by_place.iter().rev().is_sorted() {
            return Err(Refusal::invalid("/points_by_place", english!("refusal.tournament.rising_points")));
        }
        within("/best_of", self.best_of.map(usize::from), 1..=MAX_TOURNAMENTS)?;
        let tournament = self.defaults.settings(self.name.clone(), None, None);
        tournament.validate().map_err(|refusal| refusal.under("/defaults"))
    }
}

impl Defaults {
    /// What a new tournament starts from. `game` and `mode` are those that it asks for, if any.
    pub fn settings(&self, name: Name, game: Option<GameKind>, mode: Option<Mode>) -> tournament::Settings {
        let (own, plain) = (self.clone(), tournament::Settings::named(name));
        let (own_game, own_mode) = (own.game.unwrap_or(plain.game), own.mode.unwrap_or(plain.mode));
        let (game, mode) = (game.unwrap_or(own_game), mode.unwrap_or(own_mode));
        let autopilot = own.autopilot.filter(|_| mode == own_mode);
        tournament::Settings {
            game,
            mode,
            autopilot,
            time_zone: own.time_zone,
            venue: own.venue,
            description: own.description,
            visibility: own.visibility.unwrap_or(plain.visibility),
            stages: own.stages.filter(|_| game == own_game).unwrap_or(plain.stages),
            scoring: own.scoring.unwrap_or(plain.scoring),
            room: own.room.unwrap_or(plain.room),
            entry: own.entry.unwrap_or(EntryRules { check_in: autopilot.is_some(), ..plain.entry }),
            player_reports: own.player_reports.unwrap_or(plain.player_reports),
            rated: own.rated.unwrap_or(plain.rated),
            ..plain
        }
    }
}
