//! An organizer's players, by rating.

use herald_domain::{
    text::Name,
    tournament::{GameKind, Rating},
};

use super::roster::Roster;
use crate::{services::prelude::*, store::tournaments::entrants::fold};

/// Someone who has entered your tournaments.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = RatedPlayer)]
pub struct PlayerView {
    pub id: Uuid,
    /// The one that they have entered under most, and of those the earliest.
    pub name: String,
    /// What else they have entered under.
    pub other_names: Vec<String>,
    /// The place among your players who have a rated table, from 1.
    pub rank: Option<usize>,
    #[serde(flatten)]
    pub rating: Rating,
    pub tournaments: i64,
    pub rated_tables: u32,
    /// The name of their latest tournament of any game, which helps to tell namesakes apart.
    pub latest_tournament: String,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PlayerFilter {
    /// Only those with a name that holds this, whatever its case and spacing. They keep their `rank` among all.
    #[param(value_type = Option<String>, min_length = 1, max_length = 100)]
    pub name: Option<Name>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RatedGame {
    /// Each game has its own players and ratings. `rebellion` unless given.
    #[serde(default)]
    #[param(inline)]
    pub game: GameKind,
}

impl PlayerView {
    fn of(roster: &Roster, game: GameKind, id: Uuid) -> Option<Self> {
        let (form, latest) = (roster.form(game, id)?, roster.entries(id).last()?);
        Some(Self {
            id,
            name: roster.name(id).to_owned(),
            other_names: roster.other_names(id),
            rank: form.rank,
            rating: form.rating(),
            tournaments: form.tournaments,
            rated_tables: form.rated_tables(),
            latest_tournament: roster.events[latest.event].summary.name.clone(),
        })
    }
}

/// Those without a rated table come last.
pub async fn list(
    app: &App,
    caller: &Caller,
    game: GameKind,
    name: Option<Name>,
    paging: &Paging,
) -> Result<Page<PlayerView>> {
    let (roster, part) = (Roster::of_owner(app, caller.account(Action::Read)?).await?, name.as_deref().map(fold));
    let all = roster.games.get(&game).into_iter().flat_map(|ladder| &ladder.order);
    let Page { items, next_cursor } =
        paging.slice(all.filter(|&&id| part.as_ref().is_none_or(|part| roster.answers_to(id, part))))?;
    Ok(Page { items: items.into_iter().filter_map(|&id| PlayerView::of(&roster, game, id)).collect(), next_cursor })
}

pub async fn player(app: &App, caller: &Caller, game: GameKind, id: Uuid) -> Result<PlayerView> {
    let roster = Roster::of_owner(app, caller.account(Action::Read)?).await?;
    PlayerView::of(&roster, game, id).ok_or_else(|| Error::not_found("player"))
}
