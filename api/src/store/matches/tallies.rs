//! Reads the tallies of finished matches, for statistics.

use diesel::dsl::json_array_length;
use futures_util::TryStreamExt;
use herald_domain::rebellion::{Mode, Player, Tally};

use crate::{
    auth::Visibility,
    store::{
        prelude::*,
        schema::{matches, members, streams},
    },
};

/// Whose matches.
#[derive(Debug, Clone, Copy)]
pub enum Among {
    Tournament(Uuid),
    /// An account's casual matches, and those of the tournaments that it owns or has a role in.
    Account(AccountId),
    Public,
}

/// Hands each tally to `add` as it arrives, so that any number of matches fits in memory.
pub async fn tallies(
    connection: &mut Connection,
    among: Among,
    mode: Option<Mode>,
    players: Option<u8>,
    bots: Option<bool>,
    mut add: impl FnMut(&Tally),
) -> Result<()> {
    let root = diesel::alias!(streams as root);
    let roots = root.select(root.field(streams::id));
    let mut query = matches::table.inner_join(streams::table).filter(matches::tally.is_not_null()).into_boxed();
    query = match among {
        Among::Tournament(id) => query.filter(streams::root_id.eq(id)),
        Among::Account(id) => {
            let joined = members::table.filter(members::account_id.eq(id));
            let owned = roots.filter(root.field(streams::owner_id).eq(id));
            let in_season = root.field(streams::season_id).eq_any(joined.select(members::stream_id.nullable()));
            let all = owned.union_all(joined.select(members::stream_id)).union_all(roots.filter(in_season));
            query.filter(streams::root_id.eq_any(all))
        }
        Among::Public => {
            let public = root.field(streams::visibility).eq(to_word(Visibility::Public)?);
            query.filter(streams::root_id.eq_any(roots.filter(public)))
        }
    };
    if let Some(mode) = mode {
        query = query.filter(matches::mode.eq(mode.name()));
    }
    if let Some(players) = players {
        query = query.filter(json_array_length(matches::players).eq(i32::from(players)));
    }
    // Only online do bots play, and the players are read only to find them.
    let online = bots.map(|_| Mode::Online.name());
    let online_players =
        case_when::<_, _, sql_types::Json>(matches::mode.nullable().eq(online).assume_not_null(), matches::players);
    let query = query.select((matches::tally.assume_not_null(), online_players));
    let mut rows = std::pin::pin!(query.load_stream::<(Json<Tally>, Option<Json<Vec<Player>>>)>(connection).await?);
    while let Some((Json(tally), players)) = rows.try_next().await? {
        let has_bots = players.is_some_and(|Json(players)| players.iter().any(|player| player.bot.is_some()));
        if bots.is_none_or(|wanted| wanted == has_bots) {
            add(&tally);
        }
    }
    Ok(())
}
