//! Files that are part of the program. Each is built and compressed once, when it is first asked for.

use std::{borrow::Cow, collections::BTreeMap, sync::Mutex};

use actix_web::{HttpResponse, http::header};
use bytes::Bytes;

use super::transfer::share;
use crate::{error::Result, shared_body::SharedBody, sync::lock};

pub struct File {
    pub content_type: String,
    pub bytes: Cow<'static, [u8]>,
}

/// Answers with the file that `name` stands for. A debug build runs `build` each time, so that it shows edits.
pub fn serve(name: &str, build: impl FnOnce() -> Result<File>) -> Result<HttpResponse> {
    static KEPT: Mutex<BTreeMap<String, (String, SharedBody)>> = Mutex::new(BTreeMap::new());
    let kept = lock(&KEPT).get(name).cloned();
    let (content_type, body) = match kept {
        Some(kept) if !cfg!(debug_assertions) => kept,
        _ => {
            let File { content_type, bytes } = build()?;
            let same = kept.map(|(_, body)| body).filter(|body| body.plain()[..] == bytes[..]);
            let body = same.unwrap_or_else(|| match bytes {
                Cow::Borrowed(bytes) => Bytes::from_static(bytes).into(),
                Cow::Owned(bytes) => bytes.into(),
            });
            lock(&KEPT).insert(name.to_owned(), (content_type.clone(), body.clone()));
            (content_type, body)
        }
    };
    Ok(share(HttpResponse::Ok().content_type(content_type).insert_header((header::CACHE_CONTROL, "no-cache")), body))
}
