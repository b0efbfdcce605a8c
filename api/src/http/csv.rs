//! CSV that is safe to open in a spreadsheet.

use actix_web::http::header;
use actix_web::{HttpResponse, HttpResponseBuilder};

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

/// One line, as RFC 4180 has it.
pub fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let cells: Vec<_> = cells.into_iter().map(|text| cell(text.as_ref())).collect();
    cells.join(",") + "\r\n"
}

/// A cell that a spreadsheet would run as a formula gets an apostrophe. Semicolons and tabs are
/// quoted too, since some locales split on them.
fn cell(text: &str) -> String {
    let is_number = text.trim_start_matches('-').parse::<f64>().is_ok_and(f64::is_finite)
        && !text.contains('+')
        && !text.starts_with("--");
    let is_formula = text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula && !is_number { "'" } else { "" };
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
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
