//! Seat tokens, with which entrants act for themselves.

use herald_domain::tournament::{Entrant, EntrantStatus, Refusal};

use super::{access::manage, log::LockedTournament};
use crate::{services::prelude::*, store::credentials, texts::message};

/// An entrant's seat token. It is shown only this once.
#[derive(Debug, Serialize, ToSchema)]
pub struct EntrantToken {
    pub entrant_id: Uuid,
    pub name: String,
    /// Sent as a bearer token, it acts for this entrant in the tournament and at their tables.
    pub seat_token: String,
}

/// Whom to give seat tokens.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = EntrantTokenRequest)]
pub struct TokenRequest {
    /// Every active entrant who is not a bot, by default.
    #[schema(max_items = 4096)]
    pub entrant_ids: Option<Vec<Uuid>>,
}

/// New seat tokens, in entry order.
#[derive(Debug, Serialize, ToSchema)]
pub struct EntrantTokens {
    pub entrants: Vec<EntrantToken>,
}

pub async fn issue_token(app: &App, caller: &Caller, (id, entrant): (TournamentId, Uuid)) -> Result<EntrantToken> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| issue_one(tx, tournament, entrant).await;
    manage(app, caller, Once::NONE, id, work, |_, token| Ok(token)).await?.fresh()
}

pub async fn issue_tokens(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    request: TokenRequest,
) -> Result<EntrantTokens> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let mut holders = tournament.state.entrants();
        holders.retain(|entrant| entrant.status == EntrantStatus::Active && entrant.bot.is_none());
        if let Some(ids) = &request.entrant_ids {
            let find = |(index, &id)| {
                tournament.state.entrant(id).map_err(|_| {
                    Error::invalid(format!("/entrant_ids/{index}"), message!("detail.tournament.no_entrant"))
                })
            };
            holders = ids.iter().enumerate().map(find).collect::<Result<Vec<&Entrant>>>()?;
            holders.sort_by_key(|entrant| entrant.number);
            holders.dedup_by_key(|entrant| entrant.id);
        }
        let holders: Vec<_> = holders.iter().map(|entrant| entrant.id).collect();
        issue(tx, tournament, &holders).await
    };
    manage(app, caller, Once::NONE, id, work, |_, entrants| Ok(EntrantTokens { entrants })).await?.fresh()
}

pub(super) async fn issue_one(tx: &mut Tx, tournament: &mut LockedTournament, entrant: Uuid) -> Result<EntrantToken> {
    issue(tx, tournament, &[entrant]).await?.pop().ok_or_else(|| Error::internal("no token was issued"))
}

async fn issue(tx: &mut Tx, tournament: &mut LockedTournament, holders: &[Uuid]) -> Result<Vec<EntrantToken>> {
    for &holder in holders {
        if tournament.state.entrant(holder)?.status == EntrantStatus::Disqualified {
            return Err(Refusal::EntrantState("a disqualified entrant has no seat token".into()).into());
        }
        tournament.state.note_token(holder)?;
    }
    let tokens = credentials::issue_seat_tokens(tx, tournament.id, holders).await?;
    let named = |(&entrant_id, seat_token)| EntrantToken {
        entrant_id,
        name: tournament.name(entrant_id).to_owned(),
        seat_token,
    };
    Ok(holders.iter().zip(tokens).map(named).collect())
}
