//! What a service gives to a reader who follows a stream.

use serde::Serialize;

use crate::error::Result;

/// What has happened after some sequence number, as one viewer may see it.
#[derive(Debug)]
pub struct News {
    pub messages: Vec<Message>,
    /// The sequence number that has been read up to, events that this viewer does not see included.
    pub read_to: u64,
    /// The fetch stopped at a limit, so the next need not wait for a change.
    pub more: bool,
    /// Nothing will ever follow, so the stream closes.
    pub ended: bool,
}

#[derive(Debug)]
pub struct Message {
    /// The sequence number to resume after, once this message has been received.
    pub id: u64,
    pub json: String,
}

impl Message {
    pub fn new(id: u64, data: &impl Serialize) -> Result<Self> {
        Ok(Self { id, json: serde_json::to_string(data)? })
    }
}
