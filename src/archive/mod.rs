//! What people have played, as the data folder keeps it.
//!
//! Each game and each trial is a file of its own, and every total is worked out from those, so
//! two copies of the program have no file to fight over.

pub mod backup;
pub mod collection;
#[cfg(test)]
mod collection_tests;
pub mod export;
pub mod first_format;
pub mod form;
pub mod game_file;
pub mod history;
pub mod move_list;
pub mod rating;
pub mod reading;
mod recognition;
pub mod saved_game;
pub mod settings;
pub mod share;
pub mod standings;
#[cfg(test)]
mod tests;
pub mod trial;
pub mod validation;
