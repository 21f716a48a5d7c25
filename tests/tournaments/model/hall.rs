//! What organizers do about entrants and rounds. Herald draws the seats and the lots; the recount says who is due.

use std::collections::BTreeSet;

use rand::RngExt;
use serde_json::json;

use super::{
    day::{At, Day},
    pad::body_of,
    recount::{Entrant, POINT, Penalty, Round, points},
    table::{Ending, Person, Table},
};
use crate::{support::text, tournaments::*};

fn people(seats: &Value) -> Vec<Person> {
    list(seats).iter().map(|seat| text(&seat["name"])[1..].parse::<usize>().unwrap() - 1).collect()
}

fn new_table(table: &Value) -> Table {
    Table::new(table["number"].as_u64().unwrap(), match_path(table), people(&table["seats"]))
}

impl Day {
    fn id(&self, person: Person) -> String {
        self.event.entrants[person].id.clone()
    }

    fn last_round(&self) -> Option<usize> {
        self.event.rounds.len().checked_sub(1)
    }

    /// Where someone is playing in the latest round, and their seat there.
    fn playing_at(&mut self, person: Person) -> Option<(&mut Table, usize)> {
        let tables = self.event.rounds.last_mut()?.tables.iter_mut().filter(|table| table.is_playing());
        tables.filter_map(|table| table.people.iter().position(|&it| it == person).map(|seat| (table, seat))).next()
    }

    pub async fn note_entrants(&mut self, entrants: &Value) {
        let standings = self.cup.standings().await;
        for entrant in list(entrants) {
            let line = list(&standings).iter().find(|line| line["entrant_id"] == entrant["id"]).unwrap();
            let lot = line["lot"].as_u64().unwrap().try_into().unwrap();
            self.event.entrants.push(Entrant { id: text(&entrant["id"]).into(), lot, status: "active" });
        }
    }

    /// Both organizers press the button. False once no round can follow.
    pub async fn next_round(&mut self) -> bool {
        let (end, path) = (self.event.rounds.len(), self.cup.at("/rounds"));
        let is_playoff = end >= self.event.league_rounds;
        let cut = if is_playoff { self.event.cut(end) } else { Vec::new() };
        let due = if is_playoff { cut.iter().copied().collect() } else { self.event.active() };
        let body = json!({"number": end + 1});
        let (one, other) = tokio::join!(self.cup.owner.post(&path, body.clone()), self.helper.post(&path, body));
        if due.len() < 2 || self.event.rounds.last().is_some_and(Round::is_final) {
            assert_eq!((one.status, other.status), (409, 409), "{}", one.text());
            return false;
        }
        assert_eq!(one.status + other.status, 200 + 201, "{}", one.text());
        let seated = one.json();
        assert_eq!(seating(&seated), seating(&other.json()));
        self.note(format!("round {}: {}, byes {:?}", end + 1, seating(&seated), column(&seated["byes"], "name")));
        let (tables, byes) = (list(&seated["tables"]).iter().map(new_table).collect(), people(&seated["byes"]));
        let round = Round { is_playoff, cut, statuses: self.event.statuses(), tables, byes };
        assert_eq!(round.people(), due);
        self.event.rounds.push(round);
        true
    }

    pub async fn leave(&mut self) -> Option<()> {
        let person = self.pick(self.event.active())?;
        // Online, a stand-in's random moves would decide the table, which no recount can follow.
        let after_round = self.mode == "online" || self.rng.random_ratio(1, 4);
        let (action, status, body) = match !after_round && self.rng.random_ratio(1, 4) {
            true => ("disqualify", "disqualified", json!({"reason": "Marked cards"})),
            false => ("drop", "dropped", json!({"after_round": after_round})),
        };
        self.send("POST", &format!("/entrants/{}/{action}", self.id(person)), body, &[]).await;
        self.event.entrants[person].status = status;
        if let Some((table, seat)) = self.playing_at(person).filter(|_| !after_round) {
            let set = table.running_set();
            if table.plays(seat, set) {
                table.resigned.entry(person).or_insert(set);
            }
        }
        Some(())
    }

    pub async fn come_back(&mut self) -> Option<()> {
        let active = self.event.active();
        let person = self.pick((0..self.event.entrants.len()).filter(|person| !active.contains(person)))?;
        self.send("POST", &format!("/entrants/{}/admit", self.id(person)), json!({}), &[]).await;
        self.event.entrants[person].status = "active";
        if let Some((table, _)) = self.playing_at(person) {
            let mut back = table.clone();
            back.resigned.remove(&person);
            if back.is_possible() {
                *table = back;
            }
        }
        Some(())
    }

    pub async fn arrive(&mut self) -> Option<()> {
        let body = json!({"entrants": [format!("P{}", self.event.entrants.len() + 1)]});
        let added = self.send("POST", "/entrants", body, &["entry_closed"]).await?;
        self.note_entrants(&added["entrants"]).await;
        Some(())
    }

    /// Those who could play in a round.
    fn due(&self, round: &Round) -> BTreeSet<Person> {
        let qualified = |person: &Person| !round.is_playoff || round.cut.contains(person);
        self.event.active().into_iter().filter(qualified).collect()
    }

    pub async fn free_seat(&mut self) -> Option<()> {
        let (index, round) = (self.last_round()?, self.event.rounds.last()?.clone());
        let has_seat = |person: &Person| round.tables.iter().any(|table| table.people.contains(person));
        let person = self.pick(self.due(&round).into_iter().filter(|person| !has_seat(person)))?;
        let (path, body) = (format!("/rounds/{}/latecomers", index + 1), json!({"entrant_id": self.id(person)}));
        let seated = self.send("POST", &path, body, &["no_free_seat"]).await?;
        let tables = list(&seated["tables"]).iter().map(|table| people(&table["seats"]));
        let (number, now) = tables.enumerate().find(|(_, people)| people.contains(&person)).unwrap();
        let table = self.table((index, number));
        assert!(table.is_playing() && !table.has_begun());
        assert!(
            table.seats().all(|seat| now[seat] == table.people[seat] || (now[seat] == person && table.is_absent(seat)))
        );
        table.reseat(now);
        self.event.rounds[index].byes.retain(|&other| other != person);
        Some(())
    }

    /// It is refused where an online table has a result, or sets were played without one of the two.
    pub async fn swap(&mut self) -> Option<()> {
        let index = self.pick(0..self.event.rounds.len())?;
        let mut everyone = self.event.rounds[index].people();
        let one = self.pick(everyone.clone())?;
        everyone.remove(&one);
        let other = self.pick(everyone)?;
        let body = json!({"entrant_ids": [self.id(one), self.id(other)], "reason": "They mixed up their seats"});
        let has_left = |table: &Table| [one, other].iter().any(|person| table.resigned.contains_key(person));
        let excuses: &[_] = match self.event.rounds[index].tables.iter().any(has_left) {
            _ if self.mode == "online" => &["wrong_mode"],
            true => &["impossible_record"],
            false => &[],
        };
        self.send("POST", &format!("/rounds/{}/swaps", index + 1), body, excuses).await?;
        let swapped = |people: &[Person]| {
            people
                .iter()
                .map(|&it| {
                    if it == one {
                        other
                    } else if it == other {
                        one
                    } else {
                        it
                    }
                })
                .collect()
        };
        let round = &mut self.event.rounds[index];
        round.tables.iter_mut().for_each(|table| table.reseat(swapped(&table.people)));
        round.byes = swapped(&round.byes);
        Some(())
    }

    pub async fn reseat(&mut self) -> Option<()> {
        let index = self.last_round()?;
        let recut = self.event.rounds[index].is_playoff && self.rng.random();
        let path = format!("/rounds/{}/reseat", index + 1);
        let excuses = ["already_played", "too_few_entrants", "tables_still_playing"];
        let preview = self
            .send("POST", &format!("{path}/preview"), json!({"recut": recut, "seed": self.diary.len()}), &excuses)
            .await?;
        let body = json!({"recut": recut, "seed": preview["seed"], "plan": preview["plan"]});
        let seated = self.send("POST", &path, body, &[]).await?;
        assert_eq!(seating(&seated), seating(&preview));
        self.note_reseating(index, &seated, recut);
        Some(())
    }

    /// Either the result is in and its table stays, or the scorekeeper is told that the table is gone.
    pub async fn reseat_and_report(&mut self) -> Option<()> {
        let (at, ending) = self.counted_table()?;
        let (result, reseat) = (format!("{}/result", self.table(at).path), format!("/rounds/{}/reseat", at.0 + 1));
        let seed = json!({"seed": self.diary.len()});
        let (reported, seated) = tokio::join!(self.helper.put(&result, body_of(&ending)), self.cup.post(&reseat, seed));
        self.note(format!("at once {result} {ending:?}: {}, and {reseat}: {}", reported.status, seated.status));
        if reported.status == 200 {
            self.table(at).end(ending, false);
        } else {
            reported.problem(409, "match_void");
            seated.expect(200);
        }
        assert!([200, 409].contains(&seated.status), "{}", seated.text());
        (seated.status == 200).then(|| self.note_reseating(at.0, &seated.json(), false))
    }

    /// The player resigns only if the drop comes first, which the answer to the result says.
    pub async fn drop_and_report(&mut self) -> Option<()> {
        let (at, ending) = self.counted_table()?;
        let (table, active) = (self.table(at).clone(), self.event.active());
        let plays_on =
            |&seat: &usize| active.contains(&table.people[seat]) && table.plays(seat, table.running_set() + 1);
        let seat = self.pick(table.seats().filter(plays_on))?;
        let person = table.people[seat];
        let (result, drop) = (format!("{}/result", table.path), format!("/entrants/{}/drop", self.id(person)));
        let (reported, dropped) =
            tokio::join!(self.helper.put(&result, body_of(&ending)), self.cup.post(&drop, json!({})));
        let has_resigned = reported.expect(200)["seats"][seat]["resigned"] == true;
        self.note(format!("at once {result} {ending:?} and {drop}: resigned {has_resigned}"));
        dropped.expect(200);
        self.event.entrants[person].status = "dropped";
        self.table(at).resigned.extend(has_resigned.then_some((person, table.running_set())));
        self.table(at).end(ending, false);
        Some(())
    }

    /// A table that is playing in the latest round, and counts for it.
    fn counted_table(&mut self) -> Option<(At, Ending)> {
        let last = self.last_round()?;
        let at = self.pick(self.tables(Table::is_playing).into_iter().filter(|at| at.0 == last))?;
        Some((at, self.ending(at))).filter(|(_, ending)| matches!(ending, Ending::Counts { .. }))
    }

    fn note_reseating(&mut self, index: usize, seated: &Value, recut: bool) {
        self.note(format!("now {}, byes {:?}", seating(seated), column(&seated["byes"], "name")));
        let mut round = self.event.rounds[index].clone();
        if recut {
            (round.cut, round.statuses) = (self.event.cut(index), self.event.statuses());
        }
        let (mut kept, mut due) = (std::mem::take(&mut round.tables), self.due(&round));
        kept.retain(|table| table.has_begun() || !table.is_playing());
        due.extend(kept.iter().flat_map(|table| table.people.clone()));
        for table in list(&seated["tables"]) {
            let known = kept.extract_if(.., |kept| kept.path == match_path(table)).next();
            round.tables.push(known.unwrap_or_else(|| new_table(table)));
        }
        round.byes = people(&seated["byes"]);
        assert_eq!((kept.len(), round.people()), (0, due));
        self.event.rounds[index] = round;
    }

    pub async fn undo_round(&mut self) -> Option<()> {
        let number = self.last_round().filter(|_| self.rng.random())? + 1;
        let body = json!({"discard_results": true, "reason": "Seated too early"});
        self.send("POST", &format!("/rounds/{number}/undo"), body, &[]).await;
        self.event.rounds.pop();
        self.event.penalties.retain(|penalty| penalty.round != number);
        Some(())
    }

    pub async fn abandon(&mut self) -> Option<()> {
        let at = self.pick(self.tables(Table::is_playing))?;
        let path = format!("/rounds/{}/tables/{}/abandon", at.0 + 1, self.table(at).number);
        self.send("POST", &path, json!({}), &[]).await;
        self.table(at).given_up = true;
        Some(())
    }

    pub async fn penalize(&mut self) -> Option<()> {
        let index = self.pick(0..self.event.rounds.len())?;
        let (person, fine) = (self.pick(self.event.rounds[index].people())?, POINT / 4 * self.rng.random_range(1..=8));
        let body =
            json!({"entrant_id": self.id(person), "round": index + 1, "points": points(fine), "reason": "Slow play"});
        let number = self.send("POST", "/penalties", body, &[]).await?["number"].as_u64().unwrap();
        self.event.penalties.push(Penalty { number, person, round: index + 1, points: fine });
        Some(())
    }

    pub async fn pardon(&mut self) -> Option<()> {
        let index = self.pick(0..self.event.penalties.len())?;
        let penalty = self.event.penalties.remove(index);
        self.send("DELETE", &format!("/penalties/{}", penalty.number), Value::Null, &[]).await.map(drop)
    }

    pub async fn call_time(&mut self) -> Option<()> {
        let index = self.last_round().filter(|&last| self.tables(Table::is_playing).iter().any(|at| at.0 == last))?;
        if self.cup.get(&format!("/rounds/{}", index + 1)).await["clock"]["state"] == "called" {
            return None;
        }
        self.send("POST", &format!("/rounds/{}/clock", index + 1), json!({"action": "call_time"}), &[]).await;
        for table in self.event.rounds[index].tables.iter_mut().filter(|table| table.is_playing() && table.has_begun())
        {
            table.last_set = table.running_set();
        }
        Some(())
    }
}
