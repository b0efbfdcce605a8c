//! The codes by which deck-list tools name sets, where the card data has another code or none.

/// Limitless's codes for promo sets, and those of the card data.
const PROMO_CODES: [(&str, &str); 8] = [
    ("SVP", "PR-SV"),
    ("SP", "PR-SW"),
    ("SWSHP", "PR-SW"),
    ("SMP", "PR-SM"),
    ("XYP", "PR-XY"),
    ("BWP", "PR-BLW"),
    ("HSP", "PR-HS"),
    ("DPP", "PR-DPP"),
];

/// The id of each old set, and its other codes.
const OLD_SETS: [(&str, &[&str]); 10] = [
    ("base4", &["BS2"]),
    ("ecard1", &["E1", "EXP"]),
    ("ecard2", &["E2", "AQP"]),
    ("ecard3", &["E3", "SKR"]),
    ("ex6", &["FRLG"]),
    ("basep", &["WP", "WBP", "WBSP"]),
    ("np", &["NP", "NBSP"]),
    ("bp", &["BG"]),
    ("si1", &["SI"]),
    ("ru1", &["RM"]),
];

/// `PR-SV` for `SVP`, and any other code as it is.
pub(crate) fn long_code(code: &str) -> &str {
    PROMO_CODES.iter().find(|(short, _)| *short == code).map_or(code, |(_, long)| long)
}

/// The id of the set that has this as another code. A set's id also serves as its code.
pub(super) fn set_id(code: &str) -> String {
    let code = code.to_uppercase();
    match (OLD_SETS.iter().find(|(_, codes)| codes.contains(&&*code)), code.strip_prefix('P')) {
        (Some((id, _)), _) => (*id).to_owned(),
        (_, Some(series)) if series.parse::<u8>().is_ok() => format!("pop{series}"),
        _ => code.to_lowercase(),
    }
}

/// Equal for `CRZ-GG 29` and `CRZ GG29`, or for `SP 159` and `PR-SW SWSH159`.
pub(super) fn print_key(code: &str, number: &str) -> String {
    let (code, number) = (code.to_uppercase(), number.to_uppercase());
    let code = long_code(&code);
    let digits = number.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let (set, gallery) = match code.split_once('-') {
        Some(("PR", _)) => (code, ""),
        Some(parts) => parts,
        None => (code, number.strip_suffix(digits).unwrap_or_default()),
    };
    format!("{set} {gallery}{}", digits.trim_start_matches('0'))
}
