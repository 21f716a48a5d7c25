//! An event as the log keeps it, and the one place where old ones are brought up to date.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    auth::Actor,
    clock::Time,
    error::{Error, Result},
};

/// Turns the body of an event of one version into that of the next. It is told the kind of its stream, as stored.
type Upgrade = fn(kind: &str, body: &mut Value);

/// The first takes version 1 to 2. Stored events are never rewritten, so a step stays for good. Add one only together
/// with a migration, which is what makes an older Herald refuse the database.
const UPGRADES: &[Upgrade] = &[];

/// The shape of the events written today.
pub(super) fn current_version() -> i16 {
    UPGRADES.iter().fold(1, |version, _| version + 1)
}

/// An event as the log keeps it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Logged<E> {
    /// Its place in the stream, from 1 and without gaps.
    pub sequence: u64,
    pub actor: Actor,
    #[schema(value_type = String, format = DateTime)]
    pub at: Time,
    pub event: E,
}

/// An event in today's shape that has not been decoded.
#[derive(Clone)]
pub struct StoredEvent {
    pub sequence: u64,
    pub actor: Actor,
    pub at: Time,
    pub(super) body: String,
}

/// What a transaction has added to one stream.
pub struct Appended {
    pub stream: Uuid,
    pub events: Vec<StoredEvent>,
}

impl StoredEvent {
    pub fn size(&self) -> usize {
        self.body.len()
    }

    pub fn decode<E: DeserializeOwned>(&self) -> Result<Logged<E>> {
        let &Self { sequence, actor, at, .. } = self;
        let unreadable = |error| Error::internal(format!("event {sequence} cannot be read: {error}"));
        Ok(Logged { sequence, actor, at, event: serde_json::from_str(&self.body).map_err(unreadable)? })
    }
}

pub fn decode_all<E: DeserializeOwned>(stored: &[StoredEvent]) -> Result<Vec<Logged<E>>> {
    stored.iter().map(StoredEvent::decode).collect()
}

/// A stored body in today's shape.
pub(super) fn upgraded(kind: &str, version: i16, body: String) -> Result<String> {
    upgraded_by(UPGRADES, kind, version, body)
}

fn upgraded_by(upgrades: &[Upgrade], kind: &str, version: i16, body: String) -> Result<String> {
    let steps = usize::try_from(version).ok().and_then(|version| upgrades.get(version.checked_sub(1)?..));
    match steps
        .ok_or_else(|| Error::internal(format!("an event has version {version}, which this Herald does not know")))?
    {
        [] => Ok(body),
        steps => {
            let mut body = serde_json::from_str(&body)?;
            steps.iter().for_each(|step| step(kind, &mut body));
            Ok(body.to_string())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Upgrade, upgraded_by};

    #[test]
    fn an_event_takes_the_steps_that_came_after_it_and_one_from_the_future_is_refused() {
        let steps: [Upgrade; 2] = [|kind, body| body["a"] = kind.into(), |_, body| body["b"] = 2.into()];
        let read = |version| upgraded_by(&steps, "match", version, "{}".into()).ok();
        let expected = [None, Some(r#"{"a":"match","b":2}"#), Some(r#"{"b":2}"#), Some("{}"), None];
        assert_eq!([0, 1, 2, 3, 4].map(read), expected.map(|body| body.map(String::from)));
    }
}
