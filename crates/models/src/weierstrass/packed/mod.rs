//! Curves with a = 0, with the products of a formula side by side in the lanes of a
//! row. A *round* is one product of rows. [`Rows`](endomul_arith::lanes::Rows) defines the
//! products, sums and factors that the bounds here speak of.

mod complex;
mod projective;

pub use complex::ComplexJacobian;
pub use projective::Projective;
