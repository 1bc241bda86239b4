//! The tables of generators, which stay until the program ends.

use alloc::boxed::Box;
use std::sync::OnceLock;

use super::FixedBase;
use crate::backend::Backend;
use crate::method::Loop;
use crate::{Curve, Multiplier};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Fastest { constant_time: bool },
    Joint { window: usize, signed: bool },
}

/// A list that only grows, so that threads read it without a lock.
struct Node {
    key: (Curve, Backend, Form),
    base: OnceLock<FixedBase>,
    next: OnceLock<Box<Node>>,
}

static FIRST: OnceLock<Box<Node>> = OnceLock::new();

/// Returns the generator as the multiplier keeps it, or `None` if its method has no table.
pub(super) fn kept(multiplier: &Multiplier) -> Option<&'static FixedBase> {
    let Multiplier { curve, plan, named, .. } = multiplier;
    let form = match plan.run {
        Loop::JointVartime { window, signed } => Form::Joint { window, signed },
        _ if *named => return None,
        run => Form::Fastest { constant_time: run.is_constant_time() },
    };
    let (key, mut link) = ((*curve, curve.context().backend, form), &FIRST);
    loop {
        let node = link
            .get_or_init(|| Box::new(Node { key, base: OnceLock::new(), next: OnceLock::new() }));
        if node.key == key {
            let build = || FixedBase::new(multiplier, curve.generator(), multiplier.usual_bytes());
            return Some(node.base.get_or_init(build));
        }
        link = &node.next;
    }
}
