//! What scorekeepers do, and get wrong.

use rand::RngExt;
use serde_json::json;

use super::{
    day::{At, Day},
    table::{Ending, Table},
};
use crate::{support::text, tournaments::*};

pub fn body_of(ending: &Ending) -> Value {
    match ending {
        Ending::Counts { cards, scores } => json!({"cards": cards, "scores": scores}),
        Ending::Places { places, cards } => json!({"places": places, "cards": cards}),
    }
}

impl Day {
    /// Counts lie close together, so that many are tied.
    pub fn ending(&mut self, at: At) -> Ending {
        let table = self.table(at).clone();
        let is_counted = self.mode == "counts" && !table.has_run_out() && self.rng.random_ratio(3, 4);
        let mut draw = |low, high| Vec::from_iter(table.seats().map(|_| self.rng.random_range(low..=high)));
        let (mut cards, merits, luck): (Vec<u32>, _, _) = (draw(10, 13), draw(0, 4), draw(0, 1)[0] == 0);
        if is_counted {
            let out = table.seats().filter(|&seat| !table.plays(seat, table.running_set()));
            out.for_each(|seat| cards[seat] = table.held(seat));
            return Ending::Counts {
                cards,
                scores: merits.iter().filter(|_| luck).map(|it| it.cast_signed()).collect(),
            };
        }
        let place = |&own: &u32| (own > 0).then(|| 1 + merits.iter().filter(|&&other| other > own).count());
        table.seats().filter(|&seat| merits[seat] == 0).for_each(|seat| cards[seat] = 0);
        let places: Vec<_> = merits.iter().map(place).collect();
        Ending::Places { cards: (luck && places.iter().any(Option::is_some)).then_some(cards), places }
    }

    async fn send_ending(&mut self, at: At, is_correction: bool) {
        let (ending, path) = (self.ending(at), format!("{}/result", self.table(at).path));
        let mut body = body_of(&ending);
        // Places for someone who is marked as a no-show overrule that mark.
        if is_correction || matches!(ending, Ending::Places { .. }) {
            body["reason"] = "The slip was misread".into();
        }
        self.send("PUT", &path, body, &[]).await;
        self.table(at).end(ending, is_correction);
    }

    pub async fn report(&mut self) -> Option<()> {
        let at = self.pick(self.tables(Table::is_playing))?;
        self.send_ending(at, false).await;
        Some(())
    }

    /// Nothing excuses refusing this.
    pub async fn correct_ending(&mut self, at: At) {
        self.send_ending(at, true).await;
    }

    fn counts(&mut self, at: At, set: usize) -> Vec<Option<u32>> {
        let (table, least) = (self.table(at).clone(), 20 - 2 * u32::try_from(set).unwrap());
        table.seats().map(|seat| table.plays(seat, set).then(|| self.rng.random_range(least..=least + 1))).collect()
    }

    pub async fn report_set(&mut self) -> Option<()> {
        let at = self.pick(self.tables(Table::is_playing)).filter(|_| self.mode == "counts")?;
        let set = self.table(at).running_set();
        let (cards, path) = (self.counts(at, set), format!("{}/sets/{set}/counts", self.table(at).path));
        self.send("PUT", &path, json!({"cards": cards}), &[]).await;
        self.table(at).enter(|_| false, |sheet| sheet.sets.push(cards));
        Some(())
    }

    pub async fn correct(&mut self) -> Option<()> {
        let at = self.pick(self.tables(|table| !table.given_up && table.has_begun()))?;
        if self.table(at).sheet.ending.is_some() {
            self.correct_ending(at).await;
            return Some(());
        }
        let set = self.table(at).sheet.sets.len();
        let (cards, path) = (self.counts(at, set), format!("{}/sets/{set}/counts", self.table(at).path));
        self.send("PUT", &path, json!({"cards": cards, "reason": "Counted again"}), &[]).await;
        self.table(at).enter(|left_in| left_in == set, |sheet| sheet.sets[set - 1] = cards);
        Some(())
    }

    /// From the pad or from the desk. Taking a mark back is refused if play went on without the player.
    pub async fn no_show(&mut self) -> Option<()> {
        let is_open = |table: &Table| !table.given_up && !matches!(table.sheet.ending, Some(Ending::Places { .. }));
        let only_playing = self.rng.random_ratio(2, 3);
        let at = self.pick(self.tables(|table| is_open(table) && (table.is_playing() || !only_playing)))?;
        let table = self.table(at).clone();
        let seat = self.pick(table.seats())?;
        let absent = !table.is_absent(seat);
        let excuses: &[_] = if absent || !table.has_begun() { &[] } else { &["impossible_record"] };
        if self.rng.random() {
            let seats = Vec::from_iter(table.seats().filter(|&other| table.is_absent(other) != (other == seat)));
            self.send(
                "PUT",
                &format!("{}/no-shows", table.path),
                json!({"seats": seats, "reason": "Roll call"}),
                excuses,
            )
            .await?;
        } else {
            let body = json!({"entrant_id": self.event.entrants[table.people[seat]].id, "absent": absent});
            self.send("POST", &format!("/rounds/{}/no-shows", at.0 + 1), body, excuses).await?;
        }
        self.table(at).mark(seat, absent);
        Some(())
    }

    pub async fn undo(&mut self) -> Option<()> {
        let at = self.pick(self.tables(|table| !table.given_up && !table.earlier.is_empty()))?;
        let path = format!("{}/undo", self.table(at).path);
        self.send("POST", &path, json!({"reason": "Wrong table"}), &["impossible_record"]).await?;
        self.table(at).undo();
        Some(())
    }

    /// A player's report counts for nothing until staff confirm it or take it back.
    pub async fn own_report(&mut self) -> Option<()> {
        let at = self.pick(self.tables(Table::is_playing)).filter(|_| self.mode == "counts")?;
        let (table, ending, active) = (self.table(at).clone(), self.ending(at), self.event.active());
        let person = self.pick(table.people.iter().filter(|person| active.contains(person)))?;
        matches!(ending, Ending::Counts { .. }).then_some(())?;
        let issued =
            self.send("POST", &format!("/entrants/{}/token", self.event.entrants[*person].id), json!({}), &[]).await?;
        let player = self.helper.bearing(text(&issued["seat_token"]));
        let reported = player.put(&format!("{}/result", table.path), body_of(&ending)).await.expect(200);
        self.note(format!("P{} reports {} {ending:?}", person + 1, table.path));
        self.compare().await;
        if self.rng.random() {
            self.send("POST", &format!("{}/confirmation", table.path), json!({"version": reported["version"]}), &[])
                .await;
            self.table(at).end(ending, false);
        } else {
            self.send("POST", &format!("{}/undo", table.path), json!({}), &[]).await;
        }
        Some(())
    }

    /// Two organizers who have seen the same version send different results. One of them is told.
    pub async fn two_reports(&mut self) -> Option<()> {
        let at = self.pick(self.tables(|table| !table.given_up))?;
        let (table, endings) = (self.table(at).clone(), [self.ending(at), self.ending(at)]);
        if endings[0] == endings[1] || endings.iter().any(|ending| table.sheet.ending.as_ref() == Some(ending)) {
            return None;
        }
        let seen = self.helper.get(&table.path).await;
        let send = async |staff: &Client, ending: &Ending| {
            let mut body = body_of(ending);
            body["reason"] = "My slip says so".into();
            staff.header("if-match", seen.header("etag")).put(&format!("{}/result", table.path), body).await.status
        };
        let statuses = tokio::join!(send(&self.cup.owner, &endings[0]), send(&self.helper, &endings[1]));
        self.note(format!("at once {} {endings:?}: {statuses:?}", table.path));
        assert!(matches!(statuses, (200, 412) | (412, 200)));
        self.table(at).end(endings[usize::from(statuses.1 == 200)].clone(), true);
        Some(())
    }
}
