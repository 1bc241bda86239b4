//! The progress bar, which draws only when standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar over `length` bytes of input, or a spinner if the length is unknown. It clears itself.
pub fn bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{wide_bar} {percent:>3}%  {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {bytes} read in {elapsed}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
        .with_finish(ProgressFinish::AndClear)
}
