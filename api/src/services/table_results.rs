//! A table's result by its round and number, handed to whichever game is played there.

use herald_domain::{bell::EnteredResult, tournament::GameKind};

use crate::{
    auth::OpenTo,
    services::{
        bell,
        matches::{self, ResultEntry},
        prelude::*,
        tournaments::{self, TableView},
    },
    texts::message,
};

/// Gives the table, with the version of its game.
pub async fn enter(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    (id, round, number): (TournamentId, u16, u16),
    given: ResultEntry,
) -> Result<Versioned<TableView>> {
    let (table, game) = {
        let tournament = tournaments::open(app, caller, OpenTo::Reporters.action(caller), id).await?;
        (tournament.state.round(round)?.table(number)?.seating.match_id, tournament.state.settings().game)
    };
    let version = if game == GameKind::Bell {
        let reason = given.reason.clone();
        bell::enter_result(app, caller, if_match, table.into(), at_the_bell(given)?, reason).await?
    } else {
        matches::enter_result(app, caller, if_match, table.into(), given).await?.version
    };
    let tournament = tournaments::open(app, &Caller::Herald, Action::Read, id).await?;
    Ok(Versioned { version, value: TableView::of_match(&tournament, table)?.ok_or_else(|| Error::not_found("table"))? })
}

fn at_the_bell(given: ResultEntry) -> Result<EnteredResult> {
    let ResultEntry { cards, places, eliminated_after, scores, rebels, victims, resigned, .. } = given;
    let lengths = [eliminated_after.len(), scores.len(), rebels.len(), victims.len(), resigned.len()];
    let mut fields = ["/eliminated_after", "/scores", "/rebels", "/victims", "/resigned"].into_iter().zip(lengths);
    if let Some((pointer, _)) = fields.find(|&(_, length)| length > 0) {
        return Err(Error::invalid(pointer, message!("detail.table.only_rebellion")));
    }
    let mut result = EnteredResult::default();
    (result.cards, result.places) = (matches::counts_by_seat(cards, places.as_deref())?, places.unwrap_or_default());
    Ok(result)
}
