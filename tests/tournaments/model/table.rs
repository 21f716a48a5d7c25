//! What was said of one table, and who finished where by the rulebook. It shares no code with Herald.

use std::collections::BTreeMap;

pub const SETS: usize = 3;

/// An entrant's place in entry order, from 0.
pub type Person = usize;

#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    Counts { cards: Vec<u32>, scores: Vec<i32> },
    Places { places: Vec<Option<usize>>, cards: Option<Vec<u32>> },
}

/// What stands entered, by seat.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sheet {
    pub sets: Vec<Vec<Option<u32>>>,
    pub ending: Option<Ending>,
    /// Each with the last set that is played for them.
    pub no_shows: BTreeMap<usize, Option<usize>>,
}

#[derive(Debug, Clone)]
pub struct Table {
    pub number: u64,
    pub path: String,
    pub people: Vec<Person>,
    pub sheet: Sheet,
    /// What each undo goes back to, with the resignations that come back.
    pub earlier: Vec<(Sheet, BTreeMap<Person, usize>)>,
    /// Who resigned, and in which set.
    pub resigned: BTreeMap<Person, usize>,
    pub last_set: usize,
    pub given_up: bool,
}

/// A place and a count.
pub type Finish = (usize, u32);

impl Table {
    pub fn new(number: u64, path: String, people: Vec<Person>) -> Self {
        let (sheet, earlier, resigned) = Default::default();
        Self { number, path, people, sheet, earlier, resigned, last_set: SETS, given_up: false }
    }

    pub fn seats(&self) -> std::ops::Range<usize> {
        0..self.people.len()
    }

    pub fn is_absent(&self, seat: usize) -> bool {
        match &self.sheet.ending {
            _ if self.given_up => false,
            Some(Ending::Places { places, .. }) => places[seat].is_none(),
            _ => self.sheet.no_shows.contains_key(&seat),
        }
    }

    fn leaves_after(&self, seat: usize) -> Option<usize> {
        let no_show = self.sheet.no_shows.get(&seat).copied().flatten();
        no_show.into_iter().chain(self.resigned.get(&self.people[seat]).copied()).min()
    }

    pub fn plays(&self, seat: usize, set: usize) -> bool {
        self.leaves_after(seat).is_none_or(|last| set <= last)
    }

    pub fn running_set(&self) -> usize {
        self.sheet.sets.len() + 1
    }

    /// The latest count of a seat.
    pub fn held(&self, seat: usize) -> u32 {
        self.sheet.sets.iter().rev().find_map(|set| set[seat]).unwrap_or(0)
    }

    /// Whether each set has counts for just those who played it.
    pub fn is_possible(&self) -> bool {
        let mut sets = self.sheet.sets.iter().zip(1..);
        sets.all(|(cards, set)| self.seats().all(|seat| cards[seat].is_some() == self.plays(seat, set)))
    }

    pub fn has_begun(&self) -> bool {
        !self.sheet.sets.is_empty() || self.sheet.ending.is_some()
    }

    pub fn has_run_out(&self) -> bool {
        let left = self.seats().filter(|&seat| self.plays(seat, self.running_set())).count();
        self.running_set() > self.last_set || left < 2
    }

    pub fn is_playing(&self) -> bool {
        let present = self.seats().filter(|&seat| !self.is_absent(seat)).count();
        !(self.given_up || self.sheet.ending.is_some() || self.has_run_out() || present < 2)
    }

    /// Makes an entry, which takes back the resignations in the sets that `takes_back` picks.
    pub fn enter(&mut self, takes_back: impl Fn(usize) -> bool, write: impl FnOnce(&mut Sheet)) {
        let before = self.sheet.clone();
        write(&mut self.sheet);
        let returned: BTreeMap<_, _> = self.resigned.extract_if(.., |_, set| takes_back(*set)).collect();
        if self.sheet != before || !returned.is_empty() {
            self.earlier.push((before, returned));
        }
    }

    pub fn end(&mut self, ending: Ending, is_correction: bool) {
        let takes_back = is_correction && self.sheet.ending.is_some() && matches!(ending, Ending::Counts { .. });
        let running = self.running_set();
        self.enter(
            |set| takes_back && set >= running,
            |sheet| {
                if let (Ending::Places { places, .. }, []) = (&ending, &sheet.sets[..]) {
                    sheet.no_shows.retain(|&seat, _| places[seat].is_none());
                }
                sheet.ending = Some(ending);
            },
        );
    }

    pub fn mark(&mut self, seat: usize, absent: bool) {
        if absent == self.is_absent(seat) {
            return;
        }
        let goes_on = self.is_playing() && self.people.len() - self.sheet.no_shows.len() > 2;
        let last_set = (goes_on || !self.has_begun()).then_some(self.sheet.sets.len());
        self.enter(
            |_| false,
            |sheet| _ = if absent { sheet.no_shows.insert(seat, last_set) } else { sheet.no_shows.remove(&seat) },
        );
    }

    pub fn undo(&mut self) {
        let (sheet, returned) = self.earlier.pop().unwrap();
        self.sheet = sheet;
        self.resigned.extend(returned.into_iter().filter(|(person, _)| self.people.contains(person)));
    }

    pub fn reseat(&mut self, people: Vec<Person>) {
        if self.is_playing() && !self.has_begun() {
            for sheet in self.earlier.iter_mut().map(|(sheet, _)| sheet).chain([&mut self.sheet]) {
                let new_seat = |seat: usize| people.iter().position(|&person| person == self.people[seat]);
                sheet.no_shows =
                    sheet.no_shows.iter().filter_map(|(&seat, &set)| Some((new_seat(seat)?, set))).collect();
            }
        }
        self.resigned.retain(|person, _| people.contains(person));
        self.people = people;
    }

    /// Of those who turned up, once there is a result.
    pub fn finishes(&self) -> Vec<(Person, Finish)> {
        let present: Vec<_> = self.seats().filter(|&seat| !self.is_absent(seat)).collect();
        let lasted = |seat: usize| match self.leaves_after(seat) {
            Some(set) if self.sheet.ending.is_some() => set.min(self.last_set),
            Some(set) if set < self.running_set() => set,
            _ => usize::MAX,
        };
        let merit = |seat: usize| match &self.sheet.ending {
            Some(Ending::Counts { cards, scores }) if self.plays(seat, self.running_set()) => {
                (lasted(seat), cards[seat], scores.get(seat).copied())
            }
            _ => (lasted(seat), self.held(seat), None),
        };
        let finish = |seat: usize| match &self.sheet.ending {
            Some(Ending::Places { places, cards }) => (places[seat].unwrap(), cards.as_ref().map_or(0, |it| it[seat])),
            _ => (1 + present.iter().filter(|&&other| merit(other) > merit(seat)).count(), merit(seat).1),
        };
        let has_result = !self.is_playing() && !self.given_up;
        present.iter().filter(|_| has_result).map(|&seat| (self.people[seat], finish(seat))).collect()
    }
}
