//! Use cases for tournaments.

mod archive;
mod audit;
mod board;
mod book;
mod check;
mod clock;
mod desk;
mod enter;
mod entrants;
mod lifecycle;
mod overview;
mod participation;
mod penalties;
mod players;
mod projection;
mod refusal;
mod round_view;
mod rounds;
mod seat;
mod served;
mod settings;
mod sheets;
mod sign_up;
mod staff;
mod standings;
mod tables;
mod tokens;

pub use archive::{TournamentArchive, export, import};
pub use audit::{AuditEntry, audit, audit_after};
pub use board::{Board, Focus, board, glance, match_rights};
pub use check::{check, repair};
pub use clock::{deadline_due, run_clock};
pub use desk::Desk;
pub use enter::{
    EntrantImport, EntrantsAdded, ImportOptions, ListOptions, NewEntrants, ReadList, add_entrants, import_entrants,
    read_list,
};
pub use entrants::{
    EntrantChange, EntrantFilter, EntrantView, Seeding, change_entrant, entrant, entrants, remove_entrant, set_seeding,
};
pub use lifecycle::{Closing, close, delete, reopen, suggest};
pub use overview::{TournamentFilter, TournamentSummary, TournamentView, get, list};
pub use participation::{Departure, Disqualification, Remark, admit, check_in, disqualify, drop_entrant};
pub use penalties::{NewPenalty, give_penalty, penalties, revoke_penalty};
pub use players::{PlayerEvent, PlayerView, player, player_history, ratings};
pub use round_view::{RoundPreview, RoundView};
pub use rounds::{NewRound, Reseating, RoundUndo, preview_round, reseat_round, round, rounds, seat_round, undo_round};
pub use seat::{Whereabouts, own_seat, seat_of};
pub use served::{Served, standings};
pub use settings::{NewTournament, TournamentChange, change, create};
pub use sheets::{Sheet, SheetOptions, sheet};
pub use sign_up::{
    NewSignUp, SignUpCode, SignUpLink, SignUpSheet, SignedUp, close_sign_up, open_sign_up, sign_up, sign_up_link,
    sign_up_sheet,
};
pub use staff::{NewStaffRole, remove_staff, set_staff, staff};
pub use standings::{Standings, StandingsFilter, standings_page};
pub use tables::{Swap, abandon_table, entrant_names, players_may_report, swap_seats, table_changed};
pub use tokens::{EntrantToken, EntrantTokens, TokenRequest, issue_token, issue_tokens};
