//! Splits a roster into rows and cells.

use matchbook_core::{ReadError, name_key};

use super::{MAX_LINES, header};

/// The comma is last, because names and dates hold commas too.
const DELIMITERS: [u8; 4] = *b"\t;|,";

pub(super) struct Row {
    pub line: u32,
    /// Trimmed, and without the empty ones at the end.
    pub cells: Vec<String>,
    /// Its commas are followed by spaces, as in "Ketchum, Ash".
    pub is_prose: bool,
}

impl Row {
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn is_comment(&self) -> bool {
        let first = self.filled().next().unwrap_or_default();
        let is_remark = first.starts_with("# ") || first.starts_with("//");
        let word = name_key(first.split([':', '(']).next().unwrap_or_default());
        is_remark || ["total", "totals", "grandtotal"].contains(&word.as_str())
    }
}

/// Splits at the delimiter that gives the best header, or else at the one that most lines have.
pub(super) fn split(text: &str) -> Result<Vec<Row>, ReadError> {
    let merit = |&delimiter: &u8| {
        let Ok(rows) = split_at(text, delimiter) else { return (0, true, 0) };
        let columns = header::best(&rows).map_or(0, |(_, columns)| columns);
        let divided = rows.iter().filter(|row| row.cells.len() > 1).count();
        // Pasted cells may have "Last, First" on every line, and a tab on only a few.
        let is_used = divided > 0 && (delimiter == b'\t' || 2 * divided >= rows.len());
        (if columns > 1 { columns } else { 0 }, is_used, if is_used { 0 } else { divided })
    };
    let present = DELIMITERS.into_iter().rev().filter(|byte| text.as_bytes().contains(byte));
    split_at(text, present.max_by_key(merit).unwrap_or(b','))
}

fn split_at(text: &str, delimiter: u8) -> Result<Vec<Row>, ReadError> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    let (mut rows, mut start, mut next_line) = (Vec::new(), 0, 1_usize);
    while reader.read_record(&mut record).map_err(|cause| ReadError::new(cause.to_string()))? {
        // The reader's own line numbers leave out the blank lines before a record.
        let end = usize::try_from(reader.position().byte()).unwrap_or(text.len());
        let source = text.get(start..end).unwrap_or_default();
        let line = next_line + source.len() - source.trim_start_matches('\n').len();
        let line = u32::try_from(line).unwrap_or(u32::MAX);
        (start, next_line) = (end, next_line + source.matches('\n').count());
        let refuse = |cause: String| Err(ReadError { line: Some(line), cause });
        if source.trim().contains('\n') && source.matches('"').count() % 2 == 1 {
            return refuse("a quotation mark is opened and never closed".into());
        }

        let mut cells: Vec<_> = record.iter().map(unwrapped).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let is_rule = cells.iter().all(|cell| cell.chars().all(|c| "-=_:`~ ".contains(c)));
        // Excel takes a first line such as `sep=;` for the delimiter.
        if is_rule || source.trim_start().starts_with("sep=") {
            continue;
        }
        if rows.len() == MAX_LINES {
            return refuse(format!("a roster has at most {MAX_LINES} lines, so send it in parts"));
        }
        rows.push(Row { line, cells, is_prose: delimiter == b',' && source.contains(", ") });
    }
    Ok(rows)
}

/// Without the marks by which a spreadsheet keeps a cell as text.
fn unwrapped(cell: &str) -> String {
    let cell = cell.trim();
    let opened = cell.strip_prefix("=\"").or_else(|| cell.strip_prefix('"'));
    let quoted = opened.and_then(|rest| rest.strip_suffix('"'));
    let marked = cell.strip_prefix('\'').filter(|rest| rest.starts_with(char::is_numeric));
    quoted.or(marked).unwrap_or(cell).trim().to_owned()
}
