//! Finds new curves. `docs/search.md` describes the families and the order of the search.
//!
//! It uses only integer arithmetic and ChaCha20, so a request gives the same file everywhere.

mod binary;
mod binary_gls;
mod elliptic;
mod family;
mod genus2;
mod primes;
mod request;
mod state;

use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;

pub use family::SearchFamily;
pub use request::Request;
use state::Search;
pub use state::SearchError;

impl Request {
    /// Returns the text of a curve file that [`derive`](crate::derive) accepts, with the family's dimension.
    /// `progress` is called for each prime that is tried, or each binary curve.
    pub fn search(&self, progress: &mut dyn FnMut()) -> Result<String, SearchError> {
        self.check().map_err(SearchError::Request)?;
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let search = &mut Search { request: self, rng: ChaCha20Rng::from_seed(key), progress };
        match self.family {
            SearchFamily::Subfield => binary::search(search),
            SearchFamily::BinaryGls => binary_gls::search(search),
            SearchFamily::BuhlerKoblitz => primes::walk(search, genus2::search),
            _ => primes::walk(search, elliptic::search),
        }
    }
}
