//! The embedded files. `crates/endomul/tests/vectors/README.md` gives their forms.

use endomul::Curve;

static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// A curve may be added without vectors.
pub fn exist(curve: Curve) -> bool {
    FILES.iter().any(|(name, _)| *name == curve.name())
}

/// The fields of each line of a file, which is named without `.txt`.
pub fn lines<const N: usize>(file: &str) -> Vec<[&'static str; N]> {
    let (_, text) = FILES.iter().find(|(name, _)| *name == file).expect(file);
    let data = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    data.map(|line| line.split(' ').collect::<Vec<_>>().try_into().expect(line)).collect()
}

/// The lines about `curve` in a file that serves every curve.
pub fn lines_of(curve: Curve, file: &str) -> Vec<[&'static str; 4]> {
    lines(file).into_iter().filter(|line| line[0] == curve.name()).collect()
}
