//! Ranks games by a published formula.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use herald_domain::{dominion::formula::Formula, text::Name};

use super::{
    PlaytestFilter, access,
    filter::{bad_parameter, filtered_query},
    kingdoms::WithPars,
    publications,
    rating::Rating,
};
use crate::{
    services::prelude::*,
    store::{
        accounts,
        dominion::{
            fold,
            selection::{self, Outcome},
        },
    },
    texts::message,
};

filtered_query! {
    LeaderboardQuery {
        /// Ranks only each player's best game.
        pub personal_bests: Option<bool>,
        /// Ranks by the formula's `by_kingdom`, and leaves out the games whose kingdom has no par.
        pub allow_for_kingdom: Option<bool>,
    }
}

/// One game on a leaderboard.
#[derive(Debug, Serialize, ToSchema)]
pub struct LeaderboardEntry {
    /// Games with the same rating share a rank.
    pub rank: usize,
    pub playtest_id: PlaytestId,
    /// The game's `player`, or else the username of the account that logged it.
    pub player: Option<String>,
    /// Whether no game of that player on this leaderboard rates higher, or as high and was logged earlier.
    pub personal_best: bool,
    pub score: i32,
    pub turns: i32,
    #[serde(flatten)]
    pub rating: Rating,
    /// Only with `allow_for_kingdom`: the one that the formula kept, or else the one that is known now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kingdom_par: Option<f64>,
    pub rules: Option<Name>,
    pub played_at: Option<DateTime<Utc>>,
}

struct Place {
    id: PlaytestId,
    rank: usize,
    personal_best: bool,
    kingdom_par: Option<f64>,
}

pub async fn leaderboard(
    app: &App,
    caller: &Caller,
    number: i32,
    query: &LeaderboardQuery,
    paging: &Paging,
) -> Result<Page<LeaderboardEntry>> {
    let mut filter = PlaytestFilter::from(query);
    let mut pars = None;
    let (formula, games, usernames) = {
        let connection = &mut *app.connection().await?;
        let collection = access::open(connection, caller, Action::Read, filter.study_id).await?;
        let published = publications::load(connection, collection, number).await?;
        filter.rules = filter.rules.or_else(|| published.filter.rules.clone());
        let (criteria, mut formula) = (filter.fair_games()?, published.rater());
        if query.allow_for_kingdom == Some(true) {
            let without = || bad_parameter("allow_for_kingdom", message!("detail.lab.no_kingdom_formula"));
            let by_kingdom = published.by_kingdom.as_ref().ok_or_else(without)?;
            let games = WithPars::load(connection, collection, &criteria, &by_kingdom.pars).await?.games;
            let usable =
                games.into_iter().filter_map(|(game, par)| Some((game.id?.into(), par.filter(|&par| par > 0.0)?)));
            (formula, pars) = (by_kingdom.rater(), Some(usable.collect::<HashMap<_, _>>()));
        }
        let games = selection::with_players(connection, collection, &criteria).await?;
        let authors: HashSet<AccountId> = games.iter().filter_map(|(.., (_, author))| *author).collect();
        (formula, games, accounts::usernames(connection, &Vec::from_iter(authors)).await?)
    };
    let (bests_only, paging) = (query.personal_bests.unwrap_or(false), paging.clone());
    let names: HashMap<_, _> = usernames.iter().filter(|_| bests_only).map(|(&id, name)| (id, fold(name))).collect();
    let page = app.compute(move || paging.slice(rank(formula, games, pars.as_ref(), &names, bests_only))).await??;

    let connection = &mut *app.connection().await?;
    let stored = selection::by_ids(connection, &page.items.iter().map(|place| place.id).collect::<Vec<_>>()).await?;
    let stored: HashMap<_, _> = stored.into_iter().map(|game| (game.id, game)).collect();
    // A game that was deleted since it was ranked is left out.
    let entries = page.items.iter().filter_map(|place| Some((place, stored.get(&place.id)?))).map(|(place, stored)| {
        let game = stored.checked()?.playtest;
        Ok(LeaderboardEntry {
            rank: place.rank,
            playtest_id: place.id,
            player: game.player.map(String::from).or_else(|| usernames.get(&stored.author()?).cloned()),
            personal_best: place.personal_best,
            score: game.score,
            turns: game.turns,
            rating: Rating::in_units(number, formula, game.score, game.turns, place.kingdom_par.unwrap_or(1.0)),
            kingdom_par: place.kingdom_par,
            rules: game.rules,
            played_at: game.played_at,
        })
    });
    Ok(Page { items: entries.collect::<Result<_>>()?, next_cursor: page.next_cursor })
}

fn rank(
    formula: Formula,
    games: Vec<Outcome<(Option<String>, Option<AccountId>)>>,
    pars: Option<&HashMap<PlaytestId, f64>>,
    usernames: &HashMap<AccountId, String>,
    bests_only: bool,
) -> Vec<Place> {
    let rate = |(id, score, turns, who): Outcome<_>| {
        let unit = pars.map_or(Some(1.0), |pars| pars.get(&id).copied())?;
        Some((formula.rate(f64::from(score) / unit, turns.into()), id, who))
    };
    let mut rated: Vec<_> = games.into_iter().filter_map(rate).collect();
    rated.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
    let (mut places, mut seen, mut above) = (Vec::<Place>::new(), HashSet::new(), None);
    for (rating, id, (player, author)) in rated {
        // A named player is the same person whoever logged the game. With none named, its author played, and a list
        // of personal bests shows them once even if their other games name them.
        let username = || usernames.get(&author?).cloned();
        let personal_best = seen.insert(player.or_else(username).ok_or(author));
        if personal_best || !bests_only {
            let tied = places.last().filter(|_| above == Some(rating));
            let rank = tied.map_or(places.len() + 1, |place| place.rank);
            places.push(Place { id, rank, personal_best, kingdom_par: pars.and_then(|pars| pars.get(&id).copied()) });
            above = Some(rating);
        }
    }
    places
}
