//! Users' own rule versions.

use herald_domain::solo::Rules;

use crate::store::{prelude::*, schema::solo_rules as versions};

pub struct Stored {
    pub name: String,
    pub based_on: String,
    pub rules: Rules,
    pub version: u64,
    pub played: bool,
}

/// Locks the owner's versions against other changes until the transaction ends, and counts them.
pub async fn lock_all(tx: &mut Tx, owner: AccountId) -> Result<i64> {
    crate::store::accounts::lock(tx, owner).await?;
    Ok(versions::table.filter(versions::owner_id.eq(owner)).count().get_result(&mut **tx).await?)
}

pub async fn find(connection: &mut Connection, owner: AccountId, name: &str) -> Result<Option<Stored>> {
    let columns = (versions::name, versions::based_on, versions::rules, versions::version, versions::played);
    let query = versions::table.find((owner, name.to_lowercase())).select(columns);
    let row: Option<(_, _, Json<_>, i64, _)> = query.get_result(connection).await.optional()?;
    Ok(row.map(|(name, based_on, Json(rules), version, played)| Stored {
        name,
        based_on,
        rules,
        version: version.unsigned_abs(),
        played,
    }))
}

/// Each version that has one of these owners and one of these names in lower case, with both.
pub async fn among(
    connection: &mut Connection,
    owners: &[AccountId],
    names: &[&str],
) -> Result<Vec<(AccountId, String, Rules)>> {
    let query = versions::table.filter(versions::owner_id.eq_any(owners).and(versions::name_key.eq_any(names)));
    let rows = query.select((versions::owner_id, versions::name_key, versions::rules)).load(connection).await?;
    Ok(rows.into_iter().map(|(owner, name, Json(rules))| (owner, name, rules)).collect())
}

/// All of the owner's, by name, without their rules: the name, the base, and whether it has been played.
pub async fn list(connection: &mut Connection, owner: AccountId) -> Result<Vec<(String, String, bool)>> {
    let query = versions::table.filter(versions::owner_id.eq(owner)).order(versions::name_key);
    Ok(query.select((versions::name, versions::based_on, versions::played)).load(connection).await?)
}

pub async fn save(tx: &mut Tx, owner: AccountId, stored: &Stored) -> Result<()> {
    use versions::{based_on, name, name_key, owner_id, played, rules, version};
    let key = (owner_id.eq(owner), name_key.eq(stored.name.to_lowercase()));
    let number = version.eq(i64::try_from(stored.version).unwrap_or(i64::MAX));
    let row = (
        key,
        name.eq(&stored.name),
        based_on.eq(&stored.based_on),
        rules.eq(Json(&stored.rules)),
        number,
        played.eq(stored.played),
    );
    let insert = insert_into(versions::table).values(row);
    insert.on_conflict((owner_id, name_key)).do_update().set(as_inserted!(rules, version, played)).run(tx).await
}

pub async fn delete(tx: &mut Tx, owner: AccountId, name: &str) -> Result<()> {
    diesel::delete(versions::table.find((owner, name.to_lowercase()))).run(tx).await
}
