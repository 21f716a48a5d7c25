//! Helpers who come by a link, and the door.

use chrono::TimeDelta;

use super::*;
use crate::support::assert_includes;

async fn invite(cup: &Cup, terms: Value) -> Value {
    json!({"code": cup.post("/invitations", terms).await.expect(201)["code"]})
}

async fn accept(helper: &Client, code: &Value) -> Reply {
    helper.post("/v1/invitations/acceptance", code.clone()).await
}

#[tokio::test]
async fn the_door_checks_in_and_enters_people_and_nothing_else() {
    let (app, cup) = Cup::start(4, json!({"stages": [swiss(2, 2)]})).await;
    let door = cup.by(&app.user("door").await);
    accept(&door.owner, &invite(&cup, json!({"role": "door"})).await).await.expect(200);
    assert_eq!(cup.audited("staff_changed").await[0]["after"]["role"], "door");

    let first = format!("/entrants/{}", cup.id(1));
    assert_eq!(door.tell(1, "check-in", json!({})).await.expect(200)["checked_in"], true);
    assert_eq!(door.patch(&first, json!({"checked_in": false})).await.expect(200)["checked_in"], false);
    door.post("/entrants", json!({"entrants": [{"name": "P5", "checked_in": true}]})).await.expect(201);
    door.owner.upload(&cup.at("/entrants/import"), "name\nP6\n").await.expect(201);

    let table = &cup.seat().await["tables"][0];
    let refused = [
        door.send_result(table, &[20, 10]).await,
        door.patch(&first, json!({"checked_in": true, "name": "Someone else"})).await,
        door.tell(1, "token", json!({})).await,
        door.tell(1, "drop", json!({})).await,
        door.owner.delete(&cup.at(&first)).await,
        door.post("/rounds", json!({})).await,
        door.post("/invitations", json!({"role": "door"})).await,
        door.owner.get(&cup.at("/audit")).await,
        door.owner.get(&cup.at("/export")).await,
        door.owner.post("/v1/tournaments", json!({"name": "Mine", "copy_of": cup.created["id"]})).await,
    ];
    refused.iter().for_each(|reply| _ = reply.problem(403, "forbidden"));
    let export = door.owner.get("/v1/accounts/me/export").await.expect(200);
    assert_includes(&export["items"][0], &json!({"type": "tournament", "staff": [], "archive": null}));
    assert_sound(&app);
}

#[tokio::test]
async fn a_link_gives_its_role_until_it_is_spent_revoked_or_old() {
    let (app, cup) = Cup::start(2, json!({})).await;
    let (first, second) = (app.user("first").await, app.user("second").await);
    let look_up = async |by: &Client, code: &Value| by.post("/v1/invitations/lookup", code.clone()).await;
    let code = invite(&cup, json!({"role": "scorekeeper"})).await;
    let offer = json!({"kind": "tournament", "id": cup.created["id"], "name": "Cup", "role": "scorekeeper"});
    assert_eq!(look_up(&app.nobody(), &code).await.expect(200), offer);
    first.post("/v1/dominion/studies/join", code.clone()).await.problem(422, "invalid_invitation");
    // Neither the owner who tries the link nor a second tap uses it up.
    assert_eq!(accept(&cup.owner, &code).await.expect(200)["role"], Value::Null);
    for reply in [accept(&first, &code).await, accept(&first, &code).await, look_up(&first, &code).await] {
        assert_eq!(reply.expect(200), offer);
    }
    accept(&second, &code).await.problem(422, "invalid_invitation");
    look_up(&second, &code).await.problem(422, "invalid_invitation");

    let revoked = invite(&cup, json!({"role": "door"})).await;
    let listed = cup.get("/invitations").await["items"].take();
    cup.owner.delete(&cup.at(&format!("/invitations/{}", text(&listed[0]["id"])))).await.expect(204);
    accept(&second, &revoked).await.problem(422, "invalid_invitation");
    let old = invite(&cup, json!({"role": "door", "days": 1})).await;
    app.advance(TimeDelta::days(1));
    accept(&second.sign_in("second").await, &old).await.problem(422, "invalid_invitation");
}

#[tokio::test]
async fn who_is_demoted_or_removed_cannot_come_back_by_the_same_link() {
    let (app, cup) = Cup::start(2, json!({})).await;
    let (helper, code) = (app.user("helper").await, invite(&cup, json!({"role": "organizer", "uses": 9})).await);
    accept(&helper, &code).await.expect(200);
    cup.by(&helper).post("/invitations", json!({"role": "door"})).await.problem(403, "forbidden");
    cup.owner.put(&cup.at("/staff/helper"), json!({"role": "door"})).await.expect(200);
    accept(&helper, &code).await.problem(422, "invalid_invitation");

    let code = invite(&cup, json!({"role": "scorekeeper", "uses": 9})).await;
    assert_eq!(accept(&helper, &code).await.expect(200)["role"], "scorekeeper");
    cup.owner.delete(&cup.at("/staff/helper")).await.expect(204);
    accept(&helper, &code).await.problem(422, "invalid_invitation");
    assert_sound(&app);
}
