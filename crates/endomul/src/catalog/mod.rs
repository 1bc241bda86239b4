pub(crate) mod handles {}
pub(crate) static ALL: &[crate::Curve] = &[];
