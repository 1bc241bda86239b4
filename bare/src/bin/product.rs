//! Reads `CURVE BACKEND METHOD K`, and prints K times the generator. The trace covers reading K, whose
//! digits are hexadecimal, and the product.
//!
//! `-` stands for the default, and `operator` for `point * scalar`. A method that starts with `vartime:` may leak, and so does `planted`.
#![no_std]
#![no_main]

use core::hint::black_box;

use endomul::{Curve, Method, Multiplier, Scalar};
use endomul_bare::{exit, print, read, trace_mark};

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let room = &mut [0; 512];
    let mut words = str::from_utf8(read(room)).unwrap().split_whitespace();
    let [curve, backend, method, digits] = [(); 4].map(|()| words.next().unwrap());
    let curve = Curve::named(curve).unwrap();
    let curve = if backend == "-" { curve } else { curve.with_backend(backend).unwrap() };
    let named = |name| {
        if let "-" | "operator" | "planted" = name {
            Method::default()
        } else {
            Method::named(name)
        }
    };
    let multiplier = match method.strip_prefix("vartime:") {
        Some(name) => Multiplier::new_vartime(curve, named(name)),
        None => Multiplier::new(curve, named(method)),
    };
    let (multiplier, point) = (multiplier.unwrap(), curve.generator());

    trace_mark();
    let k = Scalar::from_hex(digits).unwrap();
    let product = if method == "operator" { Ok(point * &k) } else { multiplier.mul(&point, &k) };
    if method == "planted" && digits.ends_with('3') {
        black_box(digits);
    }
    trace_mark();

    print(product.unwrap());
    exit(0)
}
