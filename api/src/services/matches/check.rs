//! Compares a match's row with its log.

use uuid::Uuid;

use super::read::rebuild;
use crate::{
    error::{Result, codes},
    store::{self, Connection, log, matches::Summary},
};

/// Each way in which the stored match differs from a replay of its log.
pub async fn check(connection: &mut Connection, id: Uuid) -> Result<Vec<String>> {
    let compare = async {
        let replayed = Summary::of(&rebuild(id, &log::read(connection, id).await?)?);
        let stored = store::matches::find(connection, id).await?.summary;
        Ok((stored != replayed).then(|| format!("its row has {stored:?}, but its log gives {replayed:?}")))
    };
    let compared: Result<_> = compare.await;
    match compared {
        Ok(difference) => Ok(difference.into_iter().collect()),
        Err(error) if error.is(&codes::NOT_FOUND) => Ok(vec!["its row or its log is missing".to_owned()]),
        Err(error) if error.is(&codes::INTERNAL) => Ok(vec![error.to_string()]),
        Err(error) => Err(error),
    }
}
