//! The reader's language: the one they switched to, or else their browser's.

use actix_web::{
    HttpRequest,
    http::header::{AcceptLanguage, Header},
};

pub use crate::texts::Language;

const COOKIE: &str = "herald_language";

pub fn of(request: &HttpRequest) -> Language {
    let accepted = || {
        let ranked = AcceptLanguage::parse(request).ok()?.ranked();
        ranked.iter().find_map(|choice| Language::from_code(choice.item()?.primary_language()))
    };
    let chosen = request.cookie(COOKIE).and_then(|cookie| Language::from_code(cookie.value()));
    chosen.or_else(accepted).unwrap_or_default()
}
