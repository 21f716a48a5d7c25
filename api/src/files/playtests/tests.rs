use herald_domain::dominion::designer_games;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{RowCode::*, *};

const NOTES: &str = include_str!("../../../../tests/cases/dominion/notes-sample.txt");

type Row = (usize, Result<Found, Fault>);

fn entries_with(file: impl AsRef<[u8]>, options: Options) -> Result<Vec<Row>, FileError> {
    let (rows, summary) =
        Log::open(file.as_ref().into(), options)?.survey(|rows: &mut Vec<Row>, entry| match entry.item {
            Item::Game(found) => rows.push((entry.place.row, Ok(found))),
            Item::Fault(fault) => rows.push((entry.place.row, Err(fault))),
            Item::Version(_) => {}
        })?;
    if summary.is_log { Ok(rows) } else { Err(FileError::NoGames) }
}

fn entries(file: impl AsRef<[u8]>) -> Result<Vec<Row>, FileError> {
    entries_with(file, Options::default())
}

/// The games of a file in which nothing is wrong.
#[track_caller]
fn games_with(file: impl AsRef<[u8]>, options: Options) -> Vec<Playtest> {
    let text = String::from_utf8_lossy(file.as_ref()).into_owned();
    let rows = entries_with(file, options).unwrap_or_else(|error| panic!("{text}: {error}"));
    let games =
        rows.into_iter().map(|row| row.1).filter(|row| row.as_ref().err().is_none_or(|fault| fault.code.is_problem()));
    games.map(|found| found.unwrap_or_else(|fault| panic!("{text}: {fault:?}")).playtest).collect()
}

#[track_caller]
fn games(file: impl AsRef<[u8]>) -> Vec<Playtest> {
    games_with(file, Options::default())
}

#[track_caller]
fn results(file: &str) -> Vec<(i32, i32)> {
    games(file).iter().map(|game| (game.score, game.turns)).collect()
}

#[track_caller]
fn faults(file: &str) -> Vec<(usize, RowCode)> {
    entries(file).unwrap().into_iter().filter_map(|(row, outcome)| Some((row, outcome.err()?.code))).collect()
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
        "Timestamp,What was your final score?,How many turns did it take?,Points per turn\n,41,18,2.28",
        "타임스탬프,1. 최종 점수를 입력해 주세요,2. 몇 턴에 끝났나요?\n2026. 3. 2 오후 1:23:45,41,18",
        "My Score,Opponent score,Turns played,First Province turn,When\n41,30,18,9,morning",
        "Timestamp,Date,Score,Rounds,Turns\n2026-03-03 10:00,2026-03-02,41,1,18",
        "Game,Score,Turns\nWingspan,88,\nSolo Dominion (2nd ed.),41,18\nDominion of Man,3,4",
        "게임명,점수,턴\n도미니언: 장막 뒤의 사람들,41,18\n아그리콜라,50,14",
        "Game,Score,Turns\nFriday's,41,18",
        "Turns,Score,Game\n18,41,1\n18,41,Best\n18,41,Median",
        "날짜,점수,,,턴\n,카드,보너스,합계,\n2026-03-02,36,5,41,18",
        "Date,Score,Turns\n2026-03-02,41,18\nMarch total,41,18\n3월 평균,41,18",
        "점수: 41 턴: 18",
        "Score,Turns,Luck\n41,18,average",
        "Date,Final Score,# of Turns\n(day),(a),(b)\n2026-03-02,41,18",
        "No,Score,Turns\n1,41,18\nMax,41,18\nStd. dev.,0.5,0\n최고 점수,41,\n중앙값,41,18\nAverage (last 5),41,18",
        r#"[{"game": "Wingspan", "score": 88, "turns": 4}, {"game": "Dominion", "score": 41, "turns": 18}]"#,
        r#"<plays><play><item name="도미니언"/><comments>Turns: 18, 41 VP &amp; luck</comments></play></plays>"#,
        r#"<plays><play><item name="Azul"/></play></plays><plays><play date="0000-00-00"><item objectid="36218"/>
           <comments>18턴</comments><players><player name="Dummy"/><player name="Bo" score="36+5"/></players></play></plays>"#,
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
    assert_eq!(faults("score,points,turns\n1,2,3\n2,2,3\n,2,3"), [(2, Ambiguous)]);
}

#[test]
fn totals_without_a_label_are_no_game() {
    assert_eq!(faults("score,turns,player\n41,18,Bo\n50,22,Bo\n91,40,"), [(4, NotAGame)]);
    assert_eq!(faults("score,turns\n41,18\n50,22\n39,20\n130,60"), [(5, Ambiguous)]);
    assert_eq!(faults("no,score,turns\n1,41,18\n2,44,21\n,85,39"), [(4, NotAGame)]);
    assert_eq!(results("score,turns\n20,10\n40,20\n60,30").len(), 3);
}

#[test]
fn doubtful_notes_are_reported_at_their_line() {
    assert_eq!(faults("41점 18텀\n가격 2 : Moat"), [(1, MissingValue)]);
    assert_eq!(faults("41점 18턴\n\n잡담\n가격 2 : Moat"), [(3, NotAGame), (4, NotAGame)]);
    assert_eq!(faults("41점 18턴\n가격 2 : Moat\n덱 구성\n- Gold 1\n\n가격 2 : Pawn"), [(6, Ambiguous)]);
    assert_eq!(faults("41점 18턴\n메모\n- 50점 20턴"), [(3, Ambiguous)]);
    assert_eq!(faults("40점 18턴 아쉽다"), [(1, Ambiguous)]);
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
            entries(String::from_iter(text)).unwrap_or_default().iter().filter(|entry| entry.1.is_ok()).count();
    }
    assert!(games_read > 100, "only {games_read} games survived, so the readers were hardly reached");
}

#[test]
fn a_player_called_max_is_no_summary() {
    let table = "Player,Score,Turns\nMax,41,18\nBo,45,22\nMin,43,20\nMax,45,19\nBest,45,18\nLow,41,18";
    assert_eq!(results(table), [(41, 18), (45, 22), (43, 20), (45, 19)]);
}

#[test]
fn two_columns_of_notes_are_both_kept() {
    assert_eq!(field("Score,Turns,Notes,Any other comments?\n41,18,quick,lucky", "notes"), "quick\nlucky");
}

#[test]
fn a_recommended_set_may_have_commas() {
    assert_eq!(
        field("score,turns,kingdom\n1,1,\"Pools, Tools, and Fools\"", "kingdom"),
        json!(["Pools, Tools, and Fools"])
    );
}

#[test]
fn prose_around_the_games_changes_none_of_them() {
    let game = "41점 18턴\n가격 2 : Moat / Chapel\n게임 종료 시 덱 구성\n- Gold 3 / Province 6\n";
    let expected = games(format!("Ver.SR091121b\n\n{game}\n{game}"));
    for prose in [
        "1. Witch, Moat, Chapel은 다음 주에 다시 써 보자.\n2. Gold 2장, Silver 3장이면 충분하다.",
        "1. Witch, Moat",
        "Chapel, Market, Mine\n이 셋은 빼야겠다.",
        "Witch, Moat, Chapel are too strong",
        "마녀, 해자, 예배당은 너무 세다",
        "\nWitch",
        "다른 게임 소식\nVer.B2\n - 광대 3점\n - 2턴째\n\nVer.v1.2\n\n버전: 3판 규칙\n그 밖의 소식",
        "규칙 정리\n가격 5 : Witch / Torturer\n속주 6점\n3턴\n시작 덱: Copper 7, Estate 3\n점수, 턴",
        "왕국 카드\n여덟 종을 고른다.",
        "종료 조건: 속주가 다 떨어지면 끝난다",
        "가격 5 이상인 카드는 둘까지만 쓴다",
        "40점 18턴 정도가 목표다\n\n41점 18턴이면 좋은 편\n\n41점 / 18턴 = 2.28",
        "\"닫지 않은 따옴표, 그리고 쉼표",
    ] {
        let notes = format!("Ver.SR091121b\n\n{game}\n{prose}\n\n{game}\n{prose}");
        assert_eq!(games(notes), expected, "{prose}");
    }
    let remarked = games(format!("{game}1. 금을 2장 더 샀어야 했다"));
    assert_eq!(
        (&remarked[0].deck, remarked[0].notes.as_deref()),
        (&expected[0].deck, Some("1. 금을 2장 더 샀어야 했다"))
    );
    assert_eq!(games("Ver.SR091122\n\n1점 1턴\n\nVer.mine2\n2점 2턴")[1].rules.as_deref(), Some("mine2"));
}

#[test]
fn the_caller_overrules_columns_rows_and_turns() {
    for (file, columns, skip, take, turns) in [
        ("Punkte;Züge\n41;18", "Punkte:score,züge:turns", "", "", ""),
        ("Meine Spiele\nPunkte;Züge\n41;18", "1:score,B:turns", "", "", ""),
        ("x,41,18", "2:score,3:turns", "", "", ""),
        ("score,turns,final\n30,18,41", "3:score", "", "", ""),
        ("score,turns,date\n41,18,soon", "date:ignore", "", "", ""),
        (r#"[{"vp_total": 41, "turns": 18}]"#, "vp_total:score", "", "", ""),
        ("score,turns\n1,1\nx,2\n41,18", "", "2-3", "", ""),
        ("run,score,turns\nBest,41,18", "", "", "2", ""),
        ("1점 1턴\n\n오늘은 41점 18턴으로 끝났다", "", "1", "3", ""),
        ("score,turns\n41,", "", "", "", "2:18"),
        ("date,score\n2026-03-02,41", "", "", "", "2:18"),
        ("41점\n가격 2 : Moat", "", "", "", "1:18"),
    ] {
        let [skip_rows, take_rows] = [skip, take].map(|rows| rows.to_owned().try_into().unwrap());
        let choices = Choices { sheet: None, columns: columns.to_owned().try_into().unwrap(), skip_rows, take_rows };
        let options = Options { choices, turns: turns.to_owned().try_into().unwrap(), ..Options::default() };
        let read: Vec<_> = games_with(file, options).iter().map(|game| (game.score, game.turns)).collect();
        assert_eq!(read, [(41, 18)], "{file}");
    }
}

#[test]
fn an_expansion_or_a_typo_is_no_other_game() {
    assert_eq!(
        results("Game,Score,Turns\nDominion,1,1\nIntrigue,2,2\nBase + Seaside,3,3\nDominoin,4,4\nAzul,5,5\n,6,6").len(),
        4
    );
}
