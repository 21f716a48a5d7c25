//! What the document says of the API as a whole.

use serde_json::{Value, json};

const INTRODUCTION: &str = "\
A referee and record keeper for Jester's Rebellion, Palace Bell and solo Dominion playtests.

- **Signing in.** `POST /v1/accounts`, then `POST /v1/tokens`. Send the access token, an API key or a seat token as \
`Authorization: Bearer`. What you may not see is a 404.
- **Errors** are RFC 9457 problem documents. Branch on `code`; `GET /v1/errors` lists them all.
- **Retries.** Send an `Idempotency-Key` with a `POST`, and it is safe to send again.
- **Edits.** Send the `ETag` that you read as `If-Match`, and you overwrite nobody's change.
- **Lists** have `items` and `next_cursor`.
- **Streams** are Server-Sent Events that resume from `Last-Event-ID`. A stream's schema and example are those of one \
event.
- **Compatibility.** Under `/v1`, Herald only adds. Ignore fields, event types and enum values that you do not know.

Every answer has an `X-Request-Id`, which finds it in the operator's log. The examples were recorded from a running \
Herald, with their secrets cut short.";

const TAGS: [(&str, &str); 22] = [
    ("Accounts", "Signing up, signing in, and taking your data away."),
    ("Keys", "Credentials for programs, with scopes."),
    ("Tournaments", "Creating, changing, staffing and exporting tournaments of either game."),
    ("Entrants", "Who takes part in a tournament: entry, check-in, seat tokens and leaving."),
    ("Rounds", "Seating a tournament's rounds, putting them right, and the round clock."),
    ("Standings", "Placings and penalties."),
    ("Players", "An organizer's players with their ratings, and a player's own record."),
    ("Seasons", "Points across tournaments, with the staff and defaults that they share."),
    ("Matches", "One table of Jester's Rebellion, played online or entered by a scorekeeper."),
    ("Rebellion", "The referee and the statistics of Jester's Rebellion."),
    ("Seatings", "Seating plans, with nothing stored."),
    ("Bell", "Palace Bell: live games, their verdicts, and the judge on its own."),
    ("Cards", "Dominion's card catalogue, and random kingdoms."),
    ("Playtests", "Logging, importing and exporting solo games of Dominion."),
    ("Formula", "Fitting score against turns, and publishing the result."),
    ("Studies", "Collections of playtests that several testers log into."),
    ("Solo", "The solo opponent, and its rule versions."),
    ("Bots", "Dominion played by bots: runs, kingdoms' pars, and balance reports."),
    ("Play", "Solo Dominion played in Herald: games, their replays, and challenges."),
    ("Events", "Following a tournament, a season or a study, as a stream or by polling."),
    ("Webhooks", "Having the events of tournaments, seasons and studies posted to you."),
    ("Service", "Health, metrics and descriptions of Herald itself."),
];

pub fn add(document: &mut Value) {
    document["info"]["description"] = INTRODUCTION.into();
    document["servers"] = json!([{"url": "/", "description": "The Herald that serves this document."}]);
    document["tags"] = TAGS.map(|(name, description)| json!({"name": name, "description": description})).into();
    document["components"]["securitySchemes"] = json!({"bearer": {
        "type": "http",
        "scheme": "bearer",
        "description": "An access token from `POST /v1/tokens`, an API key from `POST /v1/keys`, or a player's seat token.",
    }});
    for (_, operation) in super::operations(&mut document["paths"]) {
        if operation["security"].is_null() {
            operation["security"] = json!([]);
        }
    }
}
