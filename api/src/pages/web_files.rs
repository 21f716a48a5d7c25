//! The files of `api/web`. A release build carries them; a debug build reads them from the source tree.

#[derive(rust_embed::Embed)]
#[folder = "web"]
pub struct Web;
