//! Use cases for tournaments.

mod access;
mod announcements;
mod archive;
mod audit;
mod autopilot;
mod board;
mod calendar;
mod clock;
mod compare;
mod copy;
mod enter;
mod entrants;
mod games;
mod labels;
mod lifecycle;
mod log;
mod overview;
mod participation;
mod penalties;
mod play;
mod players;
mod refusal;
mod reseating;
mod roles;
mod round_view;
mod rounds;
mod season;
mod season_table;
mod seat;
mod settings;
mod sheets;
mod sign_up;
mod standings;
mod summary;
mod tables;
mod tokens;

pub use access::{open, open_followed};
pub use announcements::{NewAnnouncement, announce, withdraw_announcement};
pub use archive::{TournamentArchive, export, import};
pub use audit::{AuditEntry, audit, audit_after};
pub use autopilot::autopilot_due;
pub use board::{Board, Focus};
pub use calendar::calendar;
pub use clock::{deadline_due, run_clock};
pub use enter::{
    EntrantImport, EntrantsAdded, ImportOptions, ListOptions, NewEntrants, ReadList, add_entrants, import_entrants,
    read_list,
};
pub use entrants::{
    EntrantChange, EntrantFilter, Seeding, change_entrant, entrant, entrants, remove_entrant, set_seeding,
};
pub use lifecycle::{Closing, close, close_ownerless, delete, reopen, suggest};
pub use overview::{EntrantView, TournamentFilter, TournamentView, get, get_json, list};
pub use participation::{Departure, Disqualification, Remark, admit_entrant, check_in, disqualify, drop_entrant};
pub use penalties::{NewPenalty, PenaltyFilter, give_penalty, penalties, revoke_penalty};
pub use play::play;
pub use reseating::{Reseating, ReseatingPreview, preview_reseating, reseat_round, reseating_of};
pub use roles::record_roles;
pub use round_view::{RoundPreview, RoundView, TableView};
pub use rounds::{
    NewRound, RoundFilter, RoundUndo, SeatedRound, preview_of, preview_round, round, rounds, seat_round, undo_round,
};
pub use season::{delete_season, delete_unseen_seasons, lock_with_tournaments, of_season};
pub use season_table::{Qualifiers, enter_qualifiers};
pub use seat::{Pass, Whereabouts, own_seat, seat_of};
pub use settings::{NewTournament, TournamentChange, change, create};
pub use sheets::{Sheet, SheetOptions, sheet};
pub use sign_up::{
    NewSignUp, SignUpCode, SignUpLink, SignUpSheet, SignedUp, close_sign_up, open_sign_up, sign_up, sign_up_link,
    sign_up_sheet,
};
pub use standings::{Standings, StandingsFilter, lines as standing_lines, standings, standings_page};
pub use summary::{TournamentSummary, lets_players_report, stored_summary};
pub use tables::{Attendance, Latecomer, Swap, abandon_table, mark_no_show, seat_latecomer, swap_seats};
pub use tokens::{EntrantToken, EntrantTokens, TokenRequest, issue_token, issue_tokens};
