//! The one way in which every log is changed, cached, followed and checked. A kind of log is an [`Aggregate`].

mod access;
mod aggregate;
mod cache;
mod change;
pub mod check;
mod follow;
mod hub;
mod load;
mod lru;
mod memo;
mod once;
mod relay;
mod tally;
mod transact;

pub use self::{
    access::{access, lock, lock_table},
    aggregate::{Aggregate, Change, Log},
    change::{Command, create, save, save_all, save_with_root, saved},
    follow::{Follower, Message, News, Presenter, Subscription},
    hub::{EventBatch, Filter},
    load::{Locked, Reading, load, lock_all, replay_all},
    lru::Weighed,
    once::{Done, Once},
    transact::Streams,
};
