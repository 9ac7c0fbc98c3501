//! Writes a data set as `.npz` or as CSV. `docs/inputs.md` lists the arrays and the columns.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{
    npz::{self, Array},
    rows::{LegalMove, Row},
};
use crate::storage::{
    atomic::{Draft, WriteError},
    kind::Kind,
    sheet::Sheet,
};

const COLUMNS: [&str; 9] =
    ["game", "position", "roll", "value", "result", "action", "legal", "moves", "move_values"];

pub enum Writer {
    Csv(Box<Sheet>),
    Npz { draft: Draft, path: PathBuf, arrays: Vec<Array>, actions: usize },
}

impl Writer {
    pub fn csv(path: &Path, observed: usize) -> Result<Self, WriteError> {
        let mut sheet = Sheet::new(path)?;
        sheet.row(
            COLUMNS
                .map(String::from)
                .into_iter()
                .chain((0..observed).map(|input| format!("input_{input}"))),
        )?;
        Ok(Self::Csv(sheet.into()))
    }

    /// It must then be given exactly so many rows.
    pub fn npz(
        path: &Path,
        rows: u64,
        [observed, actions]: [usize; 2],
        has_estimates: bool,
    ) -> Result<Self, WriteError> {
        let draft = Draft::of_kind(path, Kind::Npz)?;
        // In the order in which `add` fills them.
        let kinds = [
            ("inputs", "<f4", Some(observed)),
            ("legal", "|b1", Some(actions)),
            ("values", "<f4", None),
            ("results", "<f4", None),
            ("actions", "<i8", None),
            ("rolls", "|u1", None),
            ("games", "<i8", None),
            ("move_values", "<f4", Some(actions)),
        ];
        let array = |&(name, kind, width): &(&str, &str, Option<usize>)| {
            Array::new(
                name,
                kind,
                &std::iter::once(rows).chain(width.map(|width| width as u64)).collect::<Vec<_>>(),
            )
        };
        let arrays = kinds[..kinds.len() - usize::from(!has_estimates)].iter().map(array);
        let arrays = arrays.collect::<io::Result<_>>().map_err(WriteError::at(path))?;
        Ok(Self::Npz { draft, path: path.into(), arrays, actions })
    }

    pub fn add(&mut self, row: &Row) -> Result<(), WriteError> {
        let value = row.value.unwrap_or(row.result);
        match self {
            Self::Csv(sheet) => {
                let list = |of: fn(&LegalMove) -> Option<String>| {
                    row.legal.iter().filter_map(of).collect::<Vec<_>>().join(" ")
                };
                let first = [
                    row.game.to_string(),
                    row.position.clone(),
                    row.roll.to_string(),
                    value.to_string(),
                    row.result.to_string(),
                    row.action.to_string(),
                    list(|legal| Some(legal.action.to_string())),
                    list(|legal| Some(legal.name.clone())),
                    list(|legal| Some(legal.value?.to_string())),
                ];
                sheet.row(first.into_iter().chain(row.observation.iter().map(f32::to_string)))
            }
            Self::Npz { path, arrays, actions, .. } => {
                let floats = |values: &[f32]| {
                    values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>()
                };
                let (mut mask, mut values) = (vec![0; *actions], vec![f32::NAN; *actions]);
                for legal in &row.legal {
                    (mask[legal.action], values[legal.action]) =
                        (1, legal.value.unwrap_or(f32::NAN));
                }
                let cells: [&[u8]; 8] = [
                    &floats(&row.observation),
                    &mask,
                    &value.to_le_bytes(),
                    &row.result.to_le_bytes(),
                    &(row.action as u64).to_le_bytes(),
                    &[row.roll],
                    &row.game.to_le_bytes(),
                    &floats(&values),
                ];
                arrays
                    .iter_mut()
                    .zip(cells)
                    .try_for_each(|(array, cell)| array.add(cell))
                    .map_err(WriteError::at(path))
            }
        }
    }

    pub fn finish(self) -> Result<(), WriteError> {
        match self {
            Self::Csv(sheet) => sheet.finish(),
            Self::Npz { mut draft, path, arrays, .. } => {
                npz::write(&mut draft, arrays).map_err(WriteError::at(&path))?;
                draft.commit()
            }
        }
    }
}
