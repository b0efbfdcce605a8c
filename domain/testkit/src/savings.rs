use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

/// One text as different programs save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    let marked = format!("\u{feff}{text}");
    vec![
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        WINDOWS_1252.encode(text).0.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replace('\n', "\r").into(),
        text.nfd().collect::<String>().into(),
        text.replace('\'', "’").replace(' ', "\u{a0}").into(),
    ]
}
