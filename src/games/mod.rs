//! The games, a folder each.

pub mod catalogue;
pub mod erased;
pub mod list;
#[cfg(test)]
mod solver_tests;
#[cfg(test)]
mod tests;

list::games! {
    ur::Ur,
    connect4::ConnectFour,
    ludo::Ludo,
    checkers::Checkers,
    othello::Othello,
    amazons::Amazons,
}
