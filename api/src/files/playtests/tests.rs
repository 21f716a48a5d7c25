use herald_domain::dominion::designer_games;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{RowCode::*, *};

const NOTES: &str = include_str!("../../../../tests/cases/dominion/notes-sample.txt");

fn entries(file: impl AsRef<[u8]>) -> Result<Vec<Entry>, FileError> {
    let mut entries = Vec::new();
    read(file.as_ref(), None, &mut |entry| entries.push(entry)).map(|_| entries)
}

/// The games of a file in which nothing is wrong.
#[track_caller]
fn games(file: impl AsRef<[u8]>) -> Vec<Playtest> {
    let outcomes = entries(file).unwrap().into_iter().map(|entry| entry.outcome);
    outcomes
        .filter(|outcome| !matches!(outcome, Err(Fault { code: NotAGame, .. })))
        .map(|found| found.unwrap().playtest)
        .collect()
}

#[track_caller]
fn results(file: &str) -> Vec<(i32, i32)> {
    games(file).iter().map(|game| (game.score, game.turns)).collect()
}

#[track_caller]
fn faults(file: &str) -> Vec<(usize, RowCode)> {
    entries(file).unwrap().into_iter().filter_map(|entry| Some((entry.row, entry.outcome.err()?.code))).collect()
}

#[track_caller]
fn field(file: &str, name: &str) -> Value {
    json!(games(file)[0])[name].take()
}

#[test]
fn every_layout_of_one_game_reads_alike() {
    for file in [
        "score,turns\n41,18",
        "My games\n\nTurn Count;Score (VP)\r\n18;41,0\r\n\r\nTotal;41\r\n",
        "턴 수\t점수\t날씨\n18턴\t41점\t맑음",
        "score,turns\n(points),(turns)\n36+5,18",
        "score,turns\npoints,turns\n41,18",
        "| score | turns |\n|---|---|\n| 41 | 18 |",
        "```csv\nscore,turns\n41,18\n```",
        r#"{"score": 41, "turns": 18}"#,
        r#"[{"Score": "41", "턴": 18.0, "deck": null}]"#,
        "// mine\n{\"items\": [{\"score\": 41, \"turns\": 18}], \"next_cursor\": null}",
        "[도미니언] 테플\n\n41점 18턴",
        "1. ４１ 점 / １８ 턴",
        "18턴 41점 (아쉬운 판)",
        "Game 3: 41 points in 18 turns",
    ] {
        assert_eq!(results(file), [(41, 18)], "{file}");
    }
}

#[test]
fn notes_read_alike_however_they_are_spaced() {
    let expected = games(NOTES);
    assert_eq!(expected.len(), 3);
    for (from, to) in [("\n", "\n\n"), ("\n", " \r\n"), (" / ", "/"), (" / ", ", "), (" : ", "："), (" ", "\u{a0}")] {
        let spaced = |mut game: Playtest| {
            game.notes = game.notes.map(|notes| notes.replace('\u{a0}', " ").parse().unwrap());
            game
        };
        let checked = |games: Vec<Playtest>| -> Vec<_> {
            let mut checker = herald_domain::dominion::Checker::default();
            games.into_iter().map(|game| checker.check(spaced(game), None).playtest).collect()
        };
        assert_eq!(checked(games(NOTES.replace(from, to))), checked(expected.clone()), "{to:?}");
    }
}

#[test]
fn a_deck_can_be_written_in_many_ways() {
    for deck in [
        "Gold 3 / Moat 1",
        "3 Gold; 1 Moat",
        "Gold x3, Moat",
        "3x Gold | Moat: 1",
        "Gold 3 Moat 1",
        "Gold 2장, Gold (1), Moat",
    ] {
        assert_eq!(
            field(&format!("score,turns,deck\n1,1,\"{deck}\""), "deck"),
            json!({"Gold": 3, "Moat": 1}),
            "{deck}"
        );
    }
    for (deck, code) in
        [("Gold 3 Moat", Ambiguous), ("Gold 1.5", Ambiguous), ("Gold -1", InvalidValue), ("many", Ambiguous)]
    {
        assert_eq!(faults(&format!("score,turns,deck\n1,1,{deck}")), [(2, code)], "{deck}");
    }
}

#[test]
fn bonus_points_given_twice_are_not_added_up() {
    let file = |column| format!("score,turns,deck,bonus\n1,1,Gold 1 / Embargo 보너스 4,{column}");
    assert_eq!([field(&file("4"), "bonus_points"), field(&file("0"), "bonus_points")], [4, 4]);
    assert_eq!(faults(&file("5")), [(2, Ambiguous)]);
}

#[test]
fn a_split_pile_is_one_pile() {
    assert_eq!(
        field("score,turns,kingdom\n1,1,Catapult/Rocks; Moat/Witch", "kingdom"),
        json!(["Catapult/Rocks", "Moat", "Witch"])
    );
}

#[test]
fn one_date_settles_the_order_of_day_and_month_for_all() {
    assert_eq!(field("score,turns,date\n1,1,01/02/2009\n2,2,21/11/2009", "played_at"), "2009-02-01T00:00:00Z");
    assert_eq!(faults("score,turns,date\n1,1,01/02/2009"), [(2, Ambiguous)]);
}

#[test]
fn a_bad_row_is_named_and_spoils_no_other() {
    let table = "score,turns,notes\n41,\nabout 40,18\n41,0\n41,18,slow, but fun\n41;18\n41,18";
    assert_eq!(
        faults(table),
        [(2, MissingValue), (3, InvalidValue), (4, InvalidValue), (5, Ambiguous), (6, InvalidValue)]
    );
    let lines = "{\"score\":1,\"turns\":1}\n\n{\"score\":1,\n{\"score\":1,\"points\":2,\"turns\":1}\n{\"score\":1e999,\"turns\":1}";
    assert_eq!(faults(lines), [(3, InvalidValue), (4, Ambiguous), (5, InvalidValue)]);
    assert!(matches!(entries("score,points,turns\n1,2,3"), Err(FileError::Row { row: 1, .. })));
}

#[test]
fn totals_without_a_label_are_no_game() {
    assert_eq!(faults("score,turns,player\n41,18,Bo\n50,22,Bo\n91,40,"), [(4, NotAGame)]);
    assert_eq!(faults("score,turns\n41,18\n50,22\n39,20\n130,60"), [(5, Ambiguous)]);
    assert_eq!(results("score,turns\n20,10\n40,20\n60,30").len(), 3);
}

#[test]
fn doubtful_notes_are_reported_at_their_line() {
    assert_eq!(faults("41점 18텀\n가격 2 : Moat"), [(1, MissingValue)]);
    assert_eq!(faults("41점 18턴\n\n잡담\n가격 2 : Moat"), [(3, NotAGame), (4, Ambiguous)]);
    assert_eq!(faults("41점 18턴\n가격 2 : Moat\n덱 구성\n- Gold 1\n\n가격 2 : Pawn"), [(6, Ambiguous)]);
    assert_eq!(faults("41점 18턴\n메모\n- 50점 20턴"), [(3, Ambiguous)]);
    assert_eq!(faults("40점 18턴 정도가 목표다"), [(1, Ambiguous)]);
    assert_eq!(faults("41.5점 18턴"), [(1, InvalidValue)]);
    assert_eq!(faults("-3점 18턴"), [(1, Ambiguous)]);
    assert_eq!(results("점수: -3점 18턴\n\n- 3점 18턴"), [(-3, 18), (3, 18)]);
}

#[test]
fn notes_may_say_when_and_who() {
    let notes = "2009-11-21 41점 18턴\n플레이어: 하늘\n메모: 첫 판";
    assert_eq!(
        ["played_at", "player", "notes"].map(|name| field(notes, name)),
        ["2009-11-21T00:00:00Z", "하늘", "첫 판"]
    );
}

#[test]
fn exports_read_back_unchanged() {
    let awkward = json!({
        "score": -3, "turns": 9, "rules": "007", "player": "Total", "strategy": "'=1+1", "ending": "piles",
        "played_at": "2009-11-21T11:30:05Z", "kingdom": ["Catapult/Rocks", "A, b; 2", "[x]"], "deck": {"보너스 2": 1, "Gold": 2},
        "cards_removed": {"Province": 2}, "coin_tokens": 0, "attacks_suffered": 3, "provinces_lost": 2, "bonus_points": -1,
        "misplayed": true, "notes": "=HYPERLINK(\"x\")\n\n41점 18턴\t;",
    });
    let mut stored = designer_games();
    stored.push(serde_json::from_value(awkward).unwrap());
    stored.push(
        serde_json::from_value(json!({"score": 0, "turns": 1, "rules": "-", "player": "N/A", "notes": "#DIV/0!"}))
            .unwrap(),
    );
    for format in [ExportFormat::Csv, ExportFormat::Xlsx, ExportFormat::Json] {
        let rows = stored.iter().map(|game| Exported { playtest: game.clone(), deck_points: Some(1), id: Uuid::max() });
        assert_eq!(games(write(format, rows).unwrap()), stored, "{format:?}");
    }
}

#[test]
fn mangled_files_never_panic() {
    let samples = [
        NOTES,
        include_str!("../../../../tests/cases/dominion/bgstats-sample.json"),
        "점수,턴,덱,날짜\n36+5,18,금 3장 / 2x Moat,2009-11-21",
    ];
    let scraps: Vec<char> = "점턴-−+.,:/()[]{}\"\n 0９x½ﬁ\u{301}".chars().collect();
    let (mut rng, mut games_read) = (ChaCha8Rng::seed_from_u64(6), 0);
    for sample in samples.iter().cycle().take(300) {
        let mut text: Vec<char> = sample.chars().collect();
        for _ in 0..rng.random_range(1..12) {
            let at = rng.random_range(0..text.len());
            text[at] = scraps[rng.random_range(0..scraps.len())];
        }
        games_read +=
            entries(String::from_iter(text)).unwrap_or_default().iter().filter(|entry| entry.outcome.is_ok()).count();
    }
    assert!(games_read > 100, "only {games_read} games survived, so the readers were hardly reached");
}
