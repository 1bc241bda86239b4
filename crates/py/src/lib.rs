//! `endomul._native`: the library's calls, one piece of a job at a time.
//!
//! The public interface is in `python/endomul`. It cuts a job into pieces, so that Python sees a
//! Ctrl-C between them.
#![deny(unsafe_code)]

mod arrow;
mod codec;
mod curve;
mod error;
mod files;
mod gil;
mod hasher;
mod multiplier;
mod points;
mod pool;
mod residue;
mod rows;
mod scalars;
mod tables;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrow::{Column, ColumnBuilder},
        codec::Codec,
        curve::Curve,
        files::PointFile,
        hasher::Hasher,
        multiplier::{Multiplier, Sum},
        points::{Accumulator, Point, Points},
        pool::Pool,
        residue::Residue,
        scalars::Scalars,
        tables::{FixedBase, FixedBases},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::gil::prepare_for_forks(module.py());
        Ok(())
    }

    /// Runs the `endomul` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| endomul_cli::run(arguments));
        // Only a Rust `main` flushes this at exit.
        let _ = std::io::stdout().flush();
        status
    }
}
