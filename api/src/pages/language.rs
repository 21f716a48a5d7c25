//! The reader's language: the one they switched to, or else their browser's.

use actix_web::{
    HttpRequest,
    http::header::{AcceptLanguage, Header},
};

const COOKIE: &str = "herald_language";

/// In the order of the texts in a string file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    English,
    Korean,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    pub fn of(request: &HttpRequest) -> Self {
        let accepted = || {
            let ranked = AcceptLanguage::parse(request).ok()?.ranked();
            ranked.iter().find_map(|choice| Self::from_code(choice.item()?.primary_language()))
        };
        let chosen = request.cookie(COOKIE).and_then(|cookie| Self::from_code(cookie.value()));
        chosen.or_else(accepted).unwrap_or(Self::English)
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }
}
