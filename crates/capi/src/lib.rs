//! The C interface of endomul. `include/endomul.h` is generated from this crate, and `docs/c.md` is
//! its manual.
//!
//! Every `unsafe` block here rests on the *caller's contract*, which heads the header: a pointer is
//! null or valid for its stated length, and nobody else writes there during the call.
#![allow(clippy::missing_safety_doc, reason = "all functions share one contract")]

mod additions;
mod bases;
mod curve;
mod hashes;
mod pointers;
mod products;
mod scalars;
mod slots;
mod status;
mod table;
mod transforms;
