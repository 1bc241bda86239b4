//! The progress bar, which draws only when standard error is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar over `length` bytes of input, or a spinner if the length is unknown. It clears itself.
pub fn bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{wide_bar} {percent:>3}%  {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {bytes} read in {elapsed}"),
    };
    styled(bar, template)
}

/// A spinner that counts `what`, and keeps turning through a long step. It clears itself.
pub fn counter(what: &'static str) -> ProgressBar {
    let counter = styled(ProgressBar::new_spinner(), "{spinner} {pos} {msg} in {elapsed}");
    counter.set_message(what);
    counter.enable_steady_tick(Duration::from_millis(100));
    counter
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
        .with_finish(ProgressFinish::AndClear)
}
