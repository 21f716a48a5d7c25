//! Nothing is lost when things break.

mod caller;
mod clock;
mod harness;
mod ledger;
mod outages;
mod postgres;
mod proxy;
mod site;
mod waits;
mod work;
