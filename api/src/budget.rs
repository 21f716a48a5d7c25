//! Something scarce, such as turns or bytes, of which no one caller gets all.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, Weak},
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{
    error::{Error, Result},
    ids::AccountId,
    sync::lock,
    texts::message,
};

/// Whose share something counts against. Anyone can get a seat token, so its bearer is a guest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Who {
    /// With all its sign-ins and keys.
    Account(AccountId),
    Guest(Option<IpAddr>),
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// For an account, or for the guests at one address.
    pub each: usize,
    pub guests: usize,
    pub all: usize,
}

pub struct Budget {
    pub limits: Limits,
    callers: Mutex<HashMap<Who, Weak<Semaphore>>>,
    guests: Arc<Semaphore>,
    all: Arc<Semaphore>,
}

/// What one request has taken. Dropping it gives that back.
#[derive(Default)]
pub struct Share(Vec<OwnedSemaphorePermit>);

impl Budget {
    pub fn new(limits: Limits) -> Self {
        let [guests, all] = [limits.guests, limits.all].map(|most| Arc::new(Semaphore::new(most)));
        Self { limits, callers: Mutex::default(), guests, all }
    }

    /// Takes `amount` if it is free, and otherwise answers 429.
    pub fn try_take(&self, who: Who, amount: usize) -> Result<Share> {
        let amount = amount.try_into().unwrap_or(u32::MAX);
        let take = |(level, semaphore): (usize, Arc<Semaphore>)| {
            let detail = || if level == 0 { message!("detail.busy.you") } else { message!("detail.busy.everyone") };
            semaphore.try_acquire_many_owned(amount).map_err(|_| Error::too_many(detail()))
        };
        self.levels(who).enumerate().map(take).collect::<Result<_>>().map(Share)
    }

    /// Makes `share` as large as `amount`.
    pub fn grow(&self, who: Who, share: &mut Share, amount: usize) -> Result<()> {
        match share.0.first().map(OwnedSemaphorePermit::num_permits) {
            _ if amount == 0 => {}
            None => *share = self.try_take(who, amount)?,
            Some(taken) => {
                let more = self.try_take(who, amount.saturating_sub(taken))?;
                share.0.iter_mut().zip(more.0).for_each(|(permit, more)| permit.merge(more));
            }
        }
        Ok(())
    }

    /// Waits for one. A caller queues for their own share first, so callers take turns however much each has sent.
    pub async fn take(&self, who: Who) -> Result<Share> {
        let mut share = Share::default();
        for semaphore in self.levels(who) {
            share.0.push(semaphore.acquire_owned().await.map_err(Error::internal)?);
        }
        Ok(share)
    }

    /// From the narrowest to the widest.
    fn levels(&self, who: Who) -> impl Iterator<Item = Arc<Semaphore>> + use<> {
        let mut callers = lock(&self.callers);
        let own = callers.get(&who).and_then(Weak::upgrade).unwrap_or_else(|| {
            let own = Arc::new(Semaphore::new(self.limits.each));
            callers.retain(|_, own| own.strong_count() > 0);
            callers.insert(who, Arc::downgrade(&own));
            own
        });
        let guests = matches!(who, Who::Guest(_)).then(|| Arc::clone(&self.guests));
        [Some(own), guests, Some(Arc::clone(&self.all))].into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::{Budget, Limits, Share, Who};

    fn guest(number: u8) -> Who {
        Who::Guest(Some([127, 0, 0, number].into()))
    }

    fn account(number: u128) -> Who {
        Who::Account(uuid::Uuid::from_u128(number).into())
    }

    #[test]
    fn a_caller_the_guests_and_everyone_each_have_a_limit() {
        let (budget, mut share) = (Budget::new(Limits { each: 4, guests: 6, all: 10 }), Share::default());
        let has_room = |who, amount| budget.try_take(who, amount).is_ok();
        assert_eq!([0, 3, 4, 5].map(|to| budget.grow(guest(1), &mut share, to).is_ok()), [true, true, true, false]);
        assert!(!has_room(guest(1), 1) && !has_room(guest(2), 3));
        let others = [budget.try_take(guest(2), 2).unwrap(), budget.try_take(account(1), 4).unwrap()];
        assert!(!has_room(account(2), 1));
        drop((share, others));
        assert!(has_room(guest(1), 4));
    }

    #[test]
    fn a_newcomer_goes_before_the_backlog_of_another() {
        let budget = Budget::new(Limits { each: 1, guests: 1, all: 1 });
        let running = budget.take(account(1)).now_or_never().unwrap();
        let [mut backlog, mut newcomer] = [1, 2].map(|number| Box::pin(budget.take(account(number))));
        assert!((&mut backlog).now_or_never().is_none() && (&mut newcomer).now_or_never().is_none());
        drop(running);
        assert!((&mut backlog).now_or_never().is_none() && newcomer.now_or_never().is_some());
    }
}
