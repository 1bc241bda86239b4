//! Turns the caller's pointers into references. Each function relies on the caller's contract in
//! `lib.rs`.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::slice::{self, ChunksExact};

use crate::status::Status::*;
use crate::status::{Result, fail};

fn not_null<T>(name: &str, pointer: *const T) -> Result<()> {
    if pointer.is_null() {
        fail(ENDOMUL_NULL_POINTER, format_args!("{name} is null"))
    } else {
        Ok(())
    }
}

/// The bytes of an array, which no object can exceed.
fn extent(name: &str, size: usize, count: usize) -> Result<usize> {
    match size.checked_mul(count).filter(|&bytes| isize::try_from(bytes).is_ok()) {
        Some(bytes) => Ok(bytes),
        None => fail(
            ENDOMUL_BAD_ARGUMENT,
            format_args!("{name}: {count} items of {size} bytes exceed the address space"),
        ),
    }
}

pub unsafe fn handle<'a, T>(name: &str, pointer: *const T) -> Result<&'a T> {
    not_null(name, pointer)?;
    // SAFETY: it is not null, so by the contract it is a live handle.
    Ok(unsafe { &*pointer })
}

pub unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: by the contract it is a live handle, and those come from `Box::into_raw`.
        drop(unsafe { Box::from_raw(pointer) });
    }
}

pub unsafe fn string<'a>(name: &str, pointer: *const c_char) -> Result<&'a CStr> {
    not_null(name, pointer)?;
    // SAFETY: it is not null, so by the contract it is a string that ends in a zero byte.
    Ok(unsafe { CStr::from_ptr(pointer) })
}

/// A checked array of inputs. An [`Output`] may overlap it, so it is a reference only while it is
/// being read.
#[derive(Clone, Copy)]
pub struct Items {
    pointer: *const u8,
    size: usize,
    count: usize,
}

// SAFETY: it stands for a `&[u8]`.
unsafe impl Send for Items {}

pub unsafe fn items(name: &str, pointer: *const u8, size: usize, count: usize) -> Result<Items> {
    if count == 0 {
        return Ok(Items { pointer: std::ptr::dangling(), size: 1, count });
    }
    not_null(name, pointer)?;
    if size == 0 {
        return fail(ENDOMUL_BAD_ARGUMENT, format_args!("{name}: the size is 0"));
    }
    extent(name, size, count).map(|_| Items { pointer, size, count })
}

impl Items {
    pub fn iter(&self) -> ChunksExact<'_, u8> {
        self.as_slice().chunks_exact(self.size)
    }

    fn sizes(&self) -> impl Iterator<Item = usize> {
        self.as_slice().as_chunks().0.iter().map(|&bytes| usize::from_ne_bytes(bytes))
    }

    pub fn as_slice(&self) -> &[u8] {
        // SAFETY: `items` checked the pointer and the length, and by the contract the bytes exist.
        unsafe { slice::from_raw_parts(self.pointer, self.size * self.count) }
    }
}

/// Checked inputs of different lengths, one after another.
#[derive(Clone, Copy)]
pub struct Strings {
    bytes: Items,
    lengths: Items,
}

/// Some bytes, which may be none.
pub unsafe fn bytes(name: &str, pointer: *const u8, len: usize) -> Result<Items> {
    // SAFETY: the caller's contract.
    unsafe { items(name, pointer, 1, len) }
}

pub unsafe fn strings(
    name: &str,
    pointer: *const u8,
    lengths: *const usize,
    count: usize,
) -> Result<Strings> {
    // SAFETY: the caller's contract.
    let lengths = unsafe { items("lengths", lengths.cast(), size_of::<usize>(), count) }?;
    let total = lengths.sizes().fold(0, usize::saturating_add);
    // SAFETY: the caller's contract.
    Ok(Strings { bytes: unsafe { bytes(name, pointer, total) }?, lengths })
}

impl Strings {
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.lengths.sizes().scan(self.bytes.as_slice(), |rest, len| rest.split_off(..len))
    }
}

/// Checked room for a result. It stays a raw pointer until the inputs have been read.
pub struct Output<T> {
    pointer: *mut T,
    count: usize,
}

// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Send> Send for Output<T> {}

impl<T: Copy> Output<T> {
    pub unsafe fn new(name: &str, pointer: *mut T, count: usize) -> Result<Self> {
        if extent(name, size_of::<T>(), count)? != 0 {
            not_null(name, pointer)?;
        }
        Ok(Self { pointer, count })
    }

    /// Sets every item to `value`, and lends them to `write`.
    pub fn fill<R>(self, value: T, write: impl FnOnce(&mut [T]) -> R) -> R {
        if self.count == 0 {
            return write(&mut []);
        }
        // SAFETY: `new` checked the pointer and the length, and by the contract the room is ours.
        // No reference to an input is in use. The items are initialised before they are lent.
        write(unsafe {
            slice::from_raw_parts_mut(self.pointer.cast(), self.count)
                .fill(MaybeUninit::new(value));
            slice::from_raw_parts_mut(self.pointer, self.count)
        })
    }

    pub fn set(self, value: T) {
        self.fill(value, |_| ());
    }
}

impl Output<u8> {
    /// Room for `count` points of `size` bytes, in a buffer `out` of `len`.
    pub unsafe fn points(out: *mut u8, len: usize, size: usize, count: usize) -> Result<Self> {
        let needed = extent("out", size, count)?;
        // SAFETY: it is returned only if `needed` is within the `len` bytes of the contract.
        let output = unsafe { Self::new("out", out, needed) }?;
        if len < needed {
            return fail(
                ENDOMUL_SHORT_BUFFER,
                format_args!("out has {len} bytes, but the result takes {needed}"),
            );
        }
        Ok(output)
    }
}

/// Stores the handle that `make` returns in `*out`, or null if it fails.
pub unsafe fn create<T>(out: *mut *mut T, make: impl FnOnce() -> Result<T>) -> Result<()> {
    not_null("out", out)?;
    let store = |handle| {
        // SAFETY: it is not null, so by the contract it has room for a pointer.
        unsafe { out.write(handle) }
    };
    store(std::ptr::null_mut());
    store(Box::into_raw(Box::new(make()?)));
    Ok(())
}
