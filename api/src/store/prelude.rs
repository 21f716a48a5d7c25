//! What nearly every file of queries needs.

pub use diesel::{
    dsl::{array, case_when, exists, max, not},
    insert_into,
    prelude::*,
    sql_types,
    upsert::excluded,
};
pub use diesel_async::RunQueryDsl;
pub use uuid::Uuid;

pub(super) use super::{
    Connection, Tx,
    sql::{Json, Statement, as_inserted, from_word, functions::*, insert_rows, to_word},
};
pub use crate::{
    clock::Time,
    error::{Error, Result},
    ids::*,
};
