//! From parts to digits. Nothing here sees a group.

pub mod eisenstein;
pub mod frobenius;
pub mod joint;
pub mod naf;
pub mod regular;
