//! Reading many points, a stage at a time.

use alloc::vec::Vec;
use core::fmt;

use super::form::{Forms, Reading};
use super::{Codec, Input};
use crate::bulk::rows;
use crate::engine::bulk::batches::Faults;
use crate::{Error, Points};

/// The rows that go through the stages together: few enough to stay in the cache.
const PIECE: usize = 1024;

/// A batch with at least one bad point. The good ones were read all the same.
///
/// ```
/// use endomul::{Codec, ErrorKind, curves::BN254_G1};
///
/// let error = Codec::new(BN254_G1).parse_batch(["1,2", "1,3", "inf"]).unwrap_err();
/// let [(index, cause)] = error.faults() else { panic!() };
/// assert_eq!((*index, cause.kind()), (1, ErrorKind::OffCurve));
/// assert_eq!(error.into_points().get(0), Some(BN254_G1.generator()));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct BatchError {
    faults: Faults,
    points: Points,
}

impl BatchError {
    /// The index of each bad point, from 0 and rising, with the error that it alone would give.
    pub fn faults(&self) -> &[(usize, Error)] {
        &self.faults
    }

    /// The whole list, with the identity in place of each bad point.
    pub fn into_points(self) -> Points {
        self.points
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, error) = self.faults[0];
        write!(f, "point at index {index}: {error}")?;
        match self.faults.len() {
            1 => Ok(()),
            count => write!(f, " ({count} of the {} points are bad)", self.points.len()),
        }
    }
}

/// Leaves out the points, which may be millions.
impl fmt::Debug for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BatchError({self})")
    }
}

impl core::error::Error for BatchError {}

impl Codec {
    /// Spreads batches over rayon's current pool: the one whose `install` makes the call, or else
    /// the global one. Without this they use one thread.
    #[cfg(feature = "rayon")]
    pub fn parallel(self) -> Self {
        Self { spread: crate::bulk::spread::Spread::Pool, ..self }
    }

    /// Runs [`Codec::decode`] on each item, faster than a loop would.
    pub fn decode_batch(
        &self,
        items: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Result<Points, BatchError> {
        let items: Vec<_> = items.into_iter().collect();
        self.batch(&items.iter().map(|item| Input::Bytes(item.as_ref())).collect::<Vec<_>>())
    }

    /// Runs [`Codec::parse`] on each item, faster than a loop would.
    pub fn parse_batch(
        &self,
        items: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Points, BatchError> {
        let items: Vec<_> = items.into_iter().collect();
        self.batch(&items.iter().map(|item| Input::Text(item.as_ref())).collect::<Vec<_>>())
    }

    fn batch(&self, inputs: &[Input<'_>]) -> Result<Points, BatchError> {
        let mut points = Points::identities(self.curve, inputs.len());
        let (stride, piece) = (points.stride(), self.spread.piece(inputs.len(), PIECE));
        let pieces = inputs.chunks(piece).zip(points.rows.chunks_mut(piece * stride));
        let found = self.spread.map(pieces, &|(inputs, rows)| self.piece(inputs, rows));
        let faults: Faults = (0..)
            .step_by(piece)
            .zip(found)
            .flat_map(|(start, faults)| faults.into_iter().map(move |(i, e)| (start + i, e)))
            .collect();
        if faults.is_empty() { Ok(points) } else { Err(BatchError { faults, points }) }
    }

    /// The stages of [`Codec::coordinates`], on rows that start as zeros. A refused row is zeros
    /// again, so that later stages pass it by.
    fn piece(&self, inputs: &[Input<'_>], all: &mut [u64]) -> Faults {
        let (engine, context) = (self.curve.engine(), self.curve.context());
        let (forms, stride) = (Forms::new(context.data, self.scheme), rows::stride(context.data));
        let mut states: Vec<Result<Reading, Error>> = Vec::with_capacity(inputs.len());
        for (input, row) in inputs.iter().zip(all.chunks_exact_mut(stride)) {
            let state = self.read(&forms, *input, &mut row[1..]);
            match &state {
                Ok(reading) => row[0] = reading.len as u64,
                Err(_) => row.fill(0),
            }
            states.push(state);
        }
        let refuse = |states: &mut [Result<Reading, Error>], faults: Faults| {
            faults.into_iter().for_each(|(index, error)| states[index] = Err(error));
        };
        if states.iter().flatten().any(|reading| reading.half) {
            refuse(&mut states, engine.decompress_all_vartime(context, all));
        }
        for (state, row) in states.iter_mut().zip(all.chunks_exact_mut(stride)) {
            if let Ok(reading) = state {
                self.settle_sign(forms.layout(), reading, &mut row[1..]);
            }
        }
        if states.iter().flatten().any(|reading| self.needs_check(reading)) {
            refuse(&mut states, engine.check_all_vartime(context, all, self.tests_subgroup()));
        }
        let (mut faults, clears) = (Vec::new(), self.clears());
        for (index, (state, row)) in states.iter().zip(all.chunks_exact_mut(stride)).enumerate() {
            let finish = |reading: Reading| {
                reading.require_canonical(row[0] == 0)?;
                if clears && row[0] != 0 {
                    rows::write(row, &engine.clear_cofactor_vartime(context, &rows::read(row))?);
                }
                Ok(())
            };
            if let Err(error) = state.and_then(finish) {
                row.fill(0);
                faults.push((index, self.explained(error, inputs[index])));
            }
        }
        faults
    }
}
