// Twenty-one: take one, two or three stones from a heap, and whoever takes the last one wins.
// Evolution finds the old trick of always leaving a multiple of four.

use ur::own_game::{BoardGame, Error, Outcome, evolve};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Heap {
    stones: u8,
    player: usize,
}

impl BoardGame for Heap {
    type Move = u8;

    const FEATURES: &'static [&'static str] =
        &["leaves 4n", "leaves 4n + 1", "leaves 4n + 2", "leaves 4n + 3"];

    fn start() -> Self {
        Self { stones: 21, player: 0 }
    }

    fn to_move(&self) -> usize {
        self.player
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then_some(Outcome::Won(1 - self.player))
    }

    fn moves(&self, _roll: u8) -> Vec<u8> {
        (1..=self.stones.min(3)).collect()
    }

    fn play(&self, taken: u8) -> Self {
        Self { stones: self.stones - taken, player: 1 - self.player }
    }

    fn feature(&self, taken: u8, feature: usize) -> f32 {
        f32::from(usize::from(self.stones - taken) % 4 == feature)
    }
}

fn main() -> Result<(), Error> {
    let champion = evolve::<Heap>("round-robin", 20, 1)?;
    for (feature, gene) in champion.genes(0) {
        println!("{feature:14} {gene:+.2}");
    }
    let strength = champion.against_random(10_000, 2);
    let [low, high] = strength.interval.map(|end| 100.0 * end);
    println!("It wins {:.1}% against random ({low:.1}% to {high:.1}%).", 100.0 * strength.win_rate);

    assert_eq!(champion.choose(&Heap::start(), 1), Some(1));
    Ok(())
}
