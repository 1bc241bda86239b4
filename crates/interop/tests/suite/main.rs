//! The library from outside, with all its stable features: its released interface and stored forms,
//! the traits of `ff` and `group`, and agreement with other libraries.

mod constants;
mod gls254;
mod opinions;
mod released;
mod stored;
mod traits;

use rand::SeedableRng;
use rand_xorshift::XorShiftRng;

fn rng() -> XorShiftRng {
    XorShiftRng::seed_from_u64(8)
}
