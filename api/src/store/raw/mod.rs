//! The SQL that is written by hand. Each statement is a constant that says why, and `tests/operating/schema.rs`
//! prepares each against the schema.

pub mod append;
pub mod labels;

use std::marker::PhantomData;

use diesel::{
    QueryResult,
    expression::AsExpression,
    pg::Pg,
    query_builder::{AstPass, Query, QueryFragment, QueryId},
    query_dsl::RunQueryDslSupport,
    result::Error::QueryBuilderError,
    sql_types::SingleValue,
};

use super::sql::AnyStatement;

/// A statement whose rows have the SQL types `Row`, with a `?` for each `bind` in order. Unlike `diesel::sql_query`,
/// it is prepared once for each connection.
fn sql<'a, Row>(text: &'static str) -> Sql<'a, Row> {
    Sql { text, binds: Vec::new(), row: PhantomData }
}

/// Makes a query that locks rows lock only those of one of its tables, for which diesel has no clause.
pub fn locking<'a, Q: Query + QueryFragment<Pg> + Send + 'a>(query: Q, clause: Lock) -> Sql<'a, Q::SqlType> {
    let text = match clause {
        Lock::Stream => "? FOR NO KEY UPDATE OF streams",
        Lock::Webhook => "? FOR KEY SHARE OF webhooks",
    };
    Sql { text, binds: vec![Box::new(query)], row: PhantomData }
}

pub enum Lock {
    /// Against other appends.
    Stream,
    /// Against its deletion.
    Webhook,
}

pub struct Sql<'a, Row> {
    text: &'static str,
    binds: Vec<AnyStatement<'a>>,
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

impl<Row> RunQueryDslSupport for Sql<'_, Row> {}

/// Runs a statement that returns nothing, and a query, in one round trip. diesel has no `WITH`.
pub fn together<'a, Q: Query + QueryFragment<Pg> + Send + 'a>(
    statement: impl QueryFragment<Pg> + Send + 'a,
    query: Q,
) -> Sql<'a, Q::SqlType> {
    Sql { text: "WITH done AS (?) ?", binds: vec![Box::new(statement), Box::new(query)], row: PhantomData }
}
