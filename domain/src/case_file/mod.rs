//! Case files: a page for people, a match's export, and a seal over both. `docs/proof.md` specifies
//! them.
//!
//! The seal signs the page's text as it was written. A reader never draws the page again, so later
//! releases are free to word and style theirs differently.

mod tables;
#[cfg(test)]
mod tests;

use matchbook_core::{Digest, Head, Signer};
use serde::Deserialize;
use uuid::Uuid;

pub use self::tables::{TableStep, tables};
use crate::export::{self, Evidence, Fingerprint, Flaw, Kind, Verified};

const VERSION: u64 = 1;
const EXPORT_START: &str = "\n<script type=\"application/x-ndjson\" id=\"export\">\n";
const EXPORT_END: &str = "</script>\n";
const SEAL_START: &str = r#"<script type="application/json" id="seal">"#;
const SEAL_END: &str = "</script>\n</body></html>";
/// What shows that a browser wrote the file: the mark that the page's script leaves on its root,
/// the comment that Chromium adds, and the header of a single-file archive.
const SAVED_AGAIN: [&str; 3] = [" data-opened", "<!-- saved from url=", "multipart/related"];

#[derive(Deserialize)]
struct Seal {
    digest: Digest,
    signature: String,
}

impl Seal {
    /// The one way to write it, since the seal is not itself signed.
    fn text(&self) -> String {
        let (digest, signature) = (self.digest, self.signature.to_ascii_lowercase());
        format!(
            r#"{{"matchbook_case_file":{VERSION},"digest":"{digest}","signature":"{signature}"}}"#
        )
    }
}

fn message(stream: Uuid, Head { seq, hash }: Head, digest: Digest) -> String {
    format!("matchbook-case-file-{VERSION} {stream} {seq} {hash} {digest}")
}

/// Completes a case file. `page` is an HTML document whose `body` is still open, and `export` is
/// that of the match up to `head`, by the same signer.
pub fn seal(signer: &Signer, stream: Uuid, head: Head, page: &str, export: &str) -> String {
    // An HTML parser would change these, and then read another text than was signed.
    let page = with_line_feeds(page).replace('\0', "\u{fffd}");
    let export = export.replace('&', "&amp;").replace('<', "&lt;");
    let signed = [&page, EXPORT_START, &export, EXPORT_END].concat();
    let digest = Digest::of(signed.as_bytes());
    let seal = Seal { digest, signature: signer.sign(&message(stream, head, digest)) };
    [&signed, SEAL_START, &seal.text(), SEAL_END, "\n"].concat()
}

/// Whether a file is meant as a case file, and not as a bare export.
pub fn is_one(file: &[u8]) -> bool {
    let text = export::decode(file);
    text.trim_start().starts_with('<') || is_saved_again(&text)
}

/// Checks the export in a case file, and that all else in the file is as its signer wrote it.
pub fn verify(file: &[u8], evidence: &Evidence) -> Result<Verified, Flaw> {
    let text = with_line_feeds(&export::decode(file));
    check(&text, evidence).map_err(|flaw| {
        let advice = "check the file as it was downloaded";
        if is_saved_again(&text) {
            Flaw::new(format!("a browser has saved this page again, which rewrites it: {advice}"))
        } else if text.contains('\u{fffd}') && str::from_utf8(file).is_err() {
            Flaw::new(format!("it is damaged, or was saved in another encoding: {advice}"))
        } else {
            flaw
        }
    })
}

fn check(text: &str, evidence: &Evidence) -> Result<Verified, Flaw> {
    let unsealed = "it has no seal: it is not a Matchbook case file, or it was cut short";
    let (before, rest) = text.rsplit_once(SEAL_START).ok_or_else(|| Flaw::new(unsealed))?;
    let seal = read_seal(rest.trim_ascii_end())?;
    let parts = before.strip_suffix(EXPORT_END).and_then(|it| it.rsplit_once(EXPORT_START));
    let (page, export) = parts.ok_or_else(|| Flaw::new("no export stands before its seal"))?;

    let export = export.replace("&lt;", "<").replace("&amp;", "&");
    let lines_before = page.matches('\n').count() + EXPORT_START.matches('\n').count();
    let mut sections = export::verify(export.as_bytes(), evidence)
        .map_err(|flaw| Flaw { line: flaw.line.map(|line| line + lines_before), ..flaw })?;
    let verified = sections.drain(..).next().filter(|it| it.section.header.kind == Kind::Match);
    let verified = verified.ok_or_else(|| Flaw::new("its export is not that of a match"))?;

    let receipt = &verified.section.receipt;
    if Digest::of(before.trim_ascii_start().as_bytes()) != seal.digest {
        return Err(Flaw::new("its events are intact, but what it shows is not what was signed"));
    }
    let head = Head { seq: receipt.seq, hash: receipt.hash };
    if !receipt.key.signed(&message(receipt.stream, head, seal.digest), &seal.signature) {
        return Err(Flaw::new("its events are intact, but their signer did not seal this page"));
    }
    // Otherwise a forger could sign with their own key, and leave the organiser's on show.
    let fingerprint = Fingerprint::of(receipt.key).to_string();
    if !page.contains(&fingerprint) {
        let cause = format!("it is signed by another key than it shows: {fingerprint}");
        return Err(Flaw::new(cause));
    }
    Ok(verified)
}

fn read_seal(rest: &str) -> Result<Seal, Flaw> {
    #[derive(Deserialize)]
    struct Versioned {
        matchbook_case_file: u64,
    }

    let json = rest.split('<').next().unwrap_or_default();
    if let Ok(Versioned { matchbook_case_file: version }) = serde_json::from_str(json)
        && version > VERSION
    {
        return Err(Flaw::new(format!(
            "case file format {version} needs a newer Matchbook: this one reads format {VERSION}"
        )));
    }
    let seal = serde_json::from_str(json).ok().filter(|seal: &Seal| seal.text() == json);
    let seal = seal.ok_or_else(|| Flaw::new("its seal cannot be read"))?;
    if rest.strip_prefix(json) != Some(SEAL_END) {
        return Err(Flaw::new("what follows its seal was changed"));
    }
    Ok(seal)
}

/// Looks only at what comes before the page's head, where no user's text stands.
fn is_saved_again(text: &str) -> bool {
    let start = text.split("<head").next().filter(|start| !start.trim_start().starts_with('{'));
    start.is_some_and(|start| SAVED_AGAIN.iter().any(|sign| start.contains(sign)))
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
