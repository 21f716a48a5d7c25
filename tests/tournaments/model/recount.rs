//! The standings, added up from the tables as `docs/standings.md` describes them. It shares no code with Herald.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::table::{Person, Table};

/// Points are counted in parts so small that every share is a whole number of them.
pub const POINT: i32 = 600;
/// How many go on from a knockout table.
pub const SURVIVORS: usize = 2;

#[derive(Debug, Clone)]
pub struct Entrant {
    pub id: String,
    pub lot: u32,
    pub status: &'static str,
}

#[derive(Debug, Clone)]
pub struct Round {
    /// In the stage that follows the league.
    pub is_playoff: bool,
    /// Who qualified for it, and everyone's status at that moment.
    pub cut: Vec<Person>,
    pub statuses: Vec<&'static str>,
    pub tables: Vec<Table>,
    pub byes: Vec<Person>,
}

#[derive(Debug, Clone)]
pub struct Penalty {
    pub number: u64,
    pub person: Person,
    pub round: usize,
    pub points: i32,
}

/// A league, and perhaps a final table or a knockout after it.
#[derive(Debug, Default)]
pub struct Event {
    pub league_rounds: usize,
    pub table_size: usize,
    pub qualifiers: usize,
    pub points_by_place: Option<Vec<i32>>,
    pub bye_points: Option<i32>,
    pub tie_breaks: Vec<&'static str>,
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
    pub penalties: Vec<Penalty>,
}

#[derive(Debug, Clone, Default)]
struct Line {
    person: Person,
    earned: i32,
    penalties: i32,
    wins: u32,
    tables: u32,
    byes: u32,
    missed: u32,
    opponents: Vec<Person>,
    shares: Vec<f64>,
    opponents_points: f64,
    card_share: f64,
    last_round: usize,
    last_place: Option<usize>,
    last_points: Option<i32>,
    /// 0 goes on, 1 is still playing, 2 is out.
    fate: u8,
}

fn float(count: usize) -> f64 {
    u32::try_from(count).unwrap().into()
}

pub fn points(parts: i32) -> f64 {
    f64::from(parts) / f64::from(POINT)
}

impl Round {
    pub fn people(&self) -> BTreeSet<Person> {
        self.tables.iter().flat_map(|table| &table.people).chain(&self.byes).copied().collect()
    }

    pub fn is_final(&self) -> bool {
        self.is_playoff && self.tables.len() == 1 && self.byes.is_empty()
    }
}

impl Event {
    pub fn statuses(&self) -> Vec<&'static str> {
        self.entrants.iter().map(|entrant| entrant.status).collect()
    }

    pub fn active(&self) -> BTreeSet<Person> {
        (0..self.entrants.len()).filter(|&person| self.entrants[person].status == "active").collect()
    }

    pub fn is_playing(&self) -> bool {
        self.rounds.iter().flat_map(|round| &round.tables).any(Table::is_playing)
    }

    fn place_points(&self, place: usize, places: &[usize]) -> i32 {
        let level = places.iter().filter(|&&other| other == place).count();
        let worth = |place: usize| match &self.points_by_place {
            Some(list) => list.get(place - 1).copied().unwrap_or(0),
            None => POINT * i32::try_from(places.len() - place).unwrap() / i32::try_from(places.len() - 1).unwrap(),
        };
        (place..place + level).map(worth).sum::<i32>() / i32::try_from(level).unwrap()
    }

    /// The sums of one stage, over its rounds among the first `end`.
    fn add_up(&self, is_playoff: bool, end: usize) -> Vec<Line> {
        let rounds: Vec<_> = self.rounds[..end].iter().zip(1..).filter(|(it, _)| it.is_playoff == is_playoff).collect();
        let mut people: BTreeSet<_> =
            rounds.iter().flat_map(|(it, _)| it.people().into_iter().chain(it.cut.clone())).collect();
        if !is_playoff
            && self.rounds.len() <= self.league_rounds
            && end == self.rounds.len()
            && (end < self.league_rounds || self.is_playing())
        {
            people.extend(self.active());
        }
        let mut lines: BTreeMap<_, _> =
            people.iter().map(|&person| (person, Line { person, ..Line::default() })).collect();
        for line in lines.values_mut() {
            rounds.iter().for_each(|&(round, number)| self.add_round(line, round, number));
        }
        let earned: BTreeMap<_, _> = lines.iter().map(|(&person, line)| (person, line.earned)).collect();
        for line in lines.values_mut() {
            let unmet = f64::from(line.missed) * float(if is_playoff { 3 } else { self.table_size - 1 });
            let total: i32 = line.opponents.iter().map(|opponent| earned[opponent]).sum();
            line.opponents_points =
                f64::from(total) / ((float(line.opponents.len()) + unmet).max(1.0) * f64::from(POINT));
            let share = line.shares.iter().sum::<f64>() / (float(line.shares.len()) + f64::from(line.missed)).max(1.0);
            line.card_share = (share * 1e9).round() / 1e9;
        }
        lines.into_values().collect()
    }

    fn add_round(&self, line: &mut Line, round: &Round, number: usize) {
        let person = line.person;
        let fines = self.penalties.iter().filter(|penalty| (penalty.person, penalty.round) == (person, number));
        let fine: i32 = fines.map(|penalty| penalty.points).sum();
        let bye = self.bye_points.or(self.points_by_place.as_ref().map(|list| list[0])).unwrap_or(POINT);
        line.penalties += fine;
        if round.people().contains(&person) || round.cut.contains(&person) {
            (line.last_round, line.last_place, line.last_points) = (number, None, None);
        }
        let Some(table) = round.tables.iter().find(|table| table.people.contains(&person)) else {
            if round.byes.contains(&person) {
                (line.earned, line.byes) = (line.earned + bye, line.byes + 1);
            } else if !round.is_playoff {
                line.missed += 1;
            }
            return;
        };
        let finishes = table.finishes();
        let Some(&(_, (place, cards))) = finishes.iter().find(|(other, _)| *other == person) else {
            line.missed += u32::from(!table.is_playing() && !table.given_up);
            line.last_place = (!finishes.is_empty()).then_some(finishes.len() + 1);
            return;
        };
        let places: Vec<_> = finishes.iter().map(|(_, (place, _))| *place).collect();
        let earned = if places.len() == 1 { bye } else { self.place_points(place, &places) };
        (line.earned, line.last_place, line.last_points) = (line.earned + earned, Some(place), Some(earned - fine));
        if places.len() == 1 {
            line.byes += 1;
            return;
        }
        (line.tables, line.wins) = (line.tables + 1, line.wins + u32::from(place == 1));
        line.opponents.extend(finishes.iter().map(|(other, _)| *other).filter(|&other| other != person));
        let total: u32 = finishes.iter().map(|(_, (_, cards))| cards).sum();
        line.shares.extend((total > 0).then(|| f64::from(cards) / f64::from(total)));
    }

    /// One stage's order after the first `end` rounds, with who goes on.
    fn rank(&self, is_playoff: bool, end: usize, statuses: &[&str]) -> Vec<Line> {
        let mut lines = self.add_up(is_playoff, end);
        let seeds = self.rounds.iter().find(|round| round.is_playoff).map(|round| &round.cut[..]).unwrap_or_default();
        // Lower is better throughout.
        let key = |line: &Line| {
            let mut key = vec![f64::from(statuses[line.person] == "disqualified")];
            if is_playoff {
                let last_points = line.last_points.map_or(f64::MAX, |points| -f64::from(points));
                key.extend([
                    -float(line.last_round),
                    line.fate.into(),
                    last_points,
                    float(line.last_place.unwrap_or(0)),
                ]);
            }
            key.push((line.penalties - line.earned).into());
            key.extend(self.tie_breaks.iter().take_while(|name| **name != "lot").map(|name| match *name {
                "table_wins" => -f64::from(line.wins),
                "opponents_points" => -line.opponents_points,
                _ => -line.card_share,
            }));
            let seed = seeds.iter().position(|&person| is_playoff && person == line.person);
            key.extend([seed.map_or(f64::MAX, float), self.entrants[line.person].lot.into(), float(line.person)]);
            key
        };
        let sort = |lines: &mut [Line]| lines.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
        sort(&mut lines);
        if let Some(round) = self.rounds[..end].last().filter(|round| is_playoff && !round.is_final()) {
            let mut through = BTreeMap::<_, usize>::new();
            for line in &mut lines {
                let seat = |table: &Table| table.people.iter().position(|&person| person == line.person);
                line.fate = match round.tables.iter().find_map(|table| Some((table, seat(table)?))) {
                    _ if statuses[line.person] != "active" => 2,
                    None => 2 * u8::from(!round.byes.contains(&line.person)),
                    Some((table, seat)) if table.is_absent(seat) => 2,
                    Some((table, _)) if table.is_playing() => 1,
                    Some((table, _)) => {
                        let taken = through.entry(table.number).or_default();
                        *taken += 1;
                        2 * u8::from(*taken > SURVIVORS.min(table.people.len() - 1))
                    }
                };
            }
            sort(&mut lines);
        }
        lines
    }

    /// Who has earned a place in the playoff round that follows the first `end` rounds.
    pub fn cut(&self, end: usize) -> Vec<Person> {
        let is_playoff = self.rounds[end - 1].is_playoff;
        let lines = self.rank(is_playoff, end, &self.statuses()).into_iter().filter(|line| line.fate == 0);
        let people = lines.map(|line| line.person).filter(|&person| self.entrants[person].status == "active");
        people.take(self.qualifiers).collect()
    }

    /// What the API's standings must hold.
    pub fn standings(&self) -> Value {
        let (end, statuses) = (self.rounds.len(), self.statuses());
        let mut lines = self.rank(true, end, &statuses);
        let mut at_cut = self.rounds.get(self.league_rounds).map_or(statuses.clone(), |round| round.statuses.clone());
        at_cut.resize(statuses.len(), "active");
        let mut league = self.rank(false, end, &at_cut);
        league.retain(|line| lines.iter().all(|other| other.person != line.person));
        lines.extend(league);
        let is_out = |line: &Line| statuses[line.person] == "disqualified";
        lines.sort_by_key(is_out);

        let has_final = self.rounds.last().is_some_and(Round::is_final);
        let at_final = |line: &Line| {
            let place = line.last_place.filter(|_| has_final && line.last_round == end)?;
            Some((is_out(line), place, line.last_points))
        };
        let shown = lines.iter().enumerate().map(|(index, line)| {
            let level = lines.iter().position(|other| at_final(line).is_some() && at_final(other) == at_final(line));
            json!({
                "number": line.person + 1, "rank": level.unwrap_or(index) + 1, "status": statuses[line.person],
                "points": points(line.earned - line.penalties), "penalties": points(line.penalties),
                "table_wins": line.wins, "tables_played": line.tables, "byes": line.byes, "rounds_missed": line.missed,
                "opponents_points": line.opponents_points, "card_share": line.card_share, "last_place": line.last_place,
            })
        });
        shown.collect()
    }
}
