//! Draws runs of evolution, one or many together.

pub mod comparison;
mod data;
mod figures;
mod group;
pub mod html;
mod page;
pub mod statistics;
mod svg;

pub use self::{
    group::{Group, sort},
    page::{NothingToDraw, Report},
};
