//! What the spec refuses is refused.

use super::*;
use crate::support::TestApp;

#[tokio::test]
async fn an_array_does_not_stand_for_an_object_at_any_depth() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    for (path, body, pointer) in [
        ("/v1/matches", json!({"seats": [{}, [null, null]]}), "/seats/1"),
        ("/v1/tournaments", json!({"name": "Cup", "scoring": [null, null]}), "/scoring"),
    ] {
        assert_eq!(owner.post(path, body).await.problem(422, "invalid_field")["pointer"], pointer);
    }
}

#[tokio::test]
async fn a_bound_holds_even_where_the_value_would_do_no_harm() {
    let app = TestApp::start().await;
    let nobody = app.nobody();
    nobody.get("/v1/dominion/cards?edition=0").await.problem(422, "invalid_parameter");
    let sign_in = json!({"username": "owner", "password": "any password", "device_token": "a".repeat(1025)});
    nobody.post("/v1/tokens", sign_in).await.problem(422, "invalid_field");
    let owner = app.user("owner").await.header("last-event-id", "1");
    let (_, cup) = tournament(&owner).await;
    owner.get(&format!("{cup}/stream?last_event_id=-1")).await.problem(400, "bad_request");
}
