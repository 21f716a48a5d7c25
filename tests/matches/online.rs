use futures_util::future::join_all;

use super::*;
use crate::support::assert_includes;

#[tokio::test]
async fn matches_with_people_and_bots_replay_to_the_same_placings() {
    let (_app, host) = host().await;
    for index in 0..10 {
        let seat = |seat| match (index + seat) % 3 {
            0 if seat < 3 => json!({}),
            1 if index == 4 => json!({"bot": "strong"}),
            _ => json!({"bot": "random"}),
        };
        let mut seats: Vec<_> = (0..2 + index % 5).map(seat).collect();
        seats[1] = json!({});
        let insight = if index % 2 == 0 { "next_card" } else { "hand" };
        let table = Table::open(&host, json!({"seats": seats, "options": {"insight": insight}})).await;
        host.get(&table.at("record")).await.problem(409, "match_has_secrets");
        assert_eq!(list(&table.play_out().await["placings"]).len(), seats.len());
        table.assert_equals_its_replay().await;
    }
}

#[tokio::test]
async fn six_seats_that_seal_at_once_and_twice_reveal_exactly_one_round() {
    let (app, host) = host().await;
    let (table, second) = (Table::of(&host, "online", 6).await, app.another().await);
    let (moves, cards) = (table.at("moves"), ["king", "noble", "scholar", "citizen", "jester", "noble"]);
    for round in 1..=2_usize {
        let sends = table.players.iter().zip(cards).flat_map(|(player, card)| {
            [player.clone(), player.at(&second.url)]
                .map(|client| (client, json!({"set": 1, "round": round, "card": card})))
        });
        let replies = join_all(sends.map(async |(client, choice)| client.post(&moves, choice).await)).await;
        assert_eq!(replies.iter().map(|reply| reply.status).collect::<Vec<_>>(), [200; 12]);
        let view = table.view(&host).await;
        assert_includes(&view, &json!({"version": 1 + 6 * round, "current": {"rounds": vec![cards; round]}}));
        assert_eq!(list(&view["waiting_for"]).len(), 6);
    }
}

#[tokio::test]
async fn a_move_lands_only_in_the_round_that_it_names() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "online", 2).await;
    table.play_rows(&["K K K K", "N N C C"]).await;
    let seal = async |round, card| table.play(0, json!({"set": 1, "round": round, "card": card})).await;
    assert_includes(&seal(4, "king").await.expect(200), &json!({"version": 9, "you": {"sealed": null}}));
    seal(4, "noble").await.problem(409, "already_moved");
    seal(6, "noble").await.problem(409, "wrong_round");
    assert_eq!(seal(5, "king").await.problem(422, "impossible_record")["pointer"], "/card");
    table.play(0, json!({"set": 1, "discard": "noble"})).await.problem(409, "wrong_round");
    table.play(0, json!({"set": 1, "card": "noble"})).await.problem(422, "invalid_field");
    table.put("sets/1", example("noble")).await.problem(409, "wrong_mode");
}

#[tokio::test]
async fn a_third_scholar_waits_and_then_sees_the_neighbours_card() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "online", 2).await;
    table.play_rows(&["S S S", "K N C"]).await;
    table.play(0, json!({"set": 1, "round": 4, "card": "king"})).await.problem(409, "not_your_turn");
    table.play(1, json!({"set": 1, "round": 4, "card": "광대"})).await.expect(200);
    assert_includes(&table.view(&table.players[0]).await["you"]["insight"], &json!({"seat": 1, "card": "jester"}));
}

#[tokio::test]
async fn when_the_last_person_resigns_the_bots_finish_the_match() {
    let (_app, host) = host().await;
    let table = Table::open(&host, json!({"seats": [{}, {"bot": "random"}, {"bot": "random"}]})).await;
    let view = table.players[0].post(&table.at("resignations"), json!({})).await.expect(200);
    assert_includes(&view, &json!({"status": "finished", "placings": [{}, {}, {"seat": 0, "place": 3}]}));
    assert_includes(&view["stand_in_moves"][0], &json!({"set": 1, "round": 1, "seat": 0, "reason": "resigned"}));
    table.play(0, json!({"set": 2, "round": 1, "card": "king"})).await.problem(409, "match_over");
    table.assert_equals_its_replay().await;
}

#[tokio::test]
async fn a_stream_that_keeps_dropping_misses_nothing_and_repeats_nothing() {
    let (app, host) = host().await;
    let table = Table::open(&host, json!({"seats": [{}, {}, {"bot": "random"}], "options": {"sets": 2}})).await;
    let (stream, second) = (table.at("stream"), app.another().await);
    let read_all = async |mut events: crate::support::Events| {
        let mut seen = Vec::new();
        while let Some(event) = events.next().await {
            seen.push(event);
        }
        seen
    };
    let steady = read_all(table.players[0].events(&stream).await);
    let dropping = async {
        let mut seen: Vec<(u64, Value)> = Vec::new();
        loop {
            if seen.last().is_some_and(|(_, update)| update["status"] == "finished") {
                return seen;
            }
            let last = seen.last().map_or(0, |(id, _)| *id).to_string();
            let mut events = table.players[0].at(&second.url).header("last-event-id", &last).events(&stream).await;
            for _ in 0..5 {
                let Some(event) = events.next().await else { return seen };
                seen.push(event);
            }
        }
    };
    let (finished, steady, dropping) = tokio::join!(table.play_out(), steady, dropping);
    assert_eq!(steady, dropping);
    assert_eq!(steady, read_all(table.players[0].events(&stream).await).await, "a late reader sees the same");
    assert!(steady.iter().map(|(id, _)| *id).eq(1..=finished["version"].as_u64().unwrap()));
    let revealed: Vec<_> =
        steady.iter().map(|(_, update)| &update["revealed"]).filter(|cards| !cards.is_null()).collect();
    assert!(revealed.into_iter().eq(list(&finished["sets"]).iter().flat_map(|set| list(&set["rounds"]))));
    assert_eq!(steady[steady.len() - 1].1["sets"], finished["sets"]);

    let resumed = |after: usize| table.players[0].header("last-event-id", &after.to_string());
    assert_eq!(read_all(resumed(steady.len() - 1).events(&stream).await).await, steady[steady.len() - 1..]);
    resumed(steady.len()).get(&stream).await.expect(204);
}

#[tokio::test]
async fn players_on_two_instances_play_one_match() {
    let (app, host) = host().await;
    let (other, mut table) = (app.another().await, Table::of(&host, "online", 3).await);
    table.players[1] = table.players[1].at(&other.url);
    let mut stream = table.players[0].events(&table.at("stream")).await;
    let follow = async {
        let mut versions = Vec::new();
        while let Some((version, _)) = stream.next().await {
            versions.push(version);
        }
        versions
    };
    let (finished, versions) = tokio::join!(table.play_out(), follow);
    assert_eq!(versions, (1..=finished["version"].as_u64().unwrap()).collect::<Vec<_>>());
    table.assert_equals_its_replay().await;
}
