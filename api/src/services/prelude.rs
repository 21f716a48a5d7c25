//! What nearly every use case needs.

pub(super) use serde::{Deserialize, Serialize};
pub(super) use utoipa::{IntoParams, ToSchema};
pub(super) use uuid::Uuid;

pub(super) use super::{
    paging::{Page, Paging},
    precondition::{IfMatch, Versioned},
    quotas::{self, Quota},
};
pub(super) use crate::{
    app::App,
    auth::{Action, Actor, Caller, Resource},
    clock::Time,
    error::{Error, Result, codes},
    ids::*,
    store::{self, Connection, Tx, streams::Kind},
    streams::{self, Done, Log, Once, Reading},
};
