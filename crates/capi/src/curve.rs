//! The handle of a curve with its options.

use std::ffi::{CStr, c_char};
use std::num::NonZero;
use std::path::Path;

use endomul::boundary::{self, Pool};
use endomul::{Codec, Format, Method, Multiplier, Scalar};

use crate::pointers::{self, Items, Output};
use crate::slots::Slots;
use crate::status::Status::{self, *};
use crate::status::{Failure, Result, fail, guard};

/// Scalars are big-endian, as in SEC 1, Bitcoin and Ethereum. Set this flag or the next.
pub const ENDOMUL_SCALARS_BE: u32 = 1;
/// Scalars are little-endian, as in arkworks, Pasta and FourQlib.
pub const ENDOMUL_SCALARS_LE: u32 = 2;
/// Results are uncompressed. Inputs may always have either format.
pub const ENDOMUL_UNCOMPRESSED: u32 = 4;
/// The scalars are public: use the fastest methods, whose time reveals them.
pub const ENDOMUL_VARTIME: u32 = 8;
/// The identity is allowed, as a point and as a result. A key exchange must not set this.
pub const ENDOMUL_ALLOW_IDENTITY: u32 = 16;
/// Skip the subgroup test, for points that were checked before. A point outside the subgroup then
/// gets a wrong product, which may reveal the scalar.
pub const ENDOMUL_TRUSTED_POINTS: u32 = 32;

const ALL_FLAGS: u32 = 2 * ENDOMUL_TRUSTED_POINTS - 1;
const MAX_THREADS: usize = 1024;

/// Runs when the library is loaded, before any thread can be in a call.
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(all(unix, not(target_vendor = "apple")), unsafe(link_section = ".init_array"))]
static ON_LOAD: extern "C" fn() = {
    extern "C" fn on_load() {
        boundary::prepare_for_forks();
    }
    on_load
};

/// A curve, with the flags and the thread count that it was opened with.
#[derive(Clone)]
pub struct Curve {
    pub(crate) multiplier: Multiplier,
    pub(crate) slots: Slots,
    pub(crate) order_size: usize,
    pub(crate) big_endian: bool,
    threads: usize,
}

impl Curve {
    fn open(
        flags: u32,
        threads: usize,
        find: impl FnOnce() -> Result<endomul::Curve>,
    ) -> Result<Self> {
        let has = |flag: u32| flags & flag != 0;
        if has(!ALL_FLAGS) {
            return fail(ENDOMUL_BAD_ARGUMENT, format_args!("flags: {flags:#x} has unknown bits"));
        } else if has(ENDOMUL_SCALARS_BE) == has(ENDOMUL_SCALARS_LE) {
            let message = "flags: set one of ENDOMUL_SCALARS_BE and ENDOMUL_SCALARS_LE";
            return fail(ENDOMUL_BAD_ARGUMENT, message);
        } else if threads > MAX_THREADS {
            return fail(ENDOMUL_BAD_ARGUMENT, format_args!("threads: the most is {MAX_THREADS}"));
        }
        let curve = find()?;
        let new = if has(ENDOMUL_VARTIME) { Multiplier::new_vartime } else { Multiplier::new };
        let codec = Codec::new(curve);
        Ok(Self {
            multiplier: new(curve, Method::default())?,
            slots: Slots::new(
                if has(ENDOMUL_TRUSTED_POINTS) { codec.trusted_points() } else { codec },
                if has(ENDOMUL_UNCOMPRESSED) { Format::Uncompressed } else { Format::Compressed },
                has(ENDOMUL_ALLOW_IDENTITY),
            ),
            order_size: curve.order_be_bytes().len(),
            big_endian: has(ENDOMUL_SCALARS_BE),
            threads: match threads {
                0 => std::thread::available_parallelism().map_or(1, NonZero::get),
                _ => threads,
            },
        })
    }

    /// Reads each scalar only when it is asked for, so that no copy of them all is made.
    pub(crate) fn scalars<'a>(
        &self,
        items: &'a Items,
    ) -> Result<impl Iterator<Item = Scalar> + use<'a>> {
        let read = if self.big_endian { Scalar::from_be_bytes } else { Scalar::from_le_bytes };
        if let Some(Err(error)) = items.iter().next().map(read) {
            return fail(ENDOMUL_BAD_ARGUMENT, format_args!("scalar_size: {error}"));
        }
        Ok(items.iter().map(move |bytes| read(bytes).expect("it is as long as the first")))
    }

    /// Whether this is a copy for work on several threads.
    pub(crate) fn is_parallel(&self) -> bool {
        self.slots.parallel
    }

    /// This curve, for work inside [`Curve::spread`].
    pub(crate) fn parallel(&self) -> Self {
        if self.threads == 1 {
            return self.clone();
        }
        Self { multiplier: self.multiplier.parallel(), slots: self.slots.parallel(), ..*self }
    }

    /// Runs `work` for `count` items on the handle's threads, which end with the call.
    pub(crate) fn spread<T: Send>(
        &self,
        count: usize,
        work: impl FnOnce(&Self) -> T + Send,
    ) -> Result<T> {
        if self.threads == 1 {
            return Ok(work(self));
        }
        let pool = Pool::new(count.clamp(1, self.threads))
            .map_err(|error| Failure(ENDOMUL_NO_THREAD, format!("starting a thread: {error}")))?;
        Ok(match pool.get() {
            Some(pool) => pool.install(|| work(&self.parallel())),
            None => work(self),
        })
    }
}

#[cfg(unix)]
fn path_of(path: &CStr) -> Result<&Path> {
    Ok(Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(path.to_bytes())))
}

#[cfg(not(unix))]
fn path_of(path: &CStr) -> Result<&Path> {
    path.to_str().map(Path::new).or_else(|_| fail(ENDOMUL_BAD_ARGUMENT, "path is not UTF-8"))
}

/// Opens a shipped curve by its name or an alias, in any letter case. `threads` is the most that a
/// batch or a sum uses: 1 for the caller's alone, 0 for one on each core. A failure stores null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_curve_named(
    out: *mut *mut Curve,
    name: *const c_char,
    flags: u32,
    threads: usize,
) -> Status {
    let find = || {
        // SAFETY: the caller's contract.
        let name = unsafe { pointers::string("name", name) }?.to_string_lossy();
        endomul::Curve::named(&name).or_else(|e| fail(e.into(), format_args!("{name}: {e}")))
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { pointers::create(out, || Curve::open(flags, threads, find)) })
}

/// Like endomul_curve_named, for the curve that a file defines. Its constants, some kilobytes,
/// stay in memory until the program ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_curve_from_file(
    out: *mut *mut Curve,
    path: *const c_char,
    flags: u32,
    threads: usize,
) -> Status {
    let find = || {
        // SAFETY: the caller's contract.
        let path = path_of(unsafe { pointers::string("path", path) }?)?;
        endomul::Curve::from_file(path).or_else(|error| fail(ENDOMUL_BAD_CURVE_FILE, error))
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { pointers::create(out, || Curve::open(flags, threads, find)) })
}

/// Opens `curve` again, to read points in the encoding `input` and to write them in `output`. The
/// names are those of the command, such as "usual", "arkworks" or "bip340". A failure stores null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_curve_with_encodings(
    out: *mut *mut Curve,
    curve: *const Curve,
    input: *const c_char,
    output: *const c_char,
) -> Status {
    let make = || {
        // SAFETY: the caller's contract.
        let (curve, input, output) = unsafe {
            (
                pointers::handle("curve", curve)?,
                pointers::string("input", input)?,
                pointers::string("output", output)?,
            )
        };
        let slots = curve
            .slots
            .with_encodings(input.to_string_lossy().parse()?, output.to_string_lossy().parse()?)?;
        Ok(Curve { slots, ..*curve })
    };
    // SAFETY: the caller's contract.
    guard(|| unsafe { pointers::create(out, make) })
}

/// Stores the bytes that each result takes, and the bytes of the group's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_curve_sizes(
    curve: *const Curve,
    point_size: *mut usize,
    order_size: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's contract.
        let (curve, point_size, order_size) = unsafe {
            (
                pointers::handle("curve", curve)?,
                Output::new("point_size", point_size, 1)?,
                Output::new("order_size", order_size, 1)?,
            )
        };
        point_size.set(curve.slots.size());
        order_size.set(curve.order_size);
        Ok(())
    })
}

/// Frees a curve, or does nothing to null. Its tables and prepared points stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn endomul_curve_free(curve: *mut Curve) {
    // SAFETY: the caller's contract.
    unsafe { pointers::free(curve) }
}
