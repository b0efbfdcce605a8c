use matchbook_core::text::decode;
use matchbook_testkit::savings;

#[test]
fn a_text_reads_the_same_however_it_was_saved() {
    let text = "Pokémon: 2\n\n• Ranger's Café\n";
    for bytes in savings(text) {
        assert_eq!(decode(&bytes).as_deref(), Ok(text), "{bytes:?}");
    }
}

/// A detector that goes by letter frequencies has little to work with in these.
#[test]
fn a_text_of_one_short_line_reads_the_same_however_it_was_saved() {
    for text in ["4 Flabébé", "4 Cindrel\n", "1 Padmé Amidala (A)", "Brace ×2", "1 Ñ", "1 A – B"]
    {
        for bytes in savings(text) {
            assert_eq!(decode(&bytes).as_deref(), Ok(text), "{bytes:?}");
        }
    }
}

#[test]
fn what_is_not_text_is_refused_at_its_line() {
    assert_eq!(decode(b"first line\nsecond\0line").unwrap_err().line, Some(2));
    let cut_short = &"é\né\né".as_bytes()[..7];
    assert_eq!(decode(cut_short).unwrap_err().line, Some(3));
}
