//! Turns the list of games into the types that stand for any one of them.

use crate::rules::Game;

/// Declares each game's module, and gives each of these enums a variant for it.
macro_rules! games {
    ($($folder:ident::$game:ident,)*) => { list::games! { ($) $($folder::$game,)* } };
    // `$d` is a dollar sign, which the inner macro needs.
    (($d:tt) $($folder:ident::$game:ident,)*) => {
        $(pub mod $folder;)*

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
        pub enum GameName { $($game),* }

        /// A game that is chosen at run time, with its rule set and its number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
        pub enum Rules { $($game($folder::$game)),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Position { $($game(<$folder::$game as $crate::rules::Game>::Position)),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Move { $($game(<$folder::$game as $crate::rules::Game>::Move)),* }

        impl GameName {
            pub const ALL: [Self; [$(Self::$game),*].len()] = [$(Self::$game),*];

            /// The game's rule sets, each with its usual number. The first is the default.
            pub fn rule_sets(self) -> Vec<Rules> {
                use $crate::rules::facts::Described;
                match self {
                    $(Self::$game => $folder::$game::rule_sets().into_iter().map(Rules::$game).collect()),*
                }
            }
        }

        $(impl From<$folder::$game> for Rules {
            fn from(game: $folder::$game) -> Self { Self::$game(game) }
        }

        impl TryFrom<Rules> for $folder::$game {
            type Error = GameName;

            fn try_from(rules: Rules) -> Result<Self, GameName> {
                if let Rules::$game(game) = rules { Ok(game) } else { Err(rules.game()) }
            }
        }

        impl $crate::games::list::Listed for $folder::$game {
            type AnyPosition = Position;
            type AnyMove = Move;

            fn any_position(&self, position: Self::Position) -> Position { Position::$game(position) }

            fn any_move(&self, chosen: Self::Move) -> Move { Move::$game(chosen) }

            fn own_position<'a>(&self, position: &'a Position) -> &'a Self::Position {
                if let Position::$game(own) = position { own } else { unreachable!("a position of another game") }
            }

            fn own_move(&self, chosen: Move) -> Self::Move {
                if let Move::$game(own) = chosen { own } else { unreachable!("a move of another game") }
            }
        })*

        impl Rules {
            pub fn game(self) -> GameName {
                match self { $(Self::$game(_) => GameName::$game),* }
            }
        }

        /// Runs generic code on whichever game the [`Rules`] are of.
        macro_rules! with_game {
            ($d rules:expr, $d name:ident => $d body:expr) => {
                match $d rules { $($crate::games::Rules::$game($d name) => $d body),* }
            };
        }
        pub(crate) use with_game;
    };
}
pub(super) use games;

/// Converts a listed game's positions and moves to and from those of any game. A session only ever
/// holds those of its own game, so the way back cannot fail.
pub trait Listed: Game {
    type AnyPosition;
    type AnyMove;

    fn any_position(&self, position: Self::Position) -> Self::AnyPosition;

    fn any_move(&self, chosen: Self::Move) -> Self::AnyMove;

    fn own_position<'a>(&self, position: &'a Self::AnyPosition) -> &'a Self::Position;

    fn own_move(&self, chosen: Self::AnyMove) -> Self::Move;
}
