//! Reads one cell of a roster. A refusal is a sentence for the organiser.

use chrono::{Datelike, Days, NaiveDate};
use matchbook_core::name_key;

use crate::Division;
use crate::people::{full_name, is_suffix};

const EARLIEST_YEAR: i32 = 1900;
const LONGEST_QUOTE: usize = 40;
/// A shorter number after a name may be part of a handle.
const SHORTEST_STRAY_ID: usize = 4;
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// The cell, unless it is empty or says that it is.
pub(super) fn given(cell: &str) -> Option<&str> {
    const BLANKS: [&str; 9] = ["", "?", "na", "none", "null", "nan", "unknown", "tbd", "tba"];
    Some(cell).filter(|cell| !BLANKS.contains(&name_key(cell).as_str()))
}

pub(super) fn one_line(cell: &str) -> String {
    cell.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn quoted(cell: &str) -> String {
    let cell = one_line(cell);
    let more = if cell.chars().count() > LONGEST_QUOTE { "…" } else { "" };
    format!("\"{}{more}\"", cell.chars().take(LONGEST_QUOTE).collect::<String>())
}

/// The name with the first name first, and without a list's bullet or number.
pub(super) fn name(cell: &str) -> Result<String, String> {
    let name = one_line(cell);
    let is_marker = |word: &str| {
        let number = word.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u16>().is_ok());
        number || ["-", "*", "•", "–"].contains(&word)
    };
    let name = name.split_once(' ').filter(|(word, _)| is_marker(word)).map_or(&*name, |it| it.1);
    if name.is_empty() {
        return Err("This line has no name.".into());
    }
    if !name.contains(char::is_alphabetic) || name.starts_with(['#', '=']) {
        return Err(format!("{} is not a name.", quoted(name)));
    }
    // A name is public, so an id or a birth date must not slip in with it.
    let is_detail = |word: &str| {
        !word.contains(char::is_alphabetic)
            && word.chars().filter(char::is_ascii_digit).count() >= SHORTEST_STRAY_ID
    };
    if let Some(detail) = name.split([' ', ',', ';', '|']).find(|word| is_detail(word)) {
        return Err(format!("The name holds {}. Give that a column of its own.", quoted(detail)));
    }
    let parts = name.split(',').map(str::trim).filter(|part| !part.is_empty());
    let (suffixes, parts): (Vec<_>, Vec<_>) = parts.partition(|part| is_suffix(part));
    let whole = match parts[..] {
        [] => String::new(),
        [whole] => whole.to_owned(),
        [last, first] => full_name(first, last),
        _ => return Err(format!("{} has too many commas to be one name.", quoted(name))),
    };
    Ok(one_line(&format!("{whole} {}", suffixes.join(" "))))
}

pub(super) fn digit_groups(cell: &str) -> Vec<&str> {
    cell.split(|c: char| !c.is_ascii_digit()).filter(|group| !group.is_empty()).collect()
}

/// The digits of a number that a spreadsheet may have given thousands and a fraction of zero.
pub(super) fn whole_number(cell: &str) -> Option<String> {
    let mut groups: Vec<_> = cell.split([',', '.', ' ', '\'']).collect();
    if groups.len() > 1 {
        groups.pop_if(|last| ["0", "00"].contains(last));
    }
    let (first, rest) = groups.split_first()?;
    let is_grouped = rest.is_empty() || first.len() <= 3 && rest.iter().all(|it| it.len() == 3);
    let digits = groups.concat();
    let is_number = !first.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_grouped && is_number).then_some(digits)
}

pub(super) fn id(cell: &str) -> Result<String, String> {
    let cell = cell.trim_start_matches('#');
    if let Some(digits) = whole_number(cell) {
        return Ok(digits);
    }
    if cell.contains(['.', ',', '+']) && cell.replace(',', ".").parse::<f64>().is_ok() {
        let cell = quoted(cell);
        return Err(format!("A spreadsheet has rounded the player ID {cell}. Save it as text."));
    }
    if !cell.contains(|c: char| c.is_ascii_digit()) || cell.contains(['/', '\n']) {
        return Err(format!("{} is not a player ID.", quoted(cell)));
    }
    Ok(one_line(cell))
}

/// Spreadsheets drop an id's leading zeros, so they do not count.
pub fn is_same_id(one: &str, other: &str) -> bool {
    one.trim_start_matches('0') == other.trim_start_matches('0')
}

pub(super) fn has_month(cell: &str) -> bool {
    let is_month = |word: &str| {
        let word = word.to_lowercase();
        word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&word))
    };
    let words = cell.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 3);
    let (months, others): (Vec<_>, Vec<_>) = words.partition(|word| is_month(word));
    months.len() == 1 && others.iter().all(|word| word.ends_with("day"))
}

/// The order of day and month does not matter, so only a doubt about the year is refused.
pub(super) fn birth_year(cell: &str, this_year: i32) -> Result<i16, String> {
    let mut years = match whole_number(cell) {
        Some(digits) => years_of_number(&digits),
        None => years_of_date(cell, this_year),
    };
    years.retain(|year| (EARLIEST_YEAR..=this_year).contains(year));
    years.dedup();
    let cell = quoted(cell);
    match years[..] {
        [year] => i16::try_from(year).map_err(|cause| cause.to_string()),
        [one, other] => {
            Err(format!("{cell} could be in {one} or {other}. Write the year in full."))
        }
        _ => Err(format!("{cell} is not a year or date of birth. Write the year in four digits.")),
    }
}

fn years_of_number(digits: &str) -> Vec<i32> {
    let year_as = |format| NaiveDate::parse_from_str(digits, format).ok().map(|day| day.year());
    match digits.len() {
        4 => digits.parse().into_iter().collect(),
        // A spreadsheet's date that has lost its format is a count of days.
        5 => {
            let start = NaiveDate::from_ymd_opt(1899, 12, 30).zip(digits.parse().ok());
            let day = start.and_then(|(start, days)| start.checked_add_days(Days::new(days)));
            day.map(|day| day.year()).into_iter().collect()
        }
        8 => ["%Y%m%d", "%d%m%Y", "%m%d%Y"].into_iter().filter_map(year_as).collect(),
        _ => Vec::new(),
    }
}

fn years_of_date(cell: &str, this_year: i32) -> Vec<i32> {
    // What follows the date is a time of day.
    let date =
        cell.split_once(':').map_or(cell, |(date, _)| date.trim_end_matches(char::is_numeric));
    let groups = digit_groups(date);
    let full = groups.iter().filter(|group| group.len() == 4);
    let full: Vec<i32> = full.filter_map(|group| group.parse().ok()).collect();
    if !full.is_empty() {
        return full;
    }
    let numbers: Vec<i32> = groups.iter().map(|group| group.parse().unwrap_or(i32::MAX)).collect();
    let is_day = |month, day| (1..=12).contains(&month) && (1..=31).contains(&day);
    let (first, last) = match numbers[..] {
        [day, _] => (false, has_month(date) && is_day(1, day)),
        // Dates with dots or an unpadded part do not begin with the year.
        [a, b, c] => (
            is_day(b, c) && !date.contains('.') && groups.iter().all(|group| group.len() == 2),
            is_day(a, b) || is_day(b, a),
        ),
        _ => (false, false),
    };
    let short = [groups.first().filter(|_| first), groups.last().filter(|_| last)];
    let short = short.into_iter().flatten().filter(|group| group.len() == 2);
    let latest = |year: i32| this_year - (this_year - year).rem_euclid(100);
    short.filter_map(|group| group.parse().ok()).map(latest).collect()
}

/// Whether the cell can only be a division. "Jr" could also end a name.
pub(super) fn is_division(cell: &str) -> bool {
    cell.len() > "Jr.".len() && division(cell).is_ok()
}

pub(super) fn division(cell: &str) -> Result<Division, String> {
    match name_key(cell).trim_end_matches("division") {
        "junior" | "juniors" | "jr" | "j" => Ok(Division::Junior),
        "senior" | "seniors" | "sr" | "s" => Ok(Division::Senior),
        "master" | "masters" | "ma" | "m" => Ok(Division::Masters),
        _ => Err(format!("{} is not a division. Write Junior, Senior or Masters.", quoted(cell))),
    }
}
