//! Creating a season and changing its settings.

use herald_domain::{
    season::{Defaults, Settings},
    text::Name,
    tournament::{Description, Points, Visibility},
};

use super::{
    log::{Season, SeasonEvent, SeasonLog},
    overview::SeasonView,
};
use crate::{
    services::{patch::given, prelude::*, time_zones},
    streams::{Command, Locked},
};

/// A season to create. Only its name is required.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSeason {
    pub name: Name,
    /// It may have several lines.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 2000)]
    pub description: Option<Description>,
    /// `private` by default. Whoever may read a season sees the names and places of all its tournaments.
    pub visibility: Option<Visibility>,
    /// Points for a tournament's first place, second and so on: 10, 7, 5, 3 and 1 by default.
    #[schema(min_items = 1, max_items = 2048)]
    pub points_by_place: Option<Vec<Points>>,
    /// How many of each player's results count. Without it, all do.
    #[schema(minimum = 1, maximum = 1000)]
    pub best_of: Option<u16>,
    pub defaults: Option<Defaults>,
}

/// Settings to change. Each field that is given replaces the whole of that setting, and null clears one that can be
/// empty.
#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SeasonChange {
    pub name: Option<Name>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 2000)]
    pub description: Option<Option<Description>>,
    pub visibility: Option<Visibility>,
    #[schema(min_items = 1, max_items = 2048)]
    pub points_by_place: Option<Vec<Points>>,
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    pub best_of: Option<Option<u16>>,
    /// They hold for tournaments that are created from now on.
    pub defaults: Option<Defaults>,
}

impl SeasonChange {
    fn over(self, mut settings: Settings) -> Result<Settings> {
        settings.name = self.name.unwrap_or(settings.name);
        settings.description = self.description.unwrap_or(settings.description);
        settings.visibility = self.visibility.unwrap_or(settings.visibility);
        settings.points_by_place = self.points_by_place.unwrap_or(settings.points_by_place);
        settings.best_of = self.best_of.unwrap_or(settings.best_of);
        settings.defaults = self.defaults.unwrap_or(settings.defaults);
        time_zones::check("/defaults/time_zone", settings.defaults.time_zone.as_ref())?;
        settings.validate()?;
        Ok(settings)
    }
}

pub async fn create(app: &App, caller: &Caller, once: &Once, new: NewSeason) -> Result<Done<SeasonView>> {
    let owner = caller.account(Action::Manage)?;
    let NewSeason { name, description, visibility, points_by_place, best_of, defaults } = new;
    let (description, best_of) = (Some(description), Some(best_of));
    let chosen = SeasonChange { name: None, description, visibility, points_by_place, best_of, defaults };
    let settings = chosen.over(Settings::named(name))?;
    app.once(once, async |tx| {
        quotas::take(app, tx, Quota::Seasons, owner.into(), 1).await?;
        let (id, created) = (new_id(), SeasonEvent::SeasonCreated { settings: settings.clone() });
        let season = SeasonLog::start(id, id, caller.actor(), tx.now, created)?;
        streams::create(tx, &season, Some(owner), settings.visibility).await?;
        Ok(SeasonView::of(&*streams::save(tx, caller.actor(), season).await?))
    })
    .await
}

pub async fn change(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    id: SeasonId,
    change: SeasonChange,
) -> Result<SeasonView> {
    let work = async |tx: &mut Tx, season: &mut Locked<Season>| {
        if_match.check(season.version)?;
        let settings = change.clone().over(season.state.settings.clone())?;
        if settings == season.state.settings {
            return Ok(());
        }
        season.push(caller.actor(), tx.now, SeasonEvent::SettingsChanged { settings })
    };
    let command = Command { caller, action: Action::Manage, once: Once::NONE, id };
    app.streams.change(command, work, |season, ()| Ok(SeasonView::of(season))).await?.fresh()
}
