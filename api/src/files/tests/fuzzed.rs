//! Replays the fuzzer's seeds. An input that it finds is kept among them.

use super::properties;

#[test]
fn the_properties_hold_for_every_seed() {
    let seeds: Vec<String> = serde_json::from_str(include_str!("../../../fuzz/seeds.json")).unwrap();
    for seed in seeds {
        println!("{seed:?}");
        properties::hold_for(seed.as_bytes());
    }
}
