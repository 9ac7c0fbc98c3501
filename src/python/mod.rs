//! `urlab._core`, the native part of the Python package. `python/urlab` gives it its public face, and
//! turns what users pass into the exact types that are taken here.

mod batch;
mod calling;
mod genomes;
mod series;
mod single;
mod vector;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        calling::{call, main},
        genomes::{describe_genome, evaluate, genes_of, save_agent},
        series::{grade_policy, match_policies},
        single::SingleGame,
        vector::Games,
    };
}
