//! Reading many points, a stage at a time.

use alloc::vec::Vec;
use core::fmt;

use endomul_arith::Mask;
use endomul_law::PointList;

use super::form::{Forms, Reading};
use super::{Codec, Input};
use crate::context::refused;
use crate::error::Cause;
use crate::{Error, Points};

/// The points that were refused, by rising index. Each has become the identity.
type Faults = Vec<(usize, Error)>;

/// The points that go through the stages together: enough to repay a subgroup test by random sums,
/// and few enough that a bad point sends no great number to the exact tests.
const PIECE: usize = 8192;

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
        Self { parallelism: endomul_core::Parallelism::Pool, ..self }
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
        let piece = self.parallelism.piece(inputs.len(), PIECE);
        let pieces = inputs.chunks(piece).zip(points.list.chunks_mut(piece));
        let found =
            self.parallelism.map(pieces, &|(inputs, mut list)| self.piece(inputs, &mut list));
        let faults: Faults = (0..)
            .step_by(piece)
            .zip(found)
            .flat_map(|(start, faults)| faults.into_iter().map(move |(i, e)| (start + i, e)))
            .collect();
        if faults.is_empty() { Ok(points) } else { Err(BatchError { faults, points }) }
    }

    /// The stages of [`Codec::coordinates`], on a list of identities. Later stages pass by a point
    /// that has been refused.
    fn piece(&self, inputs: &[Input<'_>], list: &mut PointList<&mut [u64]>) -> Faults {
        let (context, forms) = (self.curve.context(), Forms::new(self.curve.data(), self.scheme));
        let mut states: Vec<Result<Reading, Error>> = Vec::with_capacity(inputs.len());
        for (index, input) in inputs.iter().enumerate() {
            states.push(self.read(&forms, *input, list.padded_mut(index)));
            list.set_len(index, states[index].map_or(0, |reading| reading.len));
        }
        let choose = |states: &[Result<Reading, Error>],
                      wanted: &dyn Fn(&Reading) -> bool|
         -> Vec<usize> {
            (0..states.len()).filter(|&index| states[index].as_ref().is_ok_and(wanted)).collect()
        };

        // Lanes fail as a group, whose points then go one by one.
        let halves = choose(&states, &|reading| reading.half);
        let singly = context.in_lanes(&halves, &mut |engine, chosen| {
            let mut back = Vec::new();
            engine.decompress_vartime(list, chosen, &mut |group| back.extend(group));
            back
        });
        let failed = &mut |group: &[usize]| states[group[0]] = Err(Cause::NoSuchPoint.into());
        context.with(|engine| engine.decompress_vartime(list, &singly, failed));

        for (index, state) in states.iter_mut().enumerate() {
            if let Ok(reading) = state {
                self.choose_sign(forms.layout(), reading, list.padded_mut(index));
            }
        }

        let unchecked = choose(&states, &|reading| self.needs_check(reading));
        let refuse = &mut |index: usize, refusal| states[index] = Err(refused(refusal));
        let rest = context.in_lanes(&unchecked, &mut |engine, chosen| {
            engine.check_in_lanes_vartime(list, chosen, self.tests_subgroup(), refuse)
        });
        context.with(|engine| engine.check_vartime(list, &rest, self.tests_subgroup(), refuse));

        let mut faults = Vec::new();
        for (index, state) in states.into_iter().enumerate() {
            if let Err(error) = state.and_then(|reading| self.finish(reading, list, index)) {
                list.clear_if(index, Mask::YES);
                faults.push((index, self.explained(error, inputs[index])));
            }
        }
        faults
    }
}
