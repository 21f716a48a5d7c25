//! The one error type. `http` writes it as an RFC 9457 problem document.

pub mod codes;

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use self::codes::Code;
use crate::texts::{Language, Message, catalogue};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    code: &'static Code,
    detail: Message,
    pointer: Option<String>,
    members: Map<String, Value>,
    retry_after: Option<u64>,
    /// For the log, never for the client.
    cause: Option<String>,
}

/// An error, as RFC 9457 describes it. Some codes add members of their own, such as `set`, `round` and `seat`.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem<'a> {
    /// Where the code is described.
    #[serde(rename = "type")]
    kind: String,
    /// The code in a few words.
    title: &'a str,
    /// The HTTP status.
    status: u16,
    /// What a program should branch on. It never changes.
    code: &'a str,
    /// The cause, for a person. Its wording may change.
    detail: String,
    /// The same in Korean, where Herald has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    korean_detail: Option<String>,
    /// A JSON pointer to the field of the request body that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<&'a str>,
    #[serde(flatten)]
    #[schema(ignore)]
    members: &'a Map<String, Value>,
}

impl Error {
    pub fn new(code: &'static Code, detail: impl Into<Message>) -> Self {
        let detail = detail.into();
        Self(Box::new(Details { code, detail, pointer: None, members: Map::new(), retry_after: None, cause: None }))
    }

    /// A 422 for the field at `pointer`.
    pub fn invalid(pointer: impl Into<String>, detail: impl Into<Message>) -> Self {
        Self::new(&codes::INVALID_FIELD, detail).at(pointer)
    }

    /// A 404, both for what does not exist and for what the caller may not see.
    pub fn not_found(what: &str) -> Self {
        Self::new(&codes::NOT_FOUND, format!("There is no such {what}."))
    }

    /// A 500. The cause goes to the log only.
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(&codes::INTERNAL, "Something went wrong inside Herald. Its log has the cause.").because(cause)
    }

    /// A 503, for a database that is away or busy.
    pub fn unavailable(cause: impl fmt::Display) -> Self {
        Self::new(&codes::UNAVAILABLE, "The database cannot serve this now. Try again shortly.")
            .retry_after(1)
            .because(cause)
    }

    /// A 429, for work that is past its share.
    pub fn too_many(detail: impl Into<Message>) -> Self {
        Self::new(&codes::RATE_LIMITED, detail).retry_after(2)
    }

    /// Rolls a transaction back and runs its closure again, as after a deadlock.
    pub fn start_again() -> Self {
        Self::new(&codes::CONTENDED, "This request kept colliding with others. Send it again.").retry_after(1)
    }

    /// Names the field at fault by a JSON pointer, such as `/sets/0/rounds/2`.
    pub fn at(mut self, pointer: impl Into<String>) -> Self {
        self.0.pointer = Some(pointer.into());
        self
    }

    /// Adds a member to the problem document. `None` adds nothing.
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        if let Some(value) = serde_json::to_value(value).ok().filter(|value| !value.is_null()) {
            self.0.members.insert(name.to_owned(), value);
        }
        self
    }

    pub fn retry_after(mut self, seconds: u64) -> Self {
        self.0.retry_after = Some(seconds);
        self
    }

    pub fn because(mut self, cause: impl fmt::Display) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    pub fn is(&self, code: &Code) -> bool {
        self.0.code.name == code.name
    }

    pub fn status(&self) -> u16 {
        self.0.code.status
    }

    pub fn seconds_until_retry(&self) -> Option<u64> {
        self.0.retry_after
    }

    pub fn problem(&self) -> Problem<'_> {
        let Details { code, detail, pointer, members, .. } = &*self.0;
        Problem {
            kind: format!("/v1/errors#{}", code.name),
            title: code.title,
            status: code.status,
            code: code.name,
            detail: catalogue().render(detail, Language::English),
            korean_detail: catalogue().translate(detail, Language::Korean),
            pointer: pointer.as_deref(),
            members,
        }
    }
}

/// For the log and the command line: unlike the problem document, this includes the cause.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause.clone().unwrap_or_else(|| catalogue().render(&self.0.detail, Language::English)))
    }
}

impl std::error::Error for Error {}

/// Requests are parsed at the edge, so JSON that fails further in is Herald's own.
impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(error)
    }
}
