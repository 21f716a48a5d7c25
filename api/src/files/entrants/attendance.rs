//! Who comes, who waits and who does not, as headings, remarks and a form's answers say it.

use crate::files::{
    Remark,
    words::{Heading, Phrase, WORDS},
};

/// A longer cell is a comment, whatever words it has.
const LONGEST_ANSWER: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Attendance {
    Coming,
    Waiting,
    Absent,
}

impl Attendance {
    /// Why someone is not entered.
    pub fn reason(self) -> Option<Remark> {
        match self {
            Self::Coming => None,
            Self::Waiting => Some(Remark::new("waiting", "it is on the waiting list, or undecided")),
            Self::Absent => Some(Remark::new("absent", "it is of someone who cancelled, or does not come")),
        }
    }

    /// Of a text that says nothing else, such as `[대기자 명단]` or `Not going (2)`.
    pub fn named(text: &str) -> Option<Self> {
        let (words, phrases) = (&WORDS.attendance, [Phrase::outside_brackets(text), Phrase::new(text)]);
        let keys = phrases.map(|phrase| [phrase.core(&words.heading_fillers), phrase.key]);
        let lists = [(Self::Absent, &words.absent), (Self::Waiting, &words.waiting), (Self::Coming, &words.coming)];
        lists
            .into_iter()
            .find(|(_, words)| keys.as_flattened().iter().any(|key| words.has(key)))
            .map(|(named, _)| named)
    }

    /// Of a cell in a column that is not about coming, if it says that somebody does not.
    pub fn noted(text: &str, header: &Phrase) -> Option<Self> {
        let words = &WORDS.attendance;
        let said = Some(text)
            .filter(|text| (2..30).contains(&text.len()) && !text.starts_with(char::is_numeric))
            .and_then(Self::named)?;
        let is_other = WORDS.list["status"].unless.occur_in(header) || words.names_too.has(&Phrase::new(text).key);
        Some(said).filter(|&said| {
            !is_other && (said == Self::Absent || said == Self::Waiting && !words.payments.occur_in(header))
        })
    }

    /// Of a remark beside a name, such as `(개인 사정으로 불참)`.
    pub fn remarked(text: &str) -> Option<Self> {
        let (words, phrase) = (&WORDS.attendance, Phrase::new(text));
        let is_absent =
            phrase.key == "out" || words.absent.occur_in(&phrase) && !WORDS.list["status"].unless.occur_in(&phrase);
        Self::named(text).or(is_absent.then_some(Self::Absent))
    }

    /// Of a section's heading. The header of a column of names heads those who come.
    pub fn headed(text: &str) -> Option<Self> {
        let is_header = || {
            let (heading, fillers) = (Heading::new(text), &WORDS.attendance.heading_fillers);
            // `참가자 1` is somebody, and `참가자 12명` is not.
            let is_numbered = heading.plain.key.ends_with(char::is_numeric);
            let headings = [Heading::new(&heading.plain.core(fillers)), heading];
            let heads = |kind: &str| headings.iter().any(|heading| heading.rank(&WORDS.list[kind]).is_some());
            let is_nickname = || headings[1].rank(&WORDS.list["nickname"]).is_some_and(|rank| !rank.is_hint());
            !is_numbered && (["name", "person", "name_question"].into_iter().any(heads) || is_nickname())
        };
        let is_group = || {
            let phrase = Phrase::outside_brackets(text);
            let (marks, words): (Vec<_>, Vec<_>) = phrase
                .words()
                .partition(|word| word.is_ascii() && (word.len() == 1 || word.starts_with(char::is_numeric)));
            marks.len() == 1 && WORDS.entrants.groups.has(&words.concat())
        };
        Self::named(text).or_else(|| (is_header() || is_group()).then_some(Self::Coming))
    }

    /// Of a yes or a no, with any words after it.
    pub fn of_yes_or_no(phrase: &Phrase) -> Option<Self> {
        let (words, first) = (&WORDS.attendance, phrase.words().next().filter(|_| phrase.key != "na")?);
        words.no.has(first).then_some(Self::Absent).or(words.yes.has(first).then_some(Self::Coming))
    }

    /// Of a cell in a column of statuses.
    pub fn answered(text: &str, header: &str) -> Option<Self> {
        let (words, answer) = (&WORDS.attendance, Phrase::new(text));
        if answer.words().count() > LONGEST_ANSWER || words.unless.occur_in(&answer) {
            return None;
        }
        // In English an x is a tick.
        let is_crossed = text.contains('❌') || !header.is_ascii() && (answer.key == "x" || text == "×");
        let is_question = !words.states.occur_in(&Phrase::new(header));
        let plain = Self::of_yes_or_no(&answer).or(is_crossed.then_some(Self::Absent)).filter(|_| is_question);
        let lists = [
            (Self::Absent, &words.absent),
            (Self::Absent, &words.absent_answers),
            (Self::Waiting, &words.waiting),
            (Self::Coming, &words.coming),
        ];
        plain.or_else(|| lists.into_iter().find(|(_, words)| words.occur_in(&answer)).map(|(said, _)| said))
    }
}
