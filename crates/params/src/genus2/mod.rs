//! Genus 2: the Jacobians of Buhler and Koblitz's curves, and Kummer surfaces.

mod cyclotomic;
mod describe;
mod divisor;
pub(crate) mod jacobian;
mod kummer;
mod maps;
pub(crate) mod order;
mod size;
mod split;

pub(crate) use describe::{describe_jacobian, describe_kummer};
pub(crate) use jacobian::derive as derive_jacobian;
pub(crate) use kummer::derive as derive_kummer;
