//! A paper's chart: for each claim a bar of our value, and a mark at the published one.

use svg::Document;
use svg::node::element::{Group, Rectangle, Text};

use super::claim::{Claim, Section, figure};
use super::papers::Findings;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 20.0;
/// Where the labels end and the bars start, and the length of the longest.
const AXIS: f64 = 430.0;
const SPAN: f64 = 360.0;
/// Where the columns of published and measured values end.
const COLUMNS: [f64; 2] = [WIDTH - MARGIN - 72.0, WIDTH - MARGIN];
const LINE: f64 = 22.0;

const INK: &str = "#1f2328";
const FAINT: &str = "#59636e";
/// Blue and orange, which colour-blind readers tell apart.
const AGREES: &str = "#2f7ec7";
const DISAGREES: &str = "#d95f02";
const RANGE: &str = "#dde2e8";

/// Each shape is centred on the height `y`.
fn bar(from: f64, to: f64, y: f64, height: f64, colour: &str) -> Rectangle {
    let tenths = |value: f64| (value * 10.0).round() / 10.0;
    let shape = Rectangle::new().set("x", tenths(from)).set("width", tenths(to - from));
    shape.set("y", y - height / 2.0).set("height", height).set("fill", colour)
}

fn mark(x: f64, y: f64) -> Rectangle {
    bar(x - 1.0, x + 1.0, y, 18.0, INK)
}

fn text(content: impl Into<String>, x: f64, y: f64) -> Text {
    Text::new(content).set("x", x).set("y", y + 4.0)
}

fn text_ending(content: impl Into<String>, x: f64, y: f64) -> Text {
    text(content, x, y).set("text-anchor", "end")
}

/// The values that agree with the published one.
fn range(claim: &Claim) -> [f64; 2] {
    let shares = claim.kind.tolerance().map_or([0.0, 1.0], |share| [1.0 - share, 1.0 + share]);
    shares.map(|share| share * claim.published)
}

fn legend(y: f64) -> Group {
    let swatch = |x: f64, height, colour| bar(x, x + 18.0, y, height, colour);
    let items = [
        (swatch(MARGIN, 8.0, AGREES), MARGIN, "measured, agrees"),
        (swatch(180.0, 8.0, DISAGREES), 180.0, "measured, disagrees"),
        (mark(374.0, y), 358.0, "published"),
        (swatch(480.0, 16.0, RANGE), 480.0, "range that agrees"),
    ];
    let add = |group: Group, (shape, x, name)| group.add(shape).add(text(name, x + 24.0, y));
    items.into_iter().fold(Group::new(), add)
}

/// Takes a line for the heading at `top`, and one for each claim.
fn panel(section: &Section, top: f64) -> Group {
    let reach = |claim: &Claim| claim.measured.max(range(claim)[1]);
    let most = section.claims.iter().map(reach).fold(f64::MIN_POSITIVE, f64::max);
    let x = |value: f64| AXIS + SPAN * value / most;
    let mut group =
        Group::new().add(text(section.heading(), MARGIN, top).set("font-weight", "bold"));
    for (title, end) in ["published", "measured"].into_iter().zip(COLUMNS) {
        group = group.add(text_ending(title, end, top).set("fill", FAINT));
    }
    for (line, claim) in (1..).zip(&section.claims) {
        let (y, [least, greatest]) = (top + LINE * f64::from(line), range(claim));
        let (colour, ink) = if claim.agrees() { (AGREES, INK) } else { (DISAGREES, DISAGREES) };
        group = group
            .add(text_ending(&claim.label, AXIS - 10.0, y))
            .add(bar(x(least), x(greatest), y, 16.0, RANGE))
            .add(bar(AXIS, x(claim.measured), y, 8.0, colour))
            .add(mark(x(claim.published), y))
            .add(text_ending(figure(claim.published), COLUMNS[0], y))
            .add(text_ending(figure(claim.measured), COLUMNS[1], y).set("fill", ink));
    }
    group
}

pub fn draw(Findings { paper, sections }: &Findings, machine: &str) -> String {
    let about = paper.about();
    let title = text(format!("{}: {}", about.authors, about.subject), MARGIN, 26.0);
    let mut content = Group::new()
        .add(title.set("font-size", 16).set("font-weight", "bold"))
        .add(text(machine, MARGIN, 26.0 + LINE).set("fill", FAINT))
        .add(legend(30.0 + 2.0 * LINE));
    let mut top = 26.0 + 4.0 * LINE;
    for section in sections.iter().filter(|section| section.charted) {
        content = content.add(panel(section, top));
        top += LINE * (section.claims.len() as f64 + 2.0);
    }
    let height = top - LINE + 6.0;
    // The background keeps the chart legible on a dark page.
    let document = Document::new()
        .set("viewBox", (0.0, 0.0, WIDTH, height))
        .set("width", WIDTH)
        .set("height", height)
        .add(bar(0.0, WIDTH, height / 2.0, height, "#ffffff"))
        .add(content.set("font-family", "sans-serif").set("font-size", 12).set("fill", INK));
    format!("{document}\n")
}
