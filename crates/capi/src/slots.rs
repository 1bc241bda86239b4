//! Arrays of encoded points. Every slot has the same size, so a short encoding is padded with
//! zeros.

use endomul::{Codec, Curve, Encoding, Format, Point, Points};
use rayon::prelude::*;

use crate::pointers::{Items, Output};
use crate::status::Status::{self, *};
use crate::status::{Failure, Result, fail};

const REFUSED_IDENTITY: &str = "is the identity, and ENDOMUL_ALLOW_IDENTITY is not set";

#[derive(Clone, Copy)]
pub struct Slots {
    codec: Codec,
    /// The same, for results.
    writer: Codec,
    format: Format,
    size: usize,
    allow_identity: bool,
    pub parallel: bool,
}

/// A batch, with the identity in place of each point that was refused.
pub struct Checked {
    pub points: Points,
    statuses: Vec<Status>,
    /// Why the first refused point was refused, unless for being the identity.
    cause: Option<(usize, endomul::Error)>,
}

impl Slots {
    pub fn new(codec: Codec, format: Format, allow_identity: bool) -> Self {
        let size = codec.row_width(format);
        Self { codec, writer: codec, format, size, allow_identity, parallel: false }
    }

    pub fn with_encodings(self, input: Encoding, output: Encoding) -> Result<Self> {
        let (codec, writer) = (self.codec.encoding(input)?, self.codec.encoding(output)?);
        if self.allow_identity {
            let advice = |error| format!("output: {error}, and ENDOMUL_ALLOW_IDENTITY is set");
            let identity = writer.encode(&self.curve().identity(), self.format);
            identity.or_else(|error| fail(ENDOMUL_BAD_ARGUMENT, advice(error)))?;
        }
        Ok(Self { codec, writer, size: writer.row_width(self.format), ..self })
    }

    pub fn curve(&self) -> Curve {
        self.codec.curve()
    }

    pub fn parallel(self) -> Self {
        Self { codec: self.codec.parallel(), parallel: true, ..self }
    }

    /// The bytes of a result.
    pub fn size(&self) -> usize {
        self.size
    }

    fn refuses(&self, point: &Point) -> bool {
        !self.allow_identity && point.is_identity()
    }

    /// Reads the only item.
    pub fn read(&self, items: Items) -> Result<Point> {
        let point =
            self.codec.decode(self.codec.unpadded(items.iter().next().expect("there is one")))?;
        if self.refuses(&point) {
            return fail(ENDOMUL_IDENTITY, format_args!("the point {REFUSED_IDENTITY}"));
        }
        Ok(point)
    }

    pub fn read_all(&self, items: Items) -> Checked {
        let items = items.iter();
        let mut statuses = vec![ENDOMUL_OK; items.len()];
        let (points, cause) = match self
            .codec
            .decode_batch(items.map(|slot| self.codec.unpadded(slot)))
        {
            Ok(points) => (points, None),
            Err(error) => {
                error.faults().iter().for_each(|&(index, cause)| statuses[index] = cause.into());
                let cause = error.faults().first().copied();
                (error.into_points(), cause)
            }
        };
        Checked { points, statuses, cause }
    }

    /// Writes the only result.
    pub fn write(&self, point: &Point, out: Output<u8>) -> Result<()> {
        if self.refuses(point) {
            return fail(ENDOMUL_IDENTITY, format_args!("the result {REFUSED_IDENTITY}"));
        }
        out.fill(0, |slot| self.put(point, slot));
        Ok(())
    }

    fn put(&self, point: &Point, slot: &mut [u8]) {
        let bytes = self.writer.encode(point, self.format);
        let bytes = bytes.expect("an encoding without the identity is never given one");
        slot[..bytes.len()].copy_from_slice(&bytes);
    }

    /// Writes each good point to its slot, which holds zeros, and notes the refused identities.
    pub fn write_all(&self, batch: &mut Checked, out: &mut [u8]) {
        let Checked { points, statuses, .. } = batch;
        let write = |(index, (slot, status)): (usize, (&mut [u8], &mut Status))| match points
            .get(index)
            .filter(|_| *status == ENDOMUL_OK)
        {
            Some(point) if self.refuses(&point) => *status = ENDOMUL_IDENTITY,
            Some(point) => self.put(&point, slot),
            None => {}
        };
        if self.parallel {
            out.par_chunks_mut(self.size()).zip(statuses).enumerate().for_each(write);
        } else {
            out.chunks_mut(self.size()).zip(statuses).enumerate().for_each(write);
        }
    }

    /// Notes the refused identities among the points of `batch`.
    pub fn without_identities(&self, mut batch: Checked) -> Checked {
        if !self.allow_identity {
            for (status, point) in batch.statuses.iter_mut().zip(batch.points.iter()) {
                if *status == ENDOMUL_OK && point.is_identity() {
                    *status = ENDOMUL_IDENTITY;
                }
            }
        }
        batch
    }

    /// Returns the points, or the failure of the first that is refused.
    pub fn require_all(&self, batch: Checked) -> Result<Points> {
        let batch = self.without_identities(batch);
        batch.first_failure("the point").map_or(Ok(batch.points), Err)
    }
}

impl Checked {
    pub fn all_good(points: Points) -> Self {
        Self { statuses: vec![ENDOMUL_OK; points.len()], points, cause: None }
    }

    /// The same statuses, for the points' products.
    pub fn with(self, points: Points) -> Self {
        Self { points, ..self }
    }

    /// Also refuses each place that `other` does.
    pub fn and(mut self, other: &Self) -> Self {
        for (own, &theirs) in self.statuses.iter_mut().zip(&other.statuses) {
            *own = if *own == ENDOMUL_OK { theirs } else { *own };
        }
        let causes = self.cause.into_iter().chain(other.cause);
        Self { cause: causes.min_by_key(|cause| cause.0), ..self }
    }

    fn first_failure(&self, subject: &str) -> Option<Failure> {
        let index = self.statuses.iter().position(|&status| status != ENDOMUL_OK)?;
        let message = match self.cause {
            Some((at, cause)) if at == index => format!("at index {index}: {cause}"),
            _ => format!("at index {index}: {subject} {REFUSED_IDENTITY}"),
        };
        Some(Failure(self.statuses[index], message))
    }

    /// Hands the statuses to the caller.
    pub fn report(self, statuses: Output<Status>) -> Result<()> {
        statuses.fill(ENDOMUL_OK, |room| room.copy_from_slice(&self.statuses));
        let Some(Failure(_, first)) = self.first_failure("the point or its result") else {
            return Ok(());
        };
        let failed = self.statuses.iter().filter(|&&status| status != ENDOMUL_OK).count();
        fail(
            ENDOMUL_SOME_FAILED,
            format_args!("{failed} of {} items failed, the first {first}", self.statuses.len()),
        )
    }
}
