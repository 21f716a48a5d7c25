//! Getting people in: lists, links, the waiting list, check-in and seeds.

use super::*;
use crate::support::assert_includes;

#[tokio::test]
async fn a_list_is_read_as_people_save_it() {
    let (_app, cup) = Cup::start(0, json!({"stages": [{"kind": "knockout"}]})).await;
    let sheet = "봄 대회 참가자\r\n\r\n이름;소속;시드\r\n김하늘;서울;2\r\n\r\n이보라;부산;1\r\n";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(sheet.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let cp949 = encoding_rs::EUC_KR.encode(sheet).0.into_owned();
    let expected = json!({
        "entrants": [{"name": "김하늘", "seed": 2, "keep_apart": ["서울"]}, {"name": "이보라", "seed": 1}],
        "skipped": [{"row": 1}],
    });
    for file in [sheet.as_bytes().to_vec(), utf16, cp949.clone()] {
        assert_includes(&cup.owner.upload(&cup.at("/entrants/import?dry_run=true"), file).await.expect(200), &expected);
    }
    assert_eq!(cup.get("/entrants").await["items"], json!([]));

    assert_includes(&cup.owner.upload(&cup.at("/entrants/import"), cp949).await.expect(201), &expected);
    let pasted = cup.owner.upload(&cup.at("/entrants/import"), "Bo\n김하늘\n").await.expect(201);
    assert_eq!(pasted["warnings"][0]["code"], "shared_name");
    cup.owner.upload(&cup.at("/entrants/import"), "%PDF-1.7\n\0\0").await.problem(422, "unreadable_file");
    assert_eq!(column(&cup.get("/entrants?name=하늘").await["items"], "number"), json!([1, 4]));
    let first = cup.get("/entrants?limit=3").await;
    let rest = cup.get(&format!("/entrants?cursor={}", text(&first["next_cursor"]))).await;
    assert_eq!(column(&rest["items"], "number"), json!([4]));
}

#[tokio::test]
async fn a_list_is_read_before_its_tournament_exists() {
    let (app, cup) = Cup::start(0, json!({})).await;
    let file = "Name,Club,Phone\nBo,Seoul,1\n하늘,,2\n";
    app.nobody().upload("/v1/entrant-lists", file).await.problem(401, "unauthenticated");
    cup.owner.upload("/v1/entrant-lists", "%PDF-1.7\n\0\0").await.problem(422, "unreadable_file");
    let read = cup.owner.upload("/v1/entrant-lists", file).await.expect(200);
    assert_eq!(read["ignored_columns"], json!(["Phone"]));
    let made =
        cup.owner.post("/v1/tournaments", json!({"name": "Cup", "entrants": read["entrants"]})).await.expect(201);
    assert_eq!(column(&made["entrants"], "name"), json!(["Bo", "하늘"]));
    assert_eq!(column(&made["entrants"], "keep_apart"), json!([["Seoul"], []]));
}

#[tokio::test]
async fn a_link_fills_the_cap_and_then_the_waiting_list() {
    let (app, cup) = Cup::start(1, json!({"entry": {"cap": 3}})).await;
    let old = cup.post("/sign-up-link", json!({})).await.expect(201);
    let link = cup.post("/sign-up-link", json!({})).await.expect(201);
    assert_eq!(cup.get("/sign-up-link").await, link);
    let (guest, path) = (app.nobody(), text(&link["path"]));
    guest.post(text(&old["path"]), json!({"name": "Late"})).await.problem(404, "not_found");
    guest.post(path, json!({"name": "p1"})).await.problem(409, "name_taken");

    let rush = ["A", "B", "C", "D", "E"].map(|name| guest.post(path, json!({"name": name})));
    futures_util::future::join_all(rush).await.iter().for_each(|reply| drop(reply.expect(201)));
    let sheet = json!({"name": "Cup", "open": true, "cap": 3, "active_entrants": 3, "waiting_entrants": 3});
    assert_includes(&guest.get(path).await.expect(200), &sheet);

    let statuses = async || column(&cup.get("").await["entrants"], "status");
    cup.tell(1, "drop", json!({})).await.expect(200);
    assert_eq!(statuses().await, json!(["dropped", "active", "active", "active", "waiting", "waiting"]));
    cup.patch("", json!({"entry": {"cap": 4}})).await.expect(200);
    assert_eq!(list(&cup.get("/entrants?status=waiting").await["items"]).len(), 1);

    assert_eq!(sizes(&cup.seat().await), [4]);
    guest.post(path, json!({"name": "Late"})).await.problem(409, "entry_closed");
    cup.owner.delete(&cup.at("/sign-up-link")).await.expect(204);
    guest.get(path).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_retried_sign_up_enters_once_and_gives_a_new_token() {
    let (app, cup) = Cup::start(1, json!({})).await;
    let link = cup.post("/sign-up-link", json!({})).await.expect(201);
    let guest = app.nobody().header("idempotency-key", "f3b1c0de52a7e904");
    let enter = async || guest.post(text(&link["path"]), json!({"name": "P1", "namesake": true})).await.expect(201);
    let (first, second) = (enter().await, enter().await);

    assert_eq!(first["entrant"], second["entrant"]);
    app.nobody().bearing(text(&first["seat_token"])).get(&cup.at("/seat")).await.problem(401, "invalid_token");
    let seat = app.nobody().bearing(text(&second["seat_token"])).get(&cup.at("/seat")).await.expect(200);
    assert_includes(&seat, &json!({"entrant_id": first["entrant"]["id"], "round": null, "table": null}));
    assert_eq!(app.database.count("idempotency_records WHERE answer LIKE '%hs\\_%'").await, 0);
}

#[tokio::test]
async fn only_those_who_checked_in_are_seated() {
    let (_app, cup) = Cup::start(4, json!({"stages": [swiss(2, 4)], "entry": {"check_in": true}})).await;
    let slips = cup.post("/seat-tokens", json!({})).await.expect(201);
    let player = |entrant: usize| cup.by(&cup.owner.bearing(text(&slips["entrants"][entrant - 1]["seat_token"])));
    player(1).tell(1, "check-in", json!({})).await.expect(200);
    cup.post("/rounds", json!({})).await.problem(409, "too_few_entrants");
    cup.tell(2, "check-in", json!({})).await.expect(200);
    assert_eq!(seated(&cup.play().await), ["P1", "P2"]);

    player(3).tell(3, "check-in", json!({})).await.problem(409, "entry_closed");
    cup.tell(3, "check-in", json!({})).await.expect(200);
    assert_eq!(cup.get(&format!("/entrants/{}", cup.id(3))).await["checked_in"], true);
    assert_eq!(seated(&cup.play().await), ["P1", "P2", "P3"]);
    assert_eq!(column(&cup.standings().await, "name"), json!(["P1", "P2", "P3"]));
}

#[tokio::test]
async fn seeds_decide_an_opening_knockout() {
    let (_app, cup) = Cup::start(4, json!({"stages": [{"kind": "knockout", "table_size": 2}]})).await;
    let seed = async |seeding| cup.owner.put(&cup.at("/seeding"), seeding).await;
    let drawn = seed(json!({"by": "random"})).await.expect(200);
    assert_eq!(list(&drawn["entrants"]).iter().map(|entrant| entrant["seed"].as_u64().unwrap()).sum::<u64>(), 10);
    assert_eq!(
        seed(json!({"order": [cup.id(3), cup.id(3)]})).await.problem(422, "invalid_field")["pointer"],
        "/order/1"
    );

    let seeded = seed(json!({"order": [cup.id(3), cup.id(1)]})).await.expect(200);
    assert_eq!(column(&seeded["entrants"], "seed"), json!([2, null, 1, null]));
    let round = cup.seat().await;
    assert_eq!(round["cut"], json!([cup.id(3), cup.id(1), cup.id(2), cup.id(4)]));
    assert_eq!(seated(&json!({"tables": [round["tables"][0]]})), ["P3", "P4"]);
}
