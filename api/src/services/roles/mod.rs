//! Who has a part in a tournament, a season or a study: its staff, invitations to it, and handing it over.

mod handover;
mod invitations;
mod logs;
mod staff;

pub use handover::{Handover, NewOwner, belongings, hand_over, hand_over_all};
pub use invitations::{
    Invitation, InvitationCode, InvitedTo, NewStaffInvitation, NewStudyInvitation, accept, invitations, invite,
    join_study, look_up, revoke_invitation,
};
pub use staff::{NewStaffRole, remove_staff, set_staff, staff};

pub use crate::store::belongings::Belonging;
