//! Every field, on each backend and kind of vector, against big integers.

mod binary;
mod fields;
mod lanes;
mod lanes_mersenne61;
mod packed_complex;
mod packed_mersenne;
mod rows;
