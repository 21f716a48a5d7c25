//! The score and the turns as a sentence gives them: `18 turns`, `Turns: 18` or `점수 41 턴 18`.

use super::field::Field;
use crate::files::{dates::tokens, words::WORDS};

/// In bytes. What stands later in a comment is not searched.
const LONGEST: usize = 2_000;

/// None where the text has no such number, or several that differ.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Mentions {
    pub score: Option<i64>,
    pub turns: Option<i64>,
    /// Whether it has no words but their labels.
    pub are_all: bool,
}

fn field(word: &str) -> Option<Field> {
    // Korean joins its particles to a word.
    let stem = word.trim_end_matches(['에', '은', '는', '을', '만', '째', '으', '로']);
    [(Field::Score, &WORDS.notes.points), (Field::Turns, &WORDS.notes.turns)]
        .into_iter()
        .find_map(|(field, words)| words.has(stem).then_some(field))
}

pub(super) fn mentions(text: &str) -> Mentions {
    let text = text[..text.floor_char_boundary(LONGEST)].to_lowercase().replace('\n', " ; ");
    let tokens = tokens(&text);
    let number = |at: Option<usize>| tokens.get(at?)?.parse::<i64>().ok();
    let is =
        |at: Option<usize>, marks: &[&str]| at.and_then(|at| tokens.get(at)).is_some_and(|token| marks.contains(token));
    // Each with whether it only names a turn, as in `a Province on turn 9`.
    let (mut found, mut taken) = (Vec::new(), None);
    for (at, field) in tokens.iter().enumerate().filter_map(|(at, word)| Some((at, field(word)?))) {
        let has_colon = is(Some(at + 1), &[":", "="]);
        let before = at
            .checked_sub(1 + usize::from(is(at.checked_sub(1), &["-"])))
            .filter(|&at| Some(at) != taken && !has_colon);
        let after = Some(at + 1 + usize::from(has_colon));
        if let Some(value) = number(before) {
            found.push((field, value, false));
        } else if let Some(value) = number(after) {
            found.push((field, value, tokens[at] == "turn" && !has_colon));
            taken = after;
        }
    }
    let only = |wanted: Field| {
        let own = || found.iter().filter(move |(field, ..)| *field == wanted);
        let is_weak = own().all(|&(.., is_weak)| is_weak);
        let mut values = own().filter(|own| own.2 == is_weak).map(|own| own.1);
        values.next().filter(|&first| values.all(|value| value == first))
    };
    let are_all = tokens.iter().all(|token| !token.starts_with(char::is_alphabetic) || field(token).is_some());
    Mentions { score: only(Field::Score), turns: only(Field::Turns), are_all }
}

#[cfg(test)]
mod tests {
    use super::mentions;

    #[test]
    fn a_number_belongs_to_the_label_before_it_or_the_unit_after_it() {
        for text in [
            "Score 41 Turns 18",
            "41 VP 18 turns",
            "점수 41 턴 18",
            "18턴 만에 41점으로 끝",
            "Game 3 turns: 18\npoints = 41",
            "An 18-turn game for 41 points, with a Province on turn 9",
            "41 pts. Ended on turn 18",
        ] {
            assert_eq!((mentions(text).score, mentions(text).turns), (Some(41), Some(18)), "{text}");
        }
        assert_eq!(mentions("Aimed for 15 turns, took 18 turns").turns, None);
    }
}
