//! Fresh seeds, from the operating system.

use rand::{TryRng, rngs::SysRng};

use crate::rules::{chance::Seed, dice_seed::DiceSeed};

/// A seed for work that was given none. It is small enough to stay exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    let clock = || jiff::Timestamp::now().as_nanosecond() as u32;
    u64::from(SysRng.try_next_u32().unwrap_or_else(|_| clock()))
}

/// For a game that was given no seed. There are too many to find one from its hash.
pub fn fresh_dice_seed() -> DiceSeed {
    let mut state = [0; 16];
    SysRng
        .try_fill_bytes(&mut state)
        .map_or_else(|_| Seed(fresh_seed()).into(), |()| DiceSeed(state))
}
