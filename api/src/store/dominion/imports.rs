//! The imports that can still be undone.

use diesel::prelude::{BoolExpressionMethods, ExpressionMethods, Insertable, OptionalExtension, QueryDsl, Queryable};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{Collection, playtests::Entry};
use crate::{
    clock::Time,
    error::Result,
    files::playtests::LogFormat,
    ids::{AccountId, ImportId, StudyId},
    store::{
        Connection,
        schema::{playtest_imports, playtests},
        sql::{from_word, to_word},
    },
};

#[derive(Debug, Queryable, Insertable)]
#[diesel(table_name = playtest_imports)]
pub struct Import {
    pub id: ImportId,
    owner_id: Option<AccountId>,
    study_id: Option<StudyId>,
    tester_id: Option<AccountId>,
    format: String,
    pub imported: i32,
    pub imported_at: Time,
}

impl Import {
    pub fn collection(&self) -> Collection {
        Collection::of_columns(self.owner_id, self.study_id)
    }

    pub fn author(&self) -> Option<AccountId> {
        self.tester_id.or(self.owner_id)
    }

    pub fn format(&self) -> Result<LogFormat> {
        from_word(self.format.clone())
    }
}

pub async fn insert(
    connection: &mut Connection,
    id: ImportId,
    entry: Entry,
    format: LogFormat,
    imported: usize,
) -> Result<()> {
    let import = Import {
        id,
        owner_id: entry.collection.owner(),
        study_id: entry.collection.study(),
        tester_id: entry.tester(),
        format: to_word(format)?,
        imported: imported.try_into().unwrap_or(i32::MAX),
        imported_at: entry.at,
    };
    diesel::insert_into(playtest_imports::table).values(import).execute(connection).await?;
    Ok(())
}

pub async fn by_id(connection: &mut Connection, id: ImportId) -> Result<Option<Import>> {
    Ok(playtest_imports::table.find(id).first(connection).await.optional()?)
}

pub async fn newest_first(
    connection: &mut Connection,
    collection: Collection,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<Import>> {
    use playtest_imports::{id, owner_id, study_id};
    let query = playtest_imports::table.filter(owner_id.eq(collection.id()).or(study_id.eq(collection.id())));
    let query = query.filter(id.lt(before.unwrap_or(Uuid::max()))).order(id.desc());
    Ok(query.limit(limit.into()).load(connection).await?)
}

/// Deletes an import, and answers how many of its playtests were still there. None if it is gone already.
pub async fn delete(connection: &mut Connection, id: ImportId) -> Result<Option<usize>> {
    let playtests = diesel::delete(playtests::table.filter(playtests::import_id.eq(id))).execute(connection).await?;
    let imports = diesel::delete(playtest_imports::table.find(id)).execute(connection).await?;
    Ok((imports == 1).then_some(playtests))
}
