//! CSV that is safe to open in a spreadsheet.

use actix_web::http::header;
use actix_web::{HttpResponse, HttpResponseBuilder};
use csv::{QuoteStyle, Terminator, WriterBuilder};

/// Without it, Excel reads UTF-8 as a legacy code page.
pub const BOM: &str = "\u{feff}";

/// The start of an answer that a browser saves as `file_name`, which must not be users' text.
pub fn attachment(file_name: &str) -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.content_type("text/csv; charset=utf-8");
    let disposition = format!("attachment; filename=\"{file_name}\"");
    response.insert_header((header::CONTENT_DISPOSITION, disposition));
    response
}

/// One line, as RFC 4180 has it. Semicolons and tabs are quoted too, since spreadsheets in some
/// locales split on them.
pub fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let cells: Vec<_> = cells.into_iter().map(|text| guard_formula(text.as_ref())).collect();
    // The writer can quote one more character, the one that it takes to start comments. That is
    // the semicolon here, so a row with a tab is quoted throughout.
    let has_tab = cells.iter().any(|cell| cell.contains('\t'));
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .comment(Some(b';'))
        .quote_style(if has_tab { QuoteStyle::Always } else { QuoteStyle::Necessary })
        .from_writer(Vec::new());
    writer.write_record(&cells).expect("writing to memory cannot fail");
    let line = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(line).expect("the cells are UTF-8")
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn guard_formula(text: &str) -> String {
    let is_number = text.trim_start_matches('-').parse::<f64>().is_ok_and(f64::is_finite)
        && !text.contains('+')
        && !text.starts_with("--");
    let is_formula = text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula && !is_number { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::row;

    #[test]
    fn a_formula_becomes_text_and_a_number_stays_a_number() {
        assert_eq!(row(["=1+1", " @A1", "-2+3", "-2.5", "+1"]), "'=1+1,' @A1,'-2+3,-2.5,'+1\r\n");
        assert_eq!(row(["＝1", "--1", "-inf", "1e3"]), "'＝1,'--1,'-inf,1e3\r\n");
    }

    #[test]
    fn only_a_cell_that_a_spreadsheet_could_split_is_quoted() {
        assert_eq!(row(["a,\"b\"", "x;=1", "=1;2", ""]), "\"a,\"\"b\"\"\",\"x;=1\",\"'=1;2\",\r\n");
        assert_eq!(row(["a\nb", "\r=1", "a\\\"b"]), "\"a\nb\",\"'\r=1\",\"a\\\"\"b\"\r\n");
        assert_eq!(row(["", " Flabébé ", "#1", "O'Neil", ""]), ", Flabébé ,#1,O'Neil,\r\n");
    }

    #[test]
    fn a_tab_is_quoted() {
        assert_eq!(row(["\t=1", "x\t=1"]), "\"'\t=1\",\"x\t=1\"\r\n");
    }
}
