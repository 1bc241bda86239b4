//! Exact arithmetic on big integers, written for clarity.

mod field;
mod fraction;
pub mod integer;
mod poly;
mod quadratic;
mod sqrt;

pub use field::{Element, Field};
pub use fraction::Fraction;
pub use poly::Poly;
pub use quadratic::{Pair, QuadraticRing};

/// Given `&T op &T`, adds the forms that take either side by value.
macro_rules! by_value {
    ($type:ty: $($trait:ident $method:ident),*) => {$(
        impl $trait<$type> for $type {
            type Output = $type;
            fn $method(self, rhs: $type) -> $type {
                (&self).$method(&rhs)
            }
        }
        impl $trait<&$type> for $type {
            type Output = $type;
            fn $method(self, rhs: &$type) -> $type {
                (&self).$method(rhs)
            }
        }
        impl $trait<$type> for &$type {
            type Output = $type;
            fn $method(self, rhs: $type) -> $type {
                self.$method(&rhs)
            }
        }
    )*};
}
use by_value;
