//! Counts what each address does, and holds it to the limits.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    num::NonZero,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::limits::Limits;
use crate::online::protocol::{Code, Refusal};

const BURST_SECONDS: NonZero<u32> = NonZero::new(10).unwrap();
/// From all addresses together.
const PASSWORDS_A_MINUTE_A_NAME: NonZero<u32> = NonZero::new(5).unwrap();

/// Whom a limit counts against. One IPv6 customer has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source(IpAddr);

impl From<IpAddr> for Source {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(own) => Ipv6Addr::from_bits(own.to_bits() >> 64 << 64).into(),
            own => own,
        })
    }
}

/// How many of something each source holds. `None` stands for all of them together.
#[derive(Clone, Default)]
struct Holdings(Arc<Mutex<HashMap<Option<Source>, u32>>>);

/// One of them, until it is dropped.
pub struct Slot(Holdings, Option<Source>);

impl Holdings {
    fn take(&self, source: Option<Source>, most: u32) -> Option<Slot> {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let count = counts.entry(source).or_default();
        (*count < most).then(|| {
            *count += 1;
            Slot(self.clone(), source)
        })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        match counts.get_mut(&self.1) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = counts.remove(&self.1),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Act {
    Request,
    Guess,
    NewName,
    Upload,
}

pub struct Gate {
    pub limits: Limits,
    /// By [`Act`].
    rates: [DefaultKeyedRateLimiter<Source>; 4],
    passwords: DefaultKeyedRateLimiter<String>,
    connections: Holdings,
    rooms: Holdings,
    is_disk_low: AtomicBool,
    is_busy: AtomicBool,
}

fn with_burst(a_second: NonZero<u32>) -> Quota {
    Quota::per_second(a_second).allow_burst(a_second.saturating_mul(BURST_SECONDS))
}

fn too_many(what: &str) -> Refusal {
    Code::TooMany.because(format!("too many {what}; try again later"))
}

impl Gate {
    pub fn new(limits: Limits) -> Self {
        let quotas = [
            with_burst(limits.requests_per_second),
            Quota::per_minute(limits.guesses_per_minute),
            Quota::per_hour(limits.names_per_hour),
            Quota::per_hour(limits.uploads_per_hour),
        ];
        Self {
            limits,
            rates: quotas.map(RateLimiter::keyed),
            passwords: RateLimiter::keyed(Quota::per_minute(PASSWORDS_A_MINUTE_A_NAME)),
            connections: Holdings::default(),
            rooms: Holdings::default(),
            is_disk_low: AtomicBool::new(false),
            is_busy: AtomicBool::new(false),
        }
    }

    pub fn admit(&self, act: Act, source: Source) -> Result<(), Refusal> {
        let what = ["requests", "passwords and codes", "new names", "uploads"][act as usize];
        self.rates[act as usize]
            .check_key(&source)
            .map_err(|_| too_many(&format!("{what} from your address")))
    }

    pub fn admit_password(&self, name_key: String, source: Source) -> Result<(), Refusal> {
        self.admit(Act::Guess, source)?;
        self.passwords.check_key(&name_key).map_err(|_| too_many("passwords for that name"))
    }

    /// The allowance of one connection.
    pub fn messages(&self) -> DefaultDirectRateLimiter {
        RateLimiter::direct(with_burst(self.limits.messages_per_second))
    }

    pub fn any_connection(&self) -> Result<Slot, Refusal> {
        self.connections.take(None, self.limits.connections).ok_or_else(|| too_many("connections"))
    }

    pub fn connection(&self, source: Source) -> Result<Slot, Refusal> {
        let slot = self.connections.take(Some(source), self.limits.connections_per_address);
        slot.ok_or_else(|| too_many("connections from your address"))
    }

    pub fn room(&self, source: Source) -> Result<Slot, Refusal> {
        self.check_disk()?;
        let slot = self.rooms.take(Some(source), self.limits.rooms_per_address);
        slot.ok_or_else(|| too_many("rooms and games from your address"))
    }

    pub fn check_disk(&self) -> Result<(), Refusal> {
        match self.is_disk_low.load(Relaxed) {
            true => Err(Code::Storage
                .because("the server's disk is nearly full, so it takes on nothing new")),
            false => Ok(()),
        }
    }

    pub fn note_free_bytes(&self, free: u64) {
        self.is_disk_low.store(free < u64::from(self.limits.disk_reserve) << 20, Relaxed);
    }

    pub fn note_busy(&self, is_busy: bool) {
        self.is_busy.store(is_busy, Relaxed);
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy.load(Relaxed)
    }

    /// Forgets those who have their whole allowance again.
    pub fn forget_idle(&self) {
        self.rates.iter().for_each(DefaultKeyedRateLimiter::retain_recent);
        self.passwords.retain_recent();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_customer_is_one_source() {
        let source = |text: &str| Source::from(text.parse::<IpAddr>().unwrap());
        assert_eq!(source("2001:db8::1"), source("2001:db8::ffff:2"));
        assert_ne!(source("2001:db8::1"), source("2001:db8:0:1::1"));
        assert_eq!(source("::ffff:10.0.0.1"), source("10.0.0.1"));
        assert_ne!(source("::ffff:10.0.0.1"), source("::ffff:10.0.0.2"));
    }
}
