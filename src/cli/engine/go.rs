//! UGI's `go` command, and what it does to an agent's search.

use std::borrow::Cow;

use anyhow::{Result, anyhow};

use crate::{agents::Mind, rules::Seat, suggest::excerpt};

/// A clock is spent as if this many moves were always left.
const MOVES_TO_GO: u64 = 20;
/// A proof cannot be interrupted, so it gets few enough nodes for a slow machine.
const PROOF_NODES_A_MILLISECOND: u64 = 2_000;

#[derive(Default)]
pub struct Go<'a> {
    pub roll: Option<u8>,
    /// Its `searchmoves`. With none, every move may be played.
    pub offered: &'a [&'a str],
    pub is_infinite: bool,
    milliseconds: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
}

impl<'a> Go<'a> {
    pub fn read(words: &'a [&'a str], seat: Seat) -> Result<Self> {
        let number = |name: &str| -> Result<Option<u64>> {
            let Some(place) = words.iter().position(|word| *word == name) else { return Ok(None) };
            let word = words.get(place + 1).copied().unwrap_or_default();
            // A clock that has run out is sent as a negative time.
            let number: i64 = word
                .parse()
                .map_err(|_| anyhow!("`{name}` needs a number, not `{}`", excerpt(word)))?;
            Ok(Some(number.max(0) as u64))
        };
        let [left, increment] = ["time", "inc"].map(|what| number(&format!("p{}{what}", seat + 1)));
        let increment = increment?.unwrap_or(0);
        let of_clock =
            left?.map(|left| (left / MOVES_TO_GO).saturating_add(increment).min(left / 2));
        let rest = words
            .iter()
            .position(|word| *word == "searchmoves")
            .map_or(&[][..], |place| &words[place + 1..]);
        let is_keyword = |word: &&str| {
            word.starts_with(char::is_alphabetic)
                && word.len() > 3
                && *word != "pass"
                && !word.contains('-')
        };
        Ok(Self {
            roll: number("roll")?.map(|roll| roll.min(u8::MAX.into()) as u8),
            offered: rest.split(is_keyword).next().unwrap_or_default(),
            is_infinite: words.contains(&"infinite"),
            milliseconds: number("movetime")?
                .or(of_clock)
                .map(|allowed| (allowed - allowed / 5).max(1)),
            depth: number("depth")?.map(|depth| depth.clamp(1, 64)),
            nodes: number("nodes")?.map(|nodes| nodes.max(1)),
        })
    }

    /// A mind that searches keeps its own limits too, so that it is the same agent given time enough.
    pub fn limit<'m>(&self, mind: &'m Mind) -> Cow<'m, Mind> {
        let Mind::Search(search) = mind else { return Cow::Borrowed(mind) };
        let least = |own: Option<u64>, asked: Option<u64>| own.into_iter().chain(asked).min();
        let (mut search, provable) = (
            search.clone(),
            self.milliseconds.map(|time| time.saturating_mul(PROOF_NODES_A_MILLISECOND)),
        );
        let limits = &mut search.limits;
        limits.milliseconds =
            least(limits.milliseconds, self.milliseconds.map(|time| time.min(3_600_000)));
        (limits.depth, limits.nodes) =
            (least(limits.depth, self.depth), least(limits.nodes, self.nodes));
        limits.proof = limits.proof.and(least(limits.proof, provable));
        Cow::Owned(Mind::Search(search))
    }
}
