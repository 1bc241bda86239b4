//! The class `Curve` of the JavaScript package. `docs/javascript.md` is its manual.
#![forbid(unsafe_code)]

mod arguments;
mod options;
mod values;

use endomul::curves::*;
use endomul::{Codec, Method, Multiplier, Scalar};
use endomul_core::wiped;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::options::Options;
use crate::values::{Result, error, messages_of, text, wrong_type};

/// Those that are fit for keys, and BN254. The code of the others stays out of the module.
const CURVES: [endomul::Curve; 17] = [
    BANDERSNATCH, BLS12_377_G1, BLS12_377_G2, BLS12_381_G1, BLS12_381_G2, BN254_G1, BN254_G2,
    BW6_761_G1, ED25519, FOURQ, GLS254, GRUMPKIN, P256, PALLAS, SECP256K1, SECQ256K1, VESTA,
];

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = crypto, js_name = getRandomValues)]
    fn fill_randomly(bytes: &mut [u8]) -> Result<()>;
}

/// JavaScript drops a surplus argument, so a caller who meant to blind a hash would send it bare.
fn refuse_scalar(scalar: &JsValue) -> Result<()> {
    match scalar.is_undefined() {
        true => Ok(()),
        false => Err(wrong_type("a hash with a scalar", "made by hashAndMulBatch")),
    }
}

/// The names of the curves.
#[wasm_bindgen]
pub fn curves() -> Vec<String> {
    CURVES.iter().map(|curve| curve.name().into()).collect()
}

/// A group of prime order, with the settings that all its calls use. Each call checks its points, and
/// runs in constant time unless `vartime` is set.
#[wasm_bindgen]
pub struct Curve {
    multiplier: Multiplier,
    codec: Codec,
    options: Options,
}

#[wasm_bindgen]
impl Curve {
    /// Opens a curve by its name or an alias, in any letter case.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: &JsValue,
    ) -> Result<Self> {
        let (name, options) = (text(name, "name")?, Options::read(options)?);
        let is_named = |curve: &endomul::Curve| {
            curve.aliases().chain([curve.name()]).any(|own| own.eq_ignore_ascii_case(&name))
        };
        let unknown =
            || error(format_args!("no curve has this name; there are {}", curves().join(", ")));
        let curve = CURVES.into_iter().find(is_named).ok_or_else(unknown)?;
        let new = if options.vartime { Multiplier::new_vartime } else { Multiplier::new };
        Ok(Self {
            multiplier: new(curve, Method::default()).map_err(error)?,
            codec: Codec::new(curve).encoding(options.encoding).map_err(error)?,
            options,
        })
    }

    /// The curve's name.
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.codec.curve().name().into()
    }

    /// `simd128` where the engine has WebAssembly's SIMD, and else `limbs`.
    #[wasm_bindgen(getter)]
    pub fn backend(&self) -> String {
        self.codec.curve().backend().into()
    }

    /// The generator.
    #[wasm_bindgen(getter)]
    pub fn generator(&self) -> Result<Uint8Array> {
        self.written(&self.codec.curve().generator())
    }

    /// Draws a secret with `crypto.getRandomValues`, in as many bytes as the order has.
    #[wasm_bindgen(js_name = randomScalar)]
    pub fn random_scalar(&self) -> Result<Uint8Array> {
        wiped(|| {
            // With 16 bytes to spare, the bias is below 2^-128.
            let mut random =
                values::Bytes::new(vec![0; self.codec.curve().order_be_bytes().len() + 16]);
            fill_randomly(&mut random)?;
            self.written_scalar(&Scalar::from_le_bytes(&random).map_err(error)?)
        })
    }

    /// Returns the inverse of a scalar modulo the order, which takes a blinding off a product.
    #[wasm_bindgen(js_name = invertScalar)]
    pub fn invert_scalar(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] scalar: &JsValue,
    ) -> Result<Uint8Array> {
        wiped(|| {
            let inverse = self.codec.curve().scalars().invert(&self.scalar(scalar)?);
            self.written_scalar(&inverse.map_err(error)?)
        })
    }

    /// Multiplies a point by a scalar.
    pub fn mul(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] scalar: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] point: &JsValue,
    ) -> Result<Uint8Array> {
        wiped(|| {
            let product = self.multiplier.mul(&self.point(point)?, &self.scalar(scalar)?);
            self.written(&product.map_err(error)?)
        })
    }

    /// Multiplies the generator, with a table that the first call builds.
    #[wasm_bindgen(js_name = mulBase)]
    pub fn mul_base(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] scalar: &JsValue,
    ) -> Result<Uint8Array> {
        wiped(|| self.written(&self.multiplier.mul_base(&self.scalar(scalar)?)))
    }

    /// Multiplies every point by one scalar.
    #[wasm_bindgen(js_name = mulBatch, unchecked_return_type = "Uint8Array[]")]
    pub fn mul_batch(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] scalar: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] points: &JsValue,
    ) -> Result<Array> {
        wiped(|| {
            let k = self.scalar(scalar)?;
            self.all_written(
                &self.multiplier.mul_batch(&self.points(points, "points")?, &k).map_err(error)?,
            )
        })
    }

    /// Multiplies each point by a scalar of its own.
    #[wasm_bindgen(js_name = mulEach, unchecked_return_type = "Uint8Array[]")]
    pub fn mul_each(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] scalars: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] points: &JsValue,
    ) -> Result<Array> {
        wiped(|| {
            let (scalars, points) = (self.scalars(scalars)?, self.points(points, "points")?);
            self.all_written(&self.multiplier.mul_each(&points, scalars).map_err(error)?)
        })
    }

    /// Sums the points, each times its scalar.
    pub fn msm(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] scalars: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] points: &JsValue,
    ) -> Result<Uint8Array> {
        wiped(|| {
            let (scalars, points) = (self.scalars(scalars)?, self.points(points, "points")?);
            self.written(&self.multiplier.msm(&points, scalars).map_err(error)?)
        })
    }

    /// Adds up the points.
    pub fn sum(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] points: &JsValue,
    ) -> Result<Uint8Array> {
        wiped(|| {
            self.written(&self.multiplier.add_up(&self.points(points, "points")?).map_err(error)?)
        })
    }

    /// Adds each of `others` to its partner in `points`.
    #[wasm_bindgen(js_name = addEach, unchecked_return_type = "Uint8Array[]")]
    pub fn add_each(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] points: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array[]")] others: &JsValue,
    ) -> Result<Array> {
        wiped(|| {
            let (points, others) = (self.points(points, "points")?, self.points(others, "others")?);
            self.all_written(&self.multiplier.add_each(&points, &others).map_err(error)?)
        })
    }

    /// Hashes a message to the curve. `dst` is the domain separation tag, which names your protocol.
    pub fn hash(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] dst: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] message: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "never")] scalar: &JsValue,
    ) -> Result<Uint8Array> {
        refuse_scalar(scalar)?;
        wiped(|| self.written(&self.hasher(dst)?.hash(values::message(message, "message")?)))
    }

    /// Hashes each message. The points are not blinded: `hashAndMulBatch` takes a scalar.
    #[wasm_bindgen(js_name = hashBatch, unchecked_return_type = "Uint8Array[]")]
    pub fn hash_batch(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] dst: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "(string | Uint8Array)[]")] messages: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "never")] scalar: &JsValue,
    ) -> Result<Array> {
        refuse_scalar(scalar)?;
        wiped(|| self.all_written(&self.hasher(dst)?.hash_batch(messages_of(messages)?)))
    }

    /// Hashes each message, and multiplies its point by a scalar in the same pass.
    #[wasm_bindgen(js_name = hashAndMulBatch, unchecked_return_type = "Uint8Array[]")]
    pub fn hash_and_mul_batch(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string | Uint8Array")] dst: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "(string | Uint8Array)[]")] messages: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] scalar: &JsValue,
    ) -> Result<Array> {
        wiped(|| {
            let k = self.scalar(scalar)?;
            self.all_written(&self.hasher(dst)?.hash_and_mul_batch(messages_of(messages)?, &k))
        })
    }
}
