//! An event as an iCalendar file (RFC 5545).

use super::access::open;
use crate::{services::prelude::*, texts::message};

/// In bytes. A longer line goes on in the next, after a space.
const LONGEST_LINE: usize = 75;
/// An event has no set end, and a calendar would show one without a length as a mere moment.
const DURATION: &str = "PT3H";

/// A file to save.
pub struct CalendarFile {
    pub tournament_name: String,
    pub text: String,
}

/// `origin` is this server's address, for the link to the event's page.
pub async fn calendar(app: &App, caller: &Caller, id: TournamentId, origin: &str) -> Result<CalendarFile> {
    let tournament = open(app, caller, Action::Read, id).await?;
    let settings = tournament.state.settings();
    let start =
        settings.starts_at.ok_or_else(|| Error::new(&codes::NOT_FOUND, message!("detail.tournament.no_start")))?;
    let stamp = |time: Time| time.format("%Y%m%dT%H%M%SZ").to_string();
    let properties = [
        ("BEGIN", Some("VCALENDAR".to_owned())),
        ("VERSION", Some("2.0".into())),
        ("PRODID", Some("-//Herald//Herald//EN".into())),
        ("BEGIN", Some("VEVENT".into())),
        ("UID", Some(id.to_string())),
        // With the same `UID`, a higher one replaces what a calendar has.
        ("SEQUENCE", Some(tournament.version.to_string())),
        ("DTSTAMP", Some(stamp(app.now()))),
        ("DTSTART", Some(stamp(start))),
        ("DURATION", Some(DURATION.into())),
        ("SUMMARY", Some(escaped(&settings.name))),
        ("LOCATION", settings.venue.as_deref().map(escaped)),
        ("DESCRIPTION", settings.description.as_deref().map(escaped)),
        ("URL", url::Url::parse(&format!("{origin}/events/{id}/about")).ok().map(String::from)),
        ("END", Some("VEVENT".into())),
        ("END", Some("VCALENDAR".into())),
    ];
    let lines = properties.into_iter().filter_map(|(name, value)| Some(folded(&format!("{name}:{}", value?))));
    Ok(CalendarFile { tournament_name: settings.name.to_string(), text: lines.collect() })
}

fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace(';', r"\;").replace(',', r"\,").replace('\n', r"\n")
}

fn folded(line: &str) -> String {
    let (mut folded, mut length) = (String::new(), 0);
    for letter in line.chars() {
        if length + letter.len_utf8() > LONGEST_LINE {
            folded.push_str("\r\n ");
            length = 1;
        }
        folded.push(letter);
        length += letter.len_utf8();
    }
    folded + "\r\n"
}
