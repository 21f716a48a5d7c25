//! The rules, the kingdom and the seed of a game or a challenge.

use herald_domain::{engine, solo::Setup};
use rand::RngExt;

use crate::{
    services::{
        bots,
        prelude::*,
        solo::{self, NewSoloSession},
    },
    texts::message,
};

/// As many as JavaScript's numbers hold. With 32, trying every seed against the kingdom would find the luck to come.
const SEED_BITS: u32 = 53;

/// As for a solo session, if the engine plays all its cards.
pub(super) async fn set_up(app: &App, tx: &mut Tx, owner: Option<AccountId>, new: &NewSoloSession) -> Result<Setup> {
    let seed = new.seed.unwrap_or_else(|| app.rng().random::<u64>() >> (u64::BITS - SEED_BITS));
    let setup = solo::set_up(tx, owner, new, seed).await?;
    if let Some(&card) = setup.kingdom.iter().find(|&&card| engine::describe(card).is_none()) {
        let place = new.kingdom.iter().position(|&asked| asked == card);
        let pointer = place.map_or_else(|| "/sets".to_owned(), |place| format!("/kingdom/{place}"));
        return Err(
            Error::invalid(pointer, message!("detail.game.unknown_card", card = card.label())).with("card", card)
        );
    }
    engine::Setup::new(&setup.rules, &setup.kingdom).map_err(bots::refusal)?;
    Ok(setup)
}
