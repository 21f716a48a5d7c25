//! The entries that accounts have claimed as their own, and whose records are public.

use crate::store::{
    prelude::*,
    schema::{claims, entrants, public_records},
};

#[derive(Debug, Clone, Copy, Queryable, Insertable)]
#[diesel(table_name = claims)]
pub struct ClaimRow {
    pub tournament_id: Uuid,
    pub entrant_id: Uuid,
    pub account_id: AccountId,
    pub token_id: Uuid,
}

/// Keeps others from claiming or removing the entrant until the transaction ends. False if there is none.
pub async fn lock_entry(tx: &mut Tx, tournament: Uuid, entrant: Uuid) -> Result<bool> {
    let entry = entrants::table.find((tournament, entrant)).select(entrants::id).for_no_key_update();
    Ok(entry.execute(&mut **tx).await? == 1)
}

pub async fn of_entry(connection: &mut Connection, tournament: Uuid, entrant: Uuid) -> Result<Option<ClaimRow>> {
    Ok(claims::table.find((tournament, entrant)).get_result(connection).await.optional()?)
}

pub async fn of_account(connection: &mut Connection, tournament: Uuid, account: AccountId) -> Result<Option<ClaimRow>> {
    let own = claims::account_id.eq(account).and(claims::tournament_id.eq(tournament));
    Ok(claims::table.filter(own).get_result(connection).await.optional()?)
}

pub async fn save(connection: &mut Connection, row: &ClaimRow) -> Result<()> {
    let insert = insert_into(claims::table).values(row).on_conflict((claims::tournament_id, claims::entrant_id));
    insert.do_update().set(as_inserted!(claims::account_id, claims::token_id)).run(connection).await
}

/// False if the account had none there.
pub async fn delete(connection: &mut Connection, tournament: Uuid, account: AccountId) -> Result<bool> {
    let own = claims::account_id.eq(account).and(claims::tournament_id.eq(tournament));
    diesel::delete(claims::table.filter(own)).changes_any(connection).await
}

pub async fn is_record_public(connection: &mut Connection, account: AccountId) -> Result<bool> {
    Ok(diesel::select(exists(public_records::table.find(account))).get_result(connection).await?)
}

pub async fn set_record_public(connection: &mut Connection, account: AccountId, public: bool) -> Result<()> {
    if public {
        let row = public_records::account_id.eq(account);
        insert_into(public_records::table).values(row).on_conflict_do_nothing().run(connection).await
    } else {
        diesel::delete(public_records::table.find(account)).run(connection).await
    }
}
