use super::*;

/// Each side rolls, and adds the roll to its own count or to the other's. The first to 12 wins.
/// With `TRAP`, a player whose count is 5 has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Race<const TRAP: bool>([u8; 2], usize);

impl<const TRAP: bool> BoardGame for Race<TRAP> {
    type Move = (usize, u8);

    const FEATURES: &'static [&'static str] = &["own", "other"];
    const DIE: u8 = 3;

    fn start() -> Self {
        Self([0; 2], 0)
    }

    fn to_move(&self) -> usize {
        self.1
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.iter().position(|&count| count >= 12).map(Outcome::Won)
    }

    fn moves(&self, roll: u8) -> Vec<(usize, u8)> {
        assert!((1..=3).contains(&roll) && self.outcome().is_none());
        (0..2).filter(|_| !TRAP || self.0[self.1] != 5).map(|player| (player, roll)).collect()
    }

    fn play(&self, (player, roll): (usize, u8)) -> Self {
        let mut counts = self.0;
        counts[player] += roll;
        Self(counts, 1 - self.1)
    }

    fn feature(&self, (player, _): (usize, u8), feature: usize) -> f32 {
        f32::from((player ^ self.1) == feature)
    }
}

#[test]
fn every_method_learns_a_game_of_dice_and_repeats() {
    for method in Method::presets().iter().filter(|method| &*method.name != "paired") {
        let [champion, again] =
            [(); 2].map(|()| evolve::<Race<false>>(&method.name, 3, 1).unwrap());
        assert_eq!(champion.genes(1), again.genes(1));
        assert_eq!(champion.choose(&Race([0; 2], 1), 2), Some((1, 2)), "{}", method.name);
        assert_eq!(champion.choose(&Race([12, 0], 1), 2), None);
        assert!(champion.against_random(400, 9).interval[0] > 0.85, "{}", method.name);
    }
}

#[test]
fn a_player_with_no_move_loses() {
    let (game, stuck) = (Adapter::<Race<true>>::new(), Race([0, 5], 1));
    let after = game.play(&Ok(stuck), game.moves(&Ok(stuck), 1).next().unwrap());
    assert_eq!(game.outcome(&after), Some(crate::rules::Outcome::Won(0)));
    let text = Method::preset("cma-small").unwrap().to_text();
    assert_eq!(evolve::<Race<true>>(&text, 2, 1).unwrap().choose(&stuck, 1), None);
}

#[test]
fn an_error_names_its_cause() {
    for (method, generations, cause) in
        [("cmaa", 1, "did you mean `cma`"), ("cma", 0, "generations"), ("(format: 9)", 1, "format")]
    {
        let error = evolve::<Race<false>>(method, generations, 1).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
