//! Checks exports as their holder would.

use super::{PROGRAM, command, temp_folder};

/// Runs `matchbook verify` on an export, and gives its report or its complaint.
pub fn verify(export: impl AsRef<[u8]>, args: &[&str]) -> Result<String, String> {
    let folder = temp_folder();
    let file = folder.path().join("export.ndjson");
    std::fs::write(&file, export).unwrap();
    let output = command(PROGRAM).arg("verify").arg(file).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}
