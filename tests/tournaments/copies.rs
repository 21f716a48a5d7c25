//! Next month's event, from this month's.

use super::*;
use crate::support::assert_includes;

async fn copy(cup: &Cup, mut body: Value) -> Reply {
    (body["name"], body["copy_of"]) = (json!("Next"), cup.created["id"].clone());
    cup.owner.post("/v1/tournaments", body).await
}

#[tokio::test]
async fn a_copy_has_the_settings_and_staff_and_if_asked_the_entrants() {
    let settings = json!({
        "game": "bell", "stages": [swiss(2, 2)], "venue": "Mapo", "time_zone": "Asia/Seoul", "visibility": "unlisted",
        "starts_at": "2030-05-04T05:00:00Z", "entry": {"cap": 8}, "player_reports": true,
    });
    let (app, cup) = Cup::start(4, settings).await;
    app.user("door").await;
    cup.owner.put(&cup.at("/staff/door"), json!({"role": "door"})).await.expect(200);
    cup.patch(&format!("/entrants/{}", cup.id(1)), json!({"checked_in": true, "fixed_table": 1})).await.expect(200);
    cup.seat().await;
    cup.tell(2, "drop", json!({})).await.expect(200);
    cup.tell(3, "disqualify", json!({"reason": "Marked cards"})).await.expect(200);

    let bare = Cup::of(&cup.owner, copy(&cup, json!({})).await.expect(201));
    for field in ["game", "mode", "stages", "scoring", "entry", "venue", "time_zone", "visibility", "player_reports"] {
        assert_eq!(bare.created[field], cup.created[field], "{field}");
    }
    assert_includes(
        &bare.created,
        &json!({"name": "Next", "status": "registration", "starts_at": null, "entrants": []}),
    );
    assert_eq!(bare.get("/staff").await, cup.get("/staff").await);

    let full = copy(&cup, json!({"copy_entrants": true, "entrants": ["New"], "venue": "Jongno"})).await.expect(201);
    assert_eq!(column(&full["entrants"], "name"), json!(["P1", "P4", "P2", "New"]));
    let first = json!({"checked_in": false, "fixed_table": 1, "player_id": cup.created["entrants"][0]["player_id"]});
    assert_includes(&full["entrants"][0], &first);
    assert_eq!((text(&full["venue"]), &full["active_entrants"]), ("Jongno", &json!(4)));

    assert_eq!(copy(&cup, json!({"game": "rebellion"})).await.problem(422, "invalid_field")["pointer"], "/game");
    cup.owner.post("/v1/tournaments", json!({"name": "X", "copy_entrants": true})).await.problem(422, "invalid_field");
    assert_sound(&app);
}

#[tokio::test]
async fn an_organizers_copy_is_their_own_and_keeps_the_owner_on_its_staff() {
    let (app, cup) = Cup::start(2, json!({})).await;
    let second = cup.by(&app.user("second").await);
    copy(&second, json!({})).await.problem(404, "not_found");
    cup.owner.put(&cup.at("/staff/second"), json!({"role": "organizer"})).await.expect(200);
    let next = Cup::of(&second.owner, copy(&second, json!({"copy_entrants": true})).await.expect(201));
    assert_includes(&next.get("/staff").await["items"], &json!([{"username": "owner", "role": "organizer"}]));
    assert_ne!(next.created["entrants"][0]["player_id"], cup.created["entrants"][0]["player_id"]);
    assert_sound(&app);
    second.owner.delete(&next.path).await.expect(204);
}
