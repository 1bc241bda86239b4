//! Partial builds, for contributors. `ENDOMUL_BUILD_ONLY=secp256k1,bk61` at compile time leaves
//! out the engines of all other curves, which are nearly all of the build's time. The name `spare`
//! keeps the engines that only curve files use, and `lanes` the SIMD lanes.

use endomul_data::CurveData;

use crate::engine::{Engine, of_shape};

pub(crate) const fn includes(name: &str) -> bool {
    let Some(list) = option_env!("ENDOMUL_BUILD_ONLY") else { return true };
    let (list, name, mut start, mut end) = (list.as_bytes(), name.as_bytes(), 0, 0);
    while end <= list.len() {
        if end == list.len() || list[end] == b',' {
            if list.split_at(end).0.split_at(start).1.eq_ignore_ascii_case(name) {
                return true;
            }
            start = end + 1;
        }
        end += 1;
    }
    false
}

#[inline]
pub(crate) const fn engine(data: &CurveData) -> Option<&'static dyn Engine> {
    if includes(data.name) { Some(of_shape(data)) } else { None }
}
