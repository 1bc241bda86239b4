//! Reads a header: finds the named columns, or checks that the names fit their positions.

use super::cells::{Cells, UNDIVIDED};
use super::columns::{Columns, Table};
use super::fields::{self, Fields};
use super::tidy;

/// What a column's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Index,
    Scalar,
    Point,
}

/// Each role's whole names, and the words that give it to a longer name. The last word decides.
const ROLES: [(Role, &str, &str); 3] = [
    (Role::Index, "# i no nr row line rownum rowid uid userid unnamed", "id index idx seq"),
    (
        Role::Scalar,
        "k d sk coefficient",
        "scalar scalars secret secrets secretkey priv private privkey privatekey exponent multiplier",
    ),
    (
        Role::Point,
        "x y px py pk sharedsecret",
        "point points pub public pubkey pubkeys publickey publickeys",
    ),
];

pub const HAS_INDEX: &str = "has an index column";

/// A line that may be a header.
pub struct Header {
    delimiter: u8,
    /// Without quotes or padding.
    names: Vec<String>,
    is_padded: bool,
}

impl Header {
    fn cut(line: &str, delimiter: u8) -> Self {
        let mut cells = Cells::new(delimiter);
        cells.read(line.as_bytes());
        let is_padded = cells.iter().any(|name| name.trim_ascii() != name);
        Self { delimiter, names: cells.iter().map(normal).collect(), is_padded }
    }

    /// Every way to cut `line` into names, the likeliest first.
    fn readings(line: &[u8]) -> Vec<Self> {
        let line = tidy::plain_lossy(line);
        let used = b"\t;,".iter().filter(|delimiter| line.as_bytes().contains(delimiter));
        let mut all = Vec::from_iter(used.map(|&delimiter| Self::cut(&line, delimiter)));
        all.sort_by_key(|header| std::cmp::Reverse(header.names.len()));
        all.extend([UNDIVIDED, b' '].map(|delimiter| Self::cut(&line, delimiter)));
        all
    }

    /// Reads a title as a header. Spaces part columns only if each word is a known name.
    pub fn of(line: &[u8]) -> Self {
        let data = if is_numbered(line) { line } else { fields::split_comment(line).0 };
        let mut readings = Self::readings(data);
        let is_spaced = |last: &mut Self| {
            last.names.len() > 1
                && last.names.iter().all(|name| role(name).is_some() && !name.contains([',', ';']))
        };
        let spaced = readings.pop_if(is_spaced);
        spaced.filter(|_| readings.len() == 1).unwrap_or_else(|| readings.swap_remove(0))
    }

    /// The table whose header is `line`, or else the indexes of the names that it lacks.
    pub fn find(line: &[u8], wanted: &[String]) -> Result<Found, Vec<usize>> {
        let wanted = Vec::from_iter(wanted.iter().map(|name| normal(name.as_bytes())));
        let lacking = |header: &Self| {
            Vec::from_iter((0..wanted.len()).filter(|&i| header.places(&wanted[i]).is_empty()))
        };
        let mut readings = Self::readings(line);
        let is_divided = readings.len() > 2;
        readings.retain(|header| header.delimiter != b' ' || !is_divided);
        let best = readings.into_iter().min_by_key(|header| lacking(header).len());
        let header = best.expect("a line has a reading as one cell");
        let places = Vec::from_iter(wanted.iter().map(|name| header.places(name)));
        match places.iter().position(|places| places.len() > 1) {
            _ if places.iter().any(Vec::is_empty) => Err(lacking(&header)),
            Some(index) => Ok(Found::Twice(index)),
            None => Ok(Found::Table(header.table(places.concat()))),
        }
    }

    /// The columns that have this `name`, in either case.
    fn places(&self, name: &str) -> Vec<usize> {
        let name = name.to_lowercase();
        (0..self.names.len()).filter(|&i| self.names[i].to_lowercase() == name).collect()
    }

    fn table(&self, wanted: Vec<usize>) -> Table {
        let Self { delimiter, is_padded, .. } = *self;
        Table { delimiter, width: self.names.len(), wanted, is_named: true, is_padded }
    }

    /// The table in which columns count by position.
    pub fn positional_table(&self) -> Table {
        Table { is_named: false, ..self.table((0..self.width()).collect()) }
    }

    /// The number of columns, up to the last one with a name.
    pub fn width(&self) -> usize {
        self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether most names are known ones. A title such as `Export ID,77` may have one by chance.
    pub fn is_known(&self) -> bool {
        let named = || self.names.iter().filter(|name| !name.is_empty());
        2 * named().filter_map(|name| role(name)).count() > named().count() && !self.is_phrase()
    }

    /// Whether it is one cell of several words, as titles are.
    pub fn is_phrase(&self) -> bool {
        self.width() == 1 && self.names[0].contains(' ')
    }

    /// Whether each name is like `(hex)`, or a rule like `===`.
    pub fn is_units(&self) -> bool {
        let is_unit = |name: &String| name.starts_with(['(', '[']) && name.ends_with([')', ']']);
        self.names.iter().all(|name| is_unit(name) || name.chars().all(|c| "=_* ".contains(c)))
    }

    /// Takes leading tabs for padding, since the rows have them too.
    pub fn drop_indent(&mut self) {
        let indent = self.names.iter().take_while(|name| name.is_empty()).count();
        self.names.drain(..if self.delimiter == b'\t' { indent } else { 0 });
    }

    /// Says how the names contradict what the positions mean, if they do.
    pub fn contradiction(&self, columns: Columns) -> Option<&'static str> {
        let names = &self.names[..self.width()];
        let roles = Vec::from_iter(names.iter().map(|name| role(name)));
        let place = |name| self.places(name).first().copied();
        let has_index = names.first()?.is_empty() || roles.contains(&Some(Role::Index));
        Some(match columns {
            Columns::Scalar => return None,
            _ if has_index && names.len() > 1 => HAS_INDEX,
            Columns::Points | Columns::Pairs if roles.contains(&Some(Role::Scalar)) => {
                "has a column of scalars"
            }
            Columns::Terms if roles[0] == Some(Role::Point) => "starts with a point",
            Columns::Terms if roles[1..].contains(&Some(Role::Scalar)) => {
                "has the scalar in a later column"
            }
            _ if place("y")? < place("x")? => "has y before x",
            _ => return None,
        })
    }
}

/// A header that has every wanted name.
pub enum Found {
    Table(Table),
    /// The name of this index is that of two columns.
    Twice(usize),
}

/// Whether the line starts with a cell `#`, as a header of row numbers does and no comment.
pub fn is_numbered(line: &[u8]) -> bool {
    matches!(line, [b'#', b',' | b';', ..])
}

fn normal(name: &[u8]) -> String {
    tidy::plain_lossy(name).trim().trim_matches(fields::QUOTES).trim().into()
}

/// Whether `line` and the `row` below it are a table between spaces that starts with an index: one
/// that is named, or pandas' own, which has no name and starts at 0.
pub fn has_spaced_index(line: &[u8], row: &Fields) -> bool {
    let names = Header::cut(tidy::plain_lossy(line).trim(), b' ').names;
    if line.starts_with(b" ") && names.len() + 1 == row.count {
        return row.first_and_rest().0 == "0";
    }
    names.len() == row.count && row.count > 1 && role(&names[0]) == Some(Role::Index)
}

/// The words of a name, in lower case. `publicKey` has two, as `public_key` does.
fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.chars());
    let is_letter = |c: char| c.is_alphabetic() || c == '#';
    let is_one_word = |&a: &char, &b: &char| {
        is_letter(a) && is_letter(b) && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(is_one_word).filter(|word| is_letter(word[0]));
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

fn role(name: &str) -> Option<Role> {
    let words = words(name);
    let find = |word: &str, is_whole: bool| {
        let has = |list: &str| list.split(' ').any(|known| known == word);
        ROLES.iter().find(|(_, names, words)| has(words) || is_whole && has(names)).map(|it| it.0)
    };
    // More words make a sentence, which names no column.
    let by_word = || words.iter().rev().find_map(|word| find(word, false));
    find(&words.concat(), true)
        .or_else(|| by_word().filter(|_| words.len() <= 3 || !name.contains(' ')))
}
