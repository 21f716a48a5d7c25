//! What a tournament's log holds.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Announcement, AutopilotStep, Entrant, EntrantDetails, EntrantStatus, Finish, Penalty, RoundClock, Seating,
    Settings, TableReport, TableSeating,
};
use crate::text::Reason;

/// What a member of staff may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum StaffRole {
    /// Everything but changing the staff and deleting the tournament.
    Organizer,
    /// Reports and corrects results.
    Scorekeeper,
}

/// One change to a tournament. People are named by id only.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentEvent {
    #[non_exhaustive]
    TournamentCreated {
        settings: Settings,
        seed: u32,
    },
    #[non_exhaustive]
    SettingsChanged {
        settings: Settings,
    },
    /// An account joined the staff, got another role, or left it (`role` is null).
    #[non_exhaustive]
    StaffChanged {
        account_id: Uuid,
        role: Option<StaffRole>,
        /// The account is at the door, where it only checks in and enters people. `role` is then null.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        door: bool,
    },
    /// The tournament was handed to this account.
    #[non_exhaustive]
    OwnerChanged {
        account_id: Uuid,
    },
    /// A sign-up link was made, which ends any earlier one, or withdrawn.
    #[non_exhaustive]
    SignUpChanged {
        open: bool,
    },
    #[non_exhaustive]
    EntrantsAdded {
        entrants: Vec<Entrant>,
    },
    #[non_exhaustive]
    EntrantEdited {
        entrant_id: Uuid,
        details: EntrantDetails,
    },
    #[non_exhaustive]
    EntrantRenamed {
        entrant_id: Uuid,
    },
    /// The entrant's results now count for another of the organizer's players.
    #[non_exhaustive]
    EntrantRelinked {
        entrant_id: Uuid,
    },
    /// A drop, a return, a disqualification, or an admission from the waiting list.
    #[non_exhaustive]
    EntrantStatusChanged {
        entrant_id: Uuid,
        status: EntrantStatus,
        reason: Option<Reason>,
    },
    #[non_exhaustive]
    EntrantRemoved {
        entrant_id: Uuid,
    },
    /// The entrant got a new seat token, and any earlier one ended.
    #[non_exhaustive]
    SeatTokenIssued {
        entrant_id: Uuid,
    },
    /// These entrants are seeds 1, 2 and so on, and the others have none.
    #[non_exhaustive]
    SeedingSet {
        order: Vec<Uuid>,
    },
    #[non_exhaustive]
    RoundSeated {
        seating: Seating,
    },
    /// The last round has a new seating. Tables whose match is still in it keep their results.
    #[non_exhaustive]
    RoundReseated {
        seating: Seating,
        recut: bool,
        reason: Option<Reason>,
    },
    #[non_exhaustive]
    RoundUndone {
        round: u16,
        reason: Option<Reason>,
    },
    /// People changed places, or a latecomer joined a table. Results stay with the seats.
    #[non_exhaustive]
    SeatsChanged {
        round: u16,
        tables: Vec<TableSeating>,
        byes: Vec<Uuid>,
        reason: Option<Reason>,
    },
    /// A player's report waits to be confirmed, or no longer does (`report` is null). A result ends it too.
    #[non_exhaustive]
    TableReported {
        round: u16,
        table: TableSeating,
        report: Option<TableReport>,
    },
    /// A table's result came in. `finishes` is by seat, like the table's entrants.
    #[non_exhaustive]
    TableFinished {
        round: u16,
        table: TableSeating,
        finishes: Vec<Finish>,
        /// The seats of those who did not turn up.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        forfeited: Vec<u8>,
    },
    /// A table's result was replaced, or taken back (`finishes` is null).
    #[non_exhaustive]
    TableCorrected {
        round: u16,
        table: TableSeating,
        finishes: Option<Vec<Finish>>,
        /// The seats of those who did not turn up.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        forfeited: Vec<u8>,
        reason: Option<Reason>,
    },
    /// Staff gave a table up, or nobody turned up to it.
    #[non_exhaustive]
    TableAbandoned {
        round: u16,
        table: TableSeating,
        /// The seats of those who did not turn up.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        forfeited: Vec<u8>,
        reason: Option<Reason>,
    },
    #[non_exhaustive]
    ClockChanged {
        round: u16,
        clock: RoundClock,
        /// The milliseconds by which a paused clock's `seconds_left` was rounded up. Left out when there are none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", schema(nullable = false))]
        rounded_up_ms: Option<u16>,
    },
    #[non_exhaustive]
    PenaltyGiven {
        penalty: Penalty,
    },
    #[non_exhaustive]
    PenaltyRevoked {
        number: u32,
    },
    /// The last result of the last stage is in, or the tournament was closed before that.
    TournamentFinished,
    #[non_exhaustive]
    TournamentClosed {
        reason: Option<Reason>,
    },
    TournamentReopened,
    /// At a table that plays on, the players in the `forfeited` seats did not turn up, and the others did.
    #[non_exhaustive]
    NoShowsChanged {
        round: u16,
        table: TableSeating,
        forfeited: Vec<u8>,
        reason: Option<Reason>,
    },
    /// Staff told everyone something, or withdrew what they had (`announcement` is null).
    #[non_exhaustive]
    Announced {
        announcement: Option<Announcement>,
    },
    /// In an event that runs itself, a pause or a grace period has begun.
    #[non_exhaustive]
    StepPlanned {
        step: AutopilotStep,
    },
    /// In an event that runs itself, a round's grace period is over, and those who had not come have forfeited.
    #[non_exhaustive]
    RollCalled {
        round: u16,
    },
    /// The latest round has no table left that is playing.
    #[non_exhaustive]
    RoundEnded {
        round: u16,
    },
    /// These entrants have won: one, unless first place is shared. It comes again if a correction changes who has.
    #[non_exhaustive]
    TournamentDecided {
        winners: Vec<Uuid>,
    },
}

impl TournamentEvent {
    /// Every table that the event names, for giving the matches of a copy ids of their own.
    pub fn tables_mut(&mut self) -> &mut [TableSeating] {
        match self {
            Self::RoundSeated { seating } | Self::RoundReseated { seating, .. } => &mut seating.tables,
            Self::SeatsChanged { tables, .. } => tables,
            Self::TableReported { table, .. }
            | Self::TableFinished { table, .. }
            | Self::TableCorrected { table, .. }
            | Self::NoShowsChanged { table, .. }
            | Self::TableAbandoned { table, .. } => std::slice::from_mut(table),
            _ => &mut [],
        }
    }
}
