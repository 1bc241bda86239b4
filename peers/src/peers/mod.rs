//! The list of library calls. Each ends with affine points.

mod arkworks;
mod aws_lc;
mod blst;
mod crrl;
mod dalek;
mod fourqlib;
mod gls254;
mod halo2curves;
mod k256;
mod libsecp256k1;
mod mcl;
mod openssl;
mod pasta;

use crate::case::Case;
use crate::job::Job;

const CONSTANT_TIME: bool = true;
const VARIABLE_TIME: bool = false;

type Prepare = fn(&[Case]) -> Box<dyn Job>;

/// One library's call for one operation on one curve.
pub struct Entry {
    /// The curve and the operation go by endomul's names.
    pub curve: &'static str,
    pub op: &'static str,
    pub library: &'static str,
    pub call: &'static str,
    pub ct: bool,
    pub prepare: Prepare,
}

impl Entry {
    /// An entry for kP, with nothing kept about P.
    fn mul(
        curve: &'static str,
        library: &'static str,
        call: &'static str,
        ct: bool,
        prepare: Prepare,
    ) -> Self {
        Self { curve, op: "mul", library, call, ct, prepare }
    }

    /// The same entry, for another operation.
    fn of(self, op: &'static str) -> Self {
        Self { op, ..self }
    }
}

pub fn all() -> Vec<Entry> {
    let libraries = [
        arkworks::entries,
        aws_lc::entries,
        blst::entries,
        crrl::entries,
        dalek::entries,
        fourqlib::entries,
        gls254::entries,
        halo2curves::entries,
        k256::entries,
        libsecp256k1::entries,
        mcl::entries,
        openssl::entries,
        pasta::original::entries,
        pasta::fork::entries,
    ];
    libraries.iter().flat_map(|entries| entries()).collect()
}
