//! Plays one strategy many times, and stores nothing.

use herald_domain::engine::{BotReport, BotRun, Budget, Invalid};
use rand::RngExt;

use crate::{
    services::{prelude::*, solo},
    texts::message,
};

pub async fn run(app: &App, caller: &Caller, request: BotRun) -> Result<BotReport> {
    let owner = caller.account(Action::Read).ok();
    let rules = solo::rules_named(&mut *app.connection().await?, owner, &request.rules, "/rules").await?.rules;
    let seed = draw_seed(app);
    app.compute(move || request.play(&rules, seed, Budget::default(), &|_| {})).await?.map_err(refusal)
}

/// 32 bits, so that it survives JavaScript's numbers.
pub(super) fn draw_seed(app: &App) -> u64 {
    app.rng().random::<u32>().into()
}

pub fn refusal(invalid: Invalid) -> Error {
    Error::invalid(invalid.pointer.clone(), message!("detail.bots.cannot_play", why = invalid))
}
