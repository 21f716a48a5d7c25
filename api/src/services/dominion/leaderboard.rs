//! Ranks games by a published formula.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use herald_domain::{dominion::formula::Formula, text::Name};

use super::{PlaytestFilter, access, filter::filtered_query, publications, rating::Rating};
use crate::{
    services::prelude::*,
    store::{
        accounts,
        dominion::{
            fold,
            selection::{self, Outcome},
        },
    },
};

filtered_query! {
    LeaderboardQuery {
        /// Ranks only each player's best game.
        pub personal_bests: Option<bool>,
    }
}

/// One game on a leaderboard.
#[derive(Debug, Serialize, ToSchema)]
pub struct LeaderboardEntry {
    /// Games with the same rating share a rank.
    pub rank: usize,
    pub playtest_id: Uuid,
    /// The game's `player`, or else the username of the account that logged it.
    pub player: Option<String>,
    /// Whether no game of that player on this leaderboard rates higher, or as high and was logged earlier.
    pub personal_best: bool,
    pub score: i32,
    pub turns: i32,
    #[serde(flatten)]
    pub rating: Rating,
    pub rules: Option<Name>,
    pub played_at: Option<DateTime<Utc>>,
}

struct Place {
    id: Uuid,
    rank: usize,
    personal_best: bool,
}

pub async fn leaderboard(
    app: &App,
    caller: &Caller,
    number: i32,
    query: &LeaderboardQuery,
    paging: &Paging,
) -> Result<Page<LeaderboardEntry>> {
    let mut filter = PlaytestFilter::from(query);
    let (formula, games, usernames) = {
        let connection = &mut *app.connection().await?;
        let collection = access::open(connection, caller, Action::Read, filter.study_id).await?;
        let published = publications::load(connection, collection, number).await?;
        filter.rules = filter.rules.or_else(|| published.filter.rules.clone());
        let games = selection::with_players(connection, collection, &filter.fair_games()?).await?;
        let authors: HashSet<Uuid> = games.iter().filter_map(|(.., (_, author))| *author).collect();
        (published.rater(), games, accounts::usernames(connection, &Vec::from_iter(authors)).await?)
    };
    let (bests_only, paging) = (query.personal_bests.unwrap_or(false), paging.clone());
    let names: HashMap<_, _> = usernames.iter().filter(|_| bests_only).map(|(&id, name)| (id, fold(name))).collect();
    let page = app.compute(move || paging.slice(rank(formula, games, &names, bests_only))).await??;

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
            rating: Rating::new(number, formula, game.score, game.turns),
            rules: game.rules,
            played_at: game.played_at,
        })
    });
    Ok(Page { items: entries.collect::<Result<_>>()?, next_cursor: page.next_cursor })
}

fn rank(
    formula: Formula,
    games: Vec<Outcome<(Option<String>, Option<Uuid>)>>,
    usernames: &HashMap<Uuid, String>,
    bests_only: bool,
) -> Vec<Place> {
    let rate = |(id, score, turns, who)| (formula.rating(score, turns), id, who);
    let mut rated: Vec<_> = games.into_iter().map(rate).collect();
    rated.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
    let (mut places, mut seen, mut above) = (Vec::<Place>::new(), HashSet::new(), None);
    for (rating, id, (player, author)) in rated {
        // A named player is the same person whoever logged the game. With none named, its author played, and a list
        // of personal bests shows them once even if their other games name them.
        let username = || usernames.get(&author?).cloned();
        let personal_best = seen.insert(player.or_else(username).ok_or(author));
        if personal_best || !bests_only {
            let tied = places.last().filter(|_| above == Some(rating));
            places.push(Place { id, rank: tied.map_or(places.len() + 1, |place| place.rank), personal_best });
            above = Some(rating);
        }
    }
    places
}
