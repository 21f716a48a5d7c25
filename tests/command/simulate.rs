//! `herald simulate dominion`

use std::{fs, process::Output};

use serde_json::{Value, json};

use super::printed;
use crate::support::{herald, scratch_folder};

fn simulate(options: &[&str]) -> Output {
    herald().args(["simulate", "dominion", "--games", "600"]).args(options).output().unwrap()
}

fn text(options: &[&str]) -> String {
    let output = simulate(options);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn options_and_a_request_play_the_same_games_on_any_number_of_threads() {
    let kingdom = ["Smithy", "Duke", "Gardens", "Woodcutter", "Village", "Market", "Laboratory", "Witch"];
    let buy = json!([
        {"card": "Province"}, {"card": "Duchy", "provinces_left_at_most": 4}, {"card": "Gold"},
        {"card": "Smithy", "max_owned": 1}, {"card": "Silver"},
    ]);
    let folder = scratch_folder();
    let file = folder.path().join("run.json");
    fs::write(&file, json!({"rules": "SR091122", "kingdom": kingdom, "strategy": {"buy": buy}}).to_string()).unwrap();

    let list = "Province,Duchy@4,Gold,Smithy:1,Silver";
    let answer = text(&["--kingdom", &kingdom.join(","), "--buy", list, "--json", "--threads", "1"]);
    assert_eq!(answer, text(&["--request", file.to_str().unwrap(), "--json", "--threads", "3"]));
    let answer: Value = serde_json::from_str(&answer).unwrap();
    assert_eq!((&answer["games"], &answer["deck"]["Smithy"]), (&json!(600), &json!(1.0)));
}

#[test]
fn a_kingdom_is_drawn_around_the_buy_list_and_the_answer_is_in_words() {
    let answer = text(&["--buy", "Province,Gold,Wharf:1,Silver", "--alone", "--until-provinces", "1", "--log"]);
    assert!(printed(&answer, "Kingdom").contains("Wharf") && answer.contains("Turn 1 begins."), "{answer}");
    assert_eq!(printed(&answer, "Buy list"), "Province, Gold, Wharf (up to 1), Silver");
    assert_eq!(printed(&answer, "Endings"), "until 100.0%");
}

#[test]
fn a_mistake_is_named() {
    for (options, cause) in [
        (["--buy", "Smithee"], "did you mean Smithy"),
        (["--buy", "Smithy:two"], "a whole number must follow `:`"),
        (["--kingdom", "Goons"], "does not play Goons"),
        (["--rules", "mine"], "use one of SR091121, "),
        (["--request", "no-such-file"], "cannot read no-such-file"),
    ] {
        let output = simulate(&options);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
