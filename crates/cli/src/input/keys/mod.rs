//! Keys as other tools write them: PEM, DER and JWK.

mod der;
mod ed25519;
mod jwk;
mod key;
mod names;
mod pem;

pub use self::der::{der_length, is_der, is_der_as_text, read_der};
pub use jwk::{jwk_set, read_jwk};
pub use key::{Key, KeyFault};
pub use names::curve_names;
pub use pem::{PEM_BEGIN, PEM_END, der_in, read_pem};
