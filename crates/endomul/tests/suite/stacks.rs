//! Every call fits a small stack. An overflow ends the process, and names the thread.
#![cfg(feature = "load")]

use endomul::{Codec, Curve, Encoding, Format, Points, Scalar, Schedule, Workers};

use crate::{defaults, multipliers, on_backends};

/// In KiB: what any call may take, and what `boundary::wiped` clears after one with a secret.
const ANY: usize = 64;
const SECRET: usize = 48;

const PAINT: u8 = 0xa5;
const PAINTED: usize = (SECRET + 4) << 10;

/// Paints the stack below its caller, and returns the lowest address.
#[inline(never)]
fn paint() -> usize {
    std::hint::black_box(&mut [PAINT; PAINTED]).as_ptr().expose_provenance()
}

/// Runs `call` on a thread of `ANY` KiB, of which it may use `kib`. A new thread also has no blind
/// yet, so a product on a Jacobian takes its deepest path.
fn on_stack<T: Send>(kib: usize, name: String, call: &(dyn Fn() -> T + Sync)) -> T {
    let thread = std::thread::Builder::new().name(name).stack_size(ANY << 10);
    let run = || {
        let bottom = std::ptr::with_exposed_provenance::<u8>(paint());
        let result = std::hint::black_box(call)();
        // SAFETY: these bytes are on this thread's stack, and `paint` has written them.
        let intact =
            (0..PAINTED).take_while(|&i| unsafe { bottom.add(i).read_volatile() } == PAINT);
        let used = PAINTED - intact.count();
        assert!(used <= kib << 10, "it took at least {used} bytes");
        result
    };
    std::thread::scope(|scope| thread.spawn_scoped(scope, run).unwrap().join().unwrap())
}

fn every_call(curve: Curve) {
    let (g, k) = (&curve.generator(), &-Scalar::from_be_bytes(&[0x5a; 200]).unwrap());
    let (product, adds) = (&(g * k), curve.model() != "kummer");
    let list = |point, count| Points::from_points(curve, vec![point; count]).unwrap();
    // These have a group for each width of lanes, and a remainder.
    let (few, products) = (&list(g, 13), &list(product, 13));
    let check = |kib, name: &str, call: &(dyn Fn() -> bool + Sync)| {
        let name = format!("{name} on {curve}, {}", curve.backend());
        assert!(on_stack(kib, name.clone(), call), "{name}");
    };
    for m in multipliers(curve) {
        let secret = |name: &str, call: &(dyn Fn() -> bool + Sync)| {
            check(SECRET, &format!("{name} by {m:?}"), call)
        };
        let is_default = defaults(curve).iter().any(|default| default.method() == m.method());
        secret("mul", &|| m.mul(g, k).as_ref() == Ok(product));
        secret("mul_batch", &|| m.mul_batch(few, k).as_ref() == Ok(products));
        secret("mul_base", &|| m.mul_base(k) == *product);
        secret("fixed_base", &|| m.fixed_base_sized(g, 1 << 14).unwrap().mul(k) == *product);
        secret("mul_double", &|| m.mul_double(k, g, k).is_ok() == adds);
        secret("split", &|| !m.split_vartime(k).is_empty());
        for (count, schedule) in
            [(2, Schedule::Split), (4, Schedule::Split), (2, Schedule::Pipelined)]
        {
            secret("workers", &|| {
                Workers::new(m, count, schedule)
                    .map_or(true, |mut w| w.mul(g, k).as_ref() == Ok(product))
            });
        }
        secret("msm", &|| m.msm(few, [k; 13]).is_ok() == adds);
        if is_default {
            secret("mul_each", &|| m.mul_each(few, [k; 13]).as_ref() == Ok(products));
            secret("mul_base_each", &|| m.mul_base_each([k; 13]) == *products);
        }
        if is_default && adds {
            // Cancelling terms end a Jacobian's sum in Cantor's algorithm.
            secret("cancelling", &|| m.mul_double(k, &-*g, k).unwrap().is_identity());
            secret("sum", &|| {
                let mut sum = m.sum().unwrap();
                sum.pace(&m, 7);
                sum.add(few, [k; 13]).is_ok() && !sum.finish().is_identity()
            });
            let long = if m.is_constant_time() { 33 } else { 200 };
            secret("a long sum", &|| m.msm(&list(g, long), vec![k; long]).is_ok());
            secret("fixed_bases", &|| {
                m.fixed_bases_sized(few, 1 << 16).unwrap().msm([k; 13]).is_ok()
            });
            secret("add_each", &|| m.add_each(few, products).is_ok());
            secret("add_up", &|| m.add_up(&list(product, 70)).is_ok());
            secret("ifft", &|| m.ifft(&list(g, 2), &-Scalar::from(1)).is_ok());
        }
    }
    check(SECRET, "invert", &|| curve.scalars().invert(k).is_ok());
    #[cfg(feature = "hash")]
    if let Ok(hasher) = endomul::Hasher::new(curve, "tag") {
        check(SECRET, "hash", &|| hasher.hash_and_mul_batch(["a"; 9], k).len() == 9);
    }
    // A product may be a shared secret.
    check(SECRET, "add", &|| product.try_add(product).is_ok() == adds);
    check(SECRET, "text", &|| curve.parse_point(&product.to_string()).as_ref() == Ok(product));
    for codec in Encoding::all().filter_map(|name| Codec::new(curve).encoding(name).ok()) {
        for format in [Format::Compressed, Format::Uncompressed] {
            let bytes = &codec.encode(g, format).unwrap();
            check(SECRET, "encode", &|| codec.encode(product, format).is_ok());
            check(ANY, "decode", &|| codec.decode(bytes).is_ok());
            check(ANY, "decode_batch", &|| codec.decode_batch([bytes; 13]).is_ok());
            check(ANY, "a refusal", &|| codec.decode(&bytes[1..]).is_err());
        }
    }
    check(ANY, "clear_cofactor", &|| {
        Codec::new(curve).clear_cofactor().parse(&g.to_string()).is_ok()
    });
}

#[test]
fn shipped_curves() {
    for curve in Curve::all() {
        assert_eq!(
            on_stack(ANY, format!("load {curve}"), &|| Curve::from_toml(curve.source())),
            Ok(curve)
        );
        on_backends(curve).for_each(every_call);
    }
}

/// A file's field has one of a few types, whose size decides that of each temporary.
#[test]
fn the_widest_curve_files() {
    for name in [
        "j0-1024", "j0-1024-fp2", "edwards-1024-fp2", "genus2-1024-fp2", "kummer127-fp2",
        "koblitz-1021", "p-384", "ed25519",
    ] {
        every_call(on_stack(ANY, format!("load {name}"), &|| crate::loading::example(name)));
    }
}
