//! The query parameters that choose playtests.

use chrono::{Datelike, Days, NaiveDate, NaiveTime};
use herald_domain::{
    dominion::{Card, MAX_KINGDOM, NameMatch},
    text::Reason,
};

use crate::{
    services::prelude::*,
    store::dominion::{
        fold,
        selection::{Criteria, DayStart},
    },
    texts::message,
};

/// What to do with games that are marked `misplayed`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Misplayed {
    Exclude,
    Include,
    Only,
}

/// Chooses a collection.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct InStudy {
    /// A study's id. Without it, your own playtests.
    pub study_id: Option<StudyId>,
}

/// Declares a query with the filters and some parameters of its own. `flatten` would lose the errors for unknown
/// parameters, and cannot read numbers from a query.
macro_rules! filtered_query {
    ($(#[$meta:meta])* $name:ident { $($own:tt)* }) => {
        #[derive(Debug, Clone, Default, serde::Deserialize, utoipa::IntoParams)]
        $(#[$meta])*
        #[serde(deny_unknown_fields)]
        #[into_params(parameter_in = Query)]
        pub struct $name {
            /// A study's id. Without it, your own playtests.
            pub study_id: Option<StudyId>,
            /// Games under this rule version, or under any of several with commas between them.
            #[param(value_type = Option<String>, min_length = 1, max_length = 500)]
            pub rules: Option<herald_domain::text::Reason>,
            /// Games of this player, in any letter case.
            #[param(value_type = Option<String>, min_length = 1, max_length = 100)]
            pub player: Option<herald_domain::text::Name>,
            /// Games with this strategy, in any letter case.
            #[param(value_type = Option<String>, min_length = 1, max_length = 100)]
            pub strategy: Option<herald_domain::text::Name>,
            /// Games whose kingdom has this card, or all of several with commas between them.
            #[param(value_type = Option<String>, min_length = 1, max_length = 500)]
            pub card: Option<herald_domain::text::Reason>,
            /// Games played on this day or later. One with no date counts as played when it was logged.
            pub from: Option<chrono::NaiveDate>,
            /// Games played on this day or earlier.
            pub to: Option<chrono::NaiveDate>,
            /// The zone whose days `from` and `to` name, such as `Asia/Seoul`. UTC if not given.
            #[param(value_type = Option<String>, max_length = 100)]
            #[serde(skip_serializing_if = "Option::is_none")]
            pub time_zone: Option<crate::files::Zone>,
            /// Games that this account logged.
            pub logged_by: Option<AccountId>,
            /// Games from this import.
            pub import_id: Option<ImportId>,
            /// By default, lists and exports include misplayed games, and everything else excludes them.
            #[param(inline)]
            pub misplayed: Option<crate::services::dominion::filter::Misplayed>,
            /// Only the games that were played in Herald, or only the others.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub played_in_herald: Option<bool>,
            $($own)*
        }

        impl From<&$name> for crate::services::dominion::PlaytestFilter {
            fn from(query: &$name) -> Self {
                let $name { study_id, rules, player, strategy, card, from, to, time_zone, logged_by, import_id, misplayed, .. } =
                    query.clone();
                let played_in_herald = query.played_in_herald;
                Self {
                    study_id, rules, player, strategy, card, from, to, time_zone, logged_by, import_id, misplayed, played_in_herald,
                }
            }
        }
    };
}
pub(super) use filtered_query;

filtered_query! {
    /// Which playtests.
    #[derive(Serialize, ToSchema)]
    PlaytestFilter {}
}

impl PlaytestFilter {
    /// For fits and leaderboards.
    pub(super) fn fair_games(&self) -> Result<Criteria> {
        self.criteria(Misplayed::Exclude)
    }

    pub(super) fn all_games(&self) -> Result<Criteria> {
        self.criteria(Misplayed::Include)
    }

    /// Of the day that comes `later` days after `day`.
    fn day_start(&self, parameter: &str, day: NaiveDate, later: u64) -> Result<DayStart> {
        if !(0..=9999).contains(&day.year()) {
            return Err(bad_parameter(parameter, message!("detail.lab.date", parameter)));
        }
        let midnight = (day + Days::new(later)).and_time(NaiveTime::MIN);
        Ok(DayStart {
            local: self.time_zone.map_or(midnight.and_utc(), |zone| zone.moment(midnight)),
            utc: midnight.and_utc(),
        })
    }

    fn criteria(&self, by_default: Misplayed) -> Result<Criteria> {
        if self.from.zip(self.to).is_some_and(|(from, to)| from > to) {
            return Err(bad_parameter("from", message!("detail.lab.dates")));
        }
        if listed(self.card.as_ref()).count() > MAX_KINGDOM {
            return Err(bad_parameter("card", message!("detail.lab.cards", most = MAX_KINGDOM)));
        }
        // A version's own name may hold a comma, so the whole value counts as one too.
        let rules = listed(self.rules.as_ref()).chain(self.rules.as_deref().filter(|rules| rules.contains(',')));
        Ok(Criteria {
            rules: rules.map(fold).collect(),
            player: self.player.as_deref().map(fold),
            strategy: self.strategy.as_deref().map(fold),
            cards: listed(self.card.as_ref()).map(spelled).collect(),
            from: self.from.map(|day| self.day_start("from", day, 0)).transpose()?,
            before: self.to.map(|day| self.day_start("to", day, 1)).transpose()?,
            author: self.logged_by,
            import: self.import_id,
            played_in_herald: self.played_in_herald,
            misplayed: match self.misplayed.unwrap_or(by_default) {
                Misplayed::Exclude => Some(false),
                Misplayed::Include => None,
                Misplayed::Only => Some(true),
            },
        })
    }
}

fn listed(names: Option<&Reason>) -> impl Iterator<Item = &str> {
    names.into_iter().flat_map(|names| names.split(',')).map(str::trim).filter(|name| !name.is_empty())
}

/// The name as a playtest would store it.
fn spelled(name: &str) -> String {
    match Card::find(name) {
        NameMatch::Exact(card) | NameMatch::Corrected(card) => card.to_string(),
        NameMatch::Unknown(_) => name.to_owned(),
    }
}

pub(super) fn bad_parameter(parameter: &str, detail: impl Into<crate::texts::Message>) -> Error {
    Error::new(&codes::INVALID_PARAMETER, detail).with("parameter", parameter)
}
