//! SQL that diesel's builder cannot express. Unlike `diesel::sql_query`, it is prepared once for each connection,
//! which saves a round trip on every use.

use std::marker::PhantomData;

use diesel::{
    QueryResult,
    expression::AsExpression,
    pg::Pg,
    query_builder::{AstPass, Query, QueryFragment, QueryId},
    result::Error::QueryBuilderError,
    sql_types::SingleValue,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::error::{Error, Result};

/// A statement whose rows have the SQL types `Row`, with a `?` for each `bind` in order.
pub fn sql<'a, Row>(text: &'static str) -> Sql<'a, Row> {
    Sql { text, binds: Vec::new(), row: PhantomData }
}

/// A statement that returns no rows.
pub fn statement<'a>(text: &'static str) -> Sql<'a, diesel::sql_types::Untyped> {
    sql(text)
}

pub struct Sql<'a, Row> {
    text: &'static str,
    binds: Vec<Box<dyn QueryFragment<Pg> + Send + 'a>>,
    row: PhantomData<fn() -> Row>,
}

impl<'a, Row> Sql<'a, Row> {
    pub fn bind<Type: SingleValue>(
        mut self,
        value: impl AsExpression<Type, Expression: QueryFragment<Pg> + Send + 'a>,
    ) -> Self {
        self.binds.push(Box::new(value.as_expression()));
        self
    }
}

impl<Row> QueryFragment<Pg> for Sql<'_, Row> {
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Pg>) -> QueryResult<()> {
        let mut pieces = self.text.split('?');
        for bind in &self.binds {
            out.push_sql(pieces.next().unwrap_or_default());
            bind.walk_ast(out.reborrow())?;
        }
        let (Some(last), None) = (pieces.next(), pieces.next()) else {
            return Err(QueryBuilderError(format!("{} binds do not fit: {}", self.binds.len(), self.text).into()));
        };
        out.push_sql(last);
        Ok(())
    }
}

impl<Row> QueryId for Sql<'_, Row> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl<Row> Query for Sql<'_, Row> {
    type SqlType = Row;
}

impl<Row> diesel::query_dsl::RunQueryDslSupport for Sql<'_, Row> {}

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
