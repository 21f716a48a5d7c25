//! How answers and errors go on the wire.

use actix_web::{
    HttpRequest, HttpResponse, Responder, ResponseError,
    body::BoxBody,
    http::{
        StatusCode,
        header::{self, Charset, ContentDisposition, ContentType, DispositionParam, DispositionType, ExtendedValue},
    },
};
use bytes::Bytes;
use serde::Serialize;

use super::transfer::{REVALIDATE, share};
use crate::{
    error::{Error, Result},
    services::Versioned,
    shared_body::SharedBody,
};

pub type Answer<T> = Result<Reply<T>>;

/// A JSON answer.
pub struct Reply<T> {
    status: StatusCode,
    version: Option<u64>,
    body: T,
}

pub fn ok<T>(body: T) -> Answer<T> {
    Ok(Reply { status: StatusCode::OK, version: None, body })
}

pub fn created<T>(body: T) -> Answer<T> {
    Ok(Reply { status: StatusCode::CREATED, version: None, body })
}

pub fn accepted<T>(body: T) -> Answer<T> {
    Ok(Reply { status: StatusCode::ACCEPTED, version: None, body })
}

/// A 200 with an `ETag`, or a 304 for a `GET` that has it already. `IfMatch` compares with `version`.
pub fn tagged<T>(version: u64, body: T) -> Answer<T> {
    Ok(Reply { status: StatusCode::OK, version: Some(version), body })
}

pub fn no_content() -> Result<HttpResponse> {
    Ok(HttpResponse::NoContent().finish())
}

/// A file to save. Any text is safe as its name.
pub fn download(name: &str, content_type: &'static str, bytes: impl Into<Bytes>) -> Result<HttpResponse> {
    let name = name.replace(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c), "_");
    let ascii = name.replace(|c: char| !c.is_ascii() || c == '%', "_");
    let whole = ExtendedValue { charset: Charset::Ext("UTF-8".into()), language_tag: None, value: name.into_bytes() };
    let parameters = vec![DispositionParam::Filename(ascii), DispositionParam::FilenameExt(whole)];
    let disposition = ContentDisposition { disposition: DispositionType::Attachment, parameters };
    Ok(HttpResponse::Ok().content_type(content_type).insert_header(disposition).body(bytes.into()))
}

impl<T: Serialize> Responder for Reply<T> {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        match serde_json::to_vec(&self.body) {
            Ok(json) => match self.version {
                Some(version) => tagged_json(Versioned { version, value: json.into() }),
                None => HttpResponse::build(self.status).insert_header(ContentType::json()).body(json),
            },
            Err(error) => HttpResponse::from_error(Error::from(error)),
        }
    }
}

/// As `tagged`, for JSON that is already written.
pub fn tagged_json(Versioned { version, value: json }: Versioned<SharedBody>) -> HttpResponse {
    // The checksum covers what changes without a new version: names, and who is looking.
    let tag = format!("\"{version}-{:08x}\"", json.checksum());
    let mut response = HttpResponse::Ok();
    response.insert_header((header::ETAG, tag)).insert_header((header::CACHE_CONTROL, REVALIDATE));
    share(response.insert_header(ContentType::json()), json)
}

impl ResponseError for Error {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        if let Some(seconds) = self.seconds_until_retry() {
            response.insert_header((header::RETRY_AFTER, seconds));
        }
        if self.status_code() == StatusCode::UNAUTHORIZED {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.content_type("application/problem+json").json(self.problem())
    }
}
