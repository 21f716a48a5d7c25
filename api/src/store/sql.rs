//! What the typed queries need beyond diesel.

use std::fmt;

use diesel::{
    QueryResult,
    deserialize::{self, FromSql, FromSqlRow},
    expression::AsExpression,
    pg::{Pg, PgValue},
    query_builder::{AstPass, Query, QueryFragment, QueryId},
    query_dsl::RunQueryDslSupport,
    serialize::{self, IsNull, Output, ToSql},
    sql_types,
};
use diesel_async::RunQueryDsl;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::Connection;
use crate::error::{Error, Result};

pub mod functions {
    use diesel::sql_types::*;

    #[diesel::declare_sql_function]
    extern "SQL" {
        #[aggregate]
        fn array_agg<T: SingleValue>(value: T) -> Array<T>;
        #[aggregate]
        fn bit_xor(value: BigInt) -> Nullable<BigInt>;
        fn clock_timestamp() -> Timestamptz;
        fn coalesce<T: SingleValue>(value: Nullable<T>, otherwise: T) -> T;
        fn gen_random_uuid() -> Uuid;
        fn greatest(one: Float8, other: Float8) -> Float8;
        fn hashtext(text: Text) -> Integer;
        fn inet_client_addr() -> Nullable<Inet>;
        #[sql_name = "timestamptz_pl_interval"]
        fn later(time: Timestamptz, by: Interval) -> Timestamptz;
        fn pg_advisory_xact_lock(key: BigInt);
        fn pg_backend_pid() -> Integer;
        fn pg_notify(channel: Text, payload: Text);
        fn string_to_array(text: Text, separator: Text) -> Array<Text>;
        #[sql_name = "timestamptz_mi"]
        fn time_between(end: Timestamptz, start: Timestamptz) -> Interval;
        /// Several in one `SELECT` advance together.
        fn unnest<T: SingleValue>(values: Array<T>) -> T;
        fn uuid_hash_extended(id: Uuid, seed: BigInt) -> BigInt;
    }
}

/// diesel prepares an `UPDATE`, an upsert or the insert of a struct anew on every use, which costs a round trip. These
/// prepare it once for each connection. They are not for a statement whose text grows with the number of its rows.
pub trait Statement: QueryFragment<Pg> + Send + Sized {
    fn prepared(self) -> Prepared<Self> {
        Prepared(self)
    }

    async fn run(self, connection: &Connection) -> Result<()> {
        self.changes_any(connection).await.map(drop)
    }

    /// Runs it, and says whether it found a row to change.
    async fn changes_any(self, connection: &Connection) -> Result<bool> {
        execute(Box::new(self), connection).await
    }
}

/// One type for all, so that what runs them is compiled once.
pub type AnyStatement<'a> = Box<dyn QueryFragment<Pg> + Send + 'a>;

pub async fn execute(statement: AnyStatement<'_>, mut connection: &Connection) -> Result<bool> {
    Ok(statement.prepared().execute(&mut connection).await? > 0)
}

impl<Q: QueryFragment<Pg> + Send> Statement for Q {}

/// Sends two statements on one connection in their order, without waiting for the first one's answer. Both are heard
/// out, and the first failure is given, since in a transaction the second only follows from it.
pub async fn pipelined<A, B>(
    first: impl Future<Output = Result<A>>,
    second: impl Future<Output = Result<B>>,
) -> Result<(A, B)> {
    let (first, second) = futures_util::future::join(first, second).await;
    Ok((first?, second?))
}

pub struct Prepared<Q>(Q);

impl<Q: QueryFragment<Pg>> QueryFragment<Pg> for Prepared<Q> {
    fn walk_ast<'b>(&'b self, out: AstPass<'_, 'b, Pg>) -> QueryResult<()> {
        self.0.walk_ast(out)
    }

    fn is_safe_to_cache_prepared(&self, _: &Pg) -> QueryResult<bool> {
        Ok(true)
    }
}

/// It is known by its text.
impl<Q> QueryId for Prepared<Q> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl<Q: Query> Query for Prepared<Q> {
    type SqlType = Q::SqlType;
}

impl<Q> RunQueryDslSupport for Prepared<Q> {}

/// Inserts any number of rows with one bind for each column, so the statement has one text and meets no limit on binds.
/// A last column may be given as SQL.
macro_rules! insert_rows {
    ($table:ident, $rows:expr, |$row:pat_param| { $($column:ident: $value:expr),+ $(,)? } $(, $other:ident: $sql:expr)?) => {
        diesel::insert_into($table::table)
            .values(diesel::select(($(
                unnest::<diesel::dsl::SqlTypeOf<$table::$column>, _>(Vec::from_iter(
                    $rows.iter().map(|#[allow(unused_variables, reason = "a column may be constant")] $row| $value),
                )),
            )+ $($sql,)?)))
            .into_columns(($($table::$column,)+ $($table::$other,)?))
    };
}

/// For an upsert: sets these columns to what the insert has for them.
macro_rules! as_inserted {
    ($($column:expr),+) => { ($($column.eq(excluded($column)),)+) };
}
pub(super) use {as_inserted, insert_rows};

/// A value in a `json` column.
#[derive(AsExpression, FromSqlRow)]
#[diesel(sql_type = sql_types::Json)]
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql<sql_types::Json, Pg> for Json<T> {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
        Ok(serde_json::to_writer(out, &self.0).map(|()| IsNull::No)?)
    }
}

impl<T: DeserializeOwned> FromSql<sql_types::Json, Pg> for Json<T> {
    fn from_sql(value: PgValue<'_>) -> deserialize::Result<Self> {
        Ok(Self(serde_json::from_slice(value.as_bytes())?))
    }
}

impl<T> fmt::Debug for Json<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Json")
    }
}

/// The word that serde writes for a plain enum, to keep in a `text` column.
pub fn to_word(value: impl Serialize) -> Result<String> {
    match serde_json::to_value(value)? {
        Value::String(word) => Ok(word),
        other => Err(Error::internal(format!("{other} is not a word"))),
    }
}

pub fn from_word<T: DeserializeOwned>(word: String) -> Result<T> {
    Ok(serde_json::from_value(Value::String(word))?)
}
