//! Fills a database through the API, so that it holds what a real one would.

use futures_util::future::join_all;
use serde_json::json;

use super::CONNECTIONS;
use crate::{
    dominion,
    site::Site,
    support::{Client, text},
};

const TOURNAMENTS: usize = 1000;

/// So many accounts, each with 1,000 finished tournaments of eight and 100,000 playtests.
pub async fn filled(accounts: usize) -> Site {
    let (site, playtests) = (Site::start(), dominion::table(dominion::GAMES));
    for account in 0..accounts {
        let owner = site.user(&format!("owner{account}")).await;
        owner.upload("/v1/dominion/playtests/import", playtests.clone()).await.expect(200);
        join_all((0..CONNECTIONS).map(async |first| {
            for _ in (first..TOURNAMENTS).step_by(CONNECTIONS) {
                swiss(&owner, 8, 1).await;
            }
        }))
        .await;
    }
    site.execute(&["VACUUM ANALYZE"]).await;
    site
}

/// Plays a whole Swiss tournament, and gives its id.
pub async fn swiss(owner: &Client, entrants: usize, rounds: u8) -> String {
    let entrants: Vec<_> = (1..=entrants).map(|number| format!("참가자 {number}")).collect();
    let stages = json!([{"kind": "swiss", "rounds": rounds, "table_size": 4}]);
    let new = json!({"name": "Cup", "entrants": entrants, "mode": "counts", "stages": stages});
    let id = text(&owner.post("/v1/tournaments", new).await.expect(201)["id"]).to_owned();
    for number in 1..=rounds {
        let round = owner.post(&format!("/v1/tournaments/{id}/rounds"), json!({"number": number})).await;
        crate::tournaments::report_all(owner, &round.expect(201)).await;
    }
    id
}
