//! The one catalogue of texts: `domain`'s, and those in `web/strings`.

use std::{borrow::Cow, sync::LazyLock};

pub use herald_domain::{
    message,
    texts::{Catalogue, Language, Message, fill},
};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web/strings"]
struct Files;

static KEPT: LazyLock<Catalogue> = LazyLock::new(load);

pub fn catalogue() -> &'static Catalogue {
    &KEPT
}

/// A refusal that has come as an English sentence, if it has a text under `refusal.`.
pub fn in_korean(sentence: &str) -> Option<String> {
    catalogue().translate(&sentence.into(), Language::Korean)
}

/// For pages. A debug build reads the files again each time, so that an edit needs no build.
pub fn latest() -> Cow<'static, Catalogue> {
    if cfg!(debug_assertions) { Cow::Owned(load()) } else { Cow::Borrowed(catalogue()) }
}

fn load() -> Catalogue {
    let mut catalogue = Catalogue::own().clone();
    for (name, file) in Files::iter().filter_map(|name| Files::get(&name).map(|file| (name, file))) {
        if let Err(error) = catalogue.add(&file.data) {
            tracing::error!(%error, %name, "a file of texts cannot be read");
        }
    }
    catalogue
}
