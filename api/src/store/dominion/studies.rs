//! Studies. Their owner, members and visibility are their stream's.

use diesel::{
    Queryable,
    sql_types::{BigInt, Nullable, Text, Timestamptz, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use crate::{
    auth::{Role, Visibility},
    clock::Time,
    error::Result,
    store::{
        Connection,
        sql::{from_word, sql, statement},
    },
};

#[derive(Debug, Queryable)]
pub struct Study {
    pub id: Uuid,
    pub name: String,
    pub description: Option<String>,
    pub owner: Option<Uuid>,
    visibility: String,
    pub created_at: Time,
    role: Option<String>,
}

impl Study {
    pub fn visibility(&self) -> Result<Visibility> {
        from_word(self.visibility.clone())
    }

    /// The role of the account that it was loaded for.
    pub fn role(&self) -> Result<Option<Role>> {
        self.role.clone().map(from_word).transpose()
    }
}

type Columns = (Id, Text, Nullable<Text>, Nullable<Id>, Text, Timestamptz, Nullable<Text>);

macro_rules! select_studies {
    ($rest:literal) => {
        sql::<Columns>(concat!(
            "SELECT id, name, description, owner_id, visibility, created_at, role FROM studies JOIN streams USING (id)
             LEFT JOIN members ON stream_id = id AND account_id = ? WHERE ",
            $rest
        ))
    };
}

pub async fn save(connection: &mut Connection, id: Uuid, name: &str, description: Option<&str>) -> Result<()> {
    let query = statement(
        "INSERT INTO studies VALUES (?, ?, ?)
         ON CONFLICT (id) DO UPDATE SET name = excluded.name, description = excluded.description",
    );
    query.bind::<Id>(id).bind::<Text>(name).bind::<Nullable<Text>>(description).execute(connection).await?;
    Ok(())
}

pub async fn by_id(connection: &mut Connection, id: Uuid, account: Option<Uuid>) -> Result<Option<Study>> {
    Ok(select_studies!("id = ?").bind::<Nullable<Id>>(account).bind::<Id>(id).load(connection).await?.pop())
}

/// The studies that the account owns or takes part in, newest first.
pub async fn of_account(connection: &mut Connection, account: Uuid, before: Uuid, limit: u32) -> Result<Vec<Study>> {
    let query = select_studies!(
        "id IN (SELECT id FROM streams WHERE owner_id = ? AND kind = 'study'
                UNION ALL SELECT stream_id FROM members WHERE account_id = ?)
         AND id < ? ORDER BY id DESC LIMIT ?"
    );
    let query = query.bind::<Id>(account).bind::<Id>(account).bind::<Id>(account);
    Ok(query.bind::<Id>(before).bind::<BigInt>(i64::from(limit)).load(connection).await?)
}

pub async fn public(
    connection: &mut Connection,
    account: Option<Uuid>,
    before: Uuid,
    limit: u32,
) -> Result<Vec<Study>> {
    let query = select_studies!("kind = 'study' AND visibility = 'public' AND id < ? ORDER BY id DESC LIMIT ?");
    let query = query.bind::<Nullable<Id>>(account).bind::<Id>(before).bind::<BigInt>(i64::from(limit));
    Ok(query.load(connection).await?)
}
