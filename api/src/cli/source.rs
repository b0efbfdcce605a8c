//! Reads the files to import from a file, a folder, an archive or a URL.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;
use indicatif::HumanBytes;

use crate::download::fetch;

/// The most that one file or download may hold.
const LARGEST_FILE: u64 = 512 << 20;
/// The most that one source may come to, unpacked.
const LARGEST_TOTAL: u64 = 1 << 30;

/// The files of `source` as (relative path with `/`, bytes), sorted by path.
///
/// `wanted` chooses among the paths in a folder or an archive. A lone file was asked for by name,
/// so it is always returned. Archives (zip, tar, gzip) are told by content, not by name.
pub fn read_files(source: &str, wanted: impl Fn(&str) -> bool) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files =
        Files { wanted: &wanted, limit: LARGEST_TOTAL, size: 0, found: BTreeMap::new() };
    files.add_source(source).with_context(|| format!("cannot read {source}"))?;
    Ok(files.found.into_iter().collect())
}

struct Files<'a> {
    wanted: &'a dyn Fn(&str) -> bool,
    limit: u64,
    size: u64,
    found: BTreeMap<String, Vec<u8>>,
}

impl Files<'_> {
    fn add_source(&mut self, source: &str) -> Result<()> {
        let path = Path::new(source);
        if let Some(name) = file_name_in_url(source) {
            self.add_file(name, fetch(source, LARGEST_FILE)?)
        } else if path.is_dir() {
            self.add_folder(path, "", &mut Vec::new())
        } else {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            self.add_file(&name, read_at_most(File::open(path)?, LARGEST_FILE)?)
        }
    }

    /// Follows symbolic links, except back into one of `ancestors`.
    fn add_folder(
        &mut self,
        folder: &Path,
        prefix: &str,
        ancestors: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let real = folder.canonicalize()?;
        if ancestors.contains(&real) {
            return Ok(());
        }
        ancestors.push(real);
        for entry in fs::read_dir(folder).with_context(|| format!("in {}", folder.display()))? {
            let entry = entry?;
            let path = entry.path();
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if path.is_dir() && !is_clutter(&name) {
                self.add_folder(&path, &format!("{name}/"), ancestors)?;
            } else if path.is_file() && self.wants(&name) {
                let file = File::open(&path).with_context(|| format!("in {name}"))?;
                self.keep(name, file)?;
            }
        }
        ancestors.pop();
        Ok(())
    }

    fn add_file(&mut self, mut name: &str, mut bytes: Vec<u8>) -> Result<()> {
        if bytes.starts_with(b"\x1f\x8b") {
            bytes = read_at_most(MultiGzDecoder::new(&bytes[..]), self.limit)
                .context("cannot unpack the gzip file")?;
            name = name.strip_suffix(".gz").unwrap_or(name);
        }
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
            self.add_zip(&bytes).context("cannot unpack the zip archive")
        } else if matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar ")) {
            self.add_tar(&bytes).context("cannot unpack the tar archive")
        } else {
            self.found.insert(name.to_owned(), bytes);
            Ok(())
        }
    }

    fn add_zip(&mut self, bytes: &[u8]) -> Result<()> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
        for index in 0..archive.len() {
            // A raw entry gives its name even if its compression is unsupported, so an unwanted
            // file cannot fail the import.
            let entry = archive.by_index_raw(index)?;
            let (name, is_file) = (relative_path(&entry.name()?), entry.is_file());
            drop(entry);
            if is_file && self.wants(&name) {
                let entry = archive.by_index(index).with_context(|| format!("in {name}"))?;
                self.keep(name, entry)?;
            }
        }
        Ok(())
    }

    fn add_tar(&mut self, bytes: &[u8]) -> Result<()> {
        for entry in tar::Archive::new(bytes).entries()? {
            let entry = entry?;
            let name = relative_path(&String::from_utf8_lossy(&entry.path_bytes()));
            if entry.header().entry_type().is_file() && self.wants(&name) {
                self.keep(name, entry)?;
            }
        }
        Ok(())
    }

    fn wants(&self, name: &str) -> bool {
        !is_clutter(name) && (self.wanted)(name)
    }

    fn keep(&mut self, name: String, content: impl Read) -> Result<()> {
        let bytes = read_at_most(content, self.limit.min(LARGEST_FILE))
            .with_context(|| format!("in {name}"))?;
        self.size += bytes.len() as u64;
        ensure!(self.size <= self.limit, too_large(self.limit));
        self.found.insert(name, bytes);
        Ok(())
    }
}

/// Limits the bytes that are really read, since an archive's stated sizes may be false.
fn read_at_most(content: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    content.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, too_large(limit));
    Ok(bytes)
}

fn too_large(limit: u64) -> String {
    format!("it comes to more than the limit of {}", HumanBytes(limit))
}

/// The last part of an HTTP URL's path, or `None` for anything that is no such URL.
fn file_name_in_url(source: &str) -> Option<&str> {
    let (scheme, rest) = source.split_once("://")?;
    let path = rest.split(['?', '#']).next()?;
    let name = path.trim_end_matches('/').rsplit('/').next()?;
    ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known)).then_some(name)
}

/// Windows tools write backslashes, and `tar` often a leading `./`.
fn relative_path(name: &str) -> String {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
    parts.collect::<Vec<_>>().join("/")
}

/// Whether Git or macOS left this file. macOS adds a `._name` beside each file, with the same
/// extension.
fn is_clutter(path: &str) -> bool {
    path.split('/')
        .any(|part| matches!(part, ".git" | ".DS_Store" | "__MACOSX") || part.starts_with("._"))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::write::GzEncoder;

    use super::*;
    use crate::download::tests::answer_once;

    const CONTENT: [(&str, &str); 4] =
        [("sets/b.json", "[2]"), ("a.json", "[1]"), ("sets/._b.json", "fork"), ("notes.md", "#")];

    fn expected() -> Vec<(String, Vec<u8>)> {
        vec![("a.json".into(), b"[1]".into()), ("sets/b.json".into(), b"[2]".into())]
    }

    fn read_json(source: impl AsRef<Path>) -> Result<Vec<(String, Vec<u8>)>> {
        read_files(source.as_ref().to_str().unwrap(), |name| name.ends_with(".json"))
    }

    fn read_saved(name: &str, bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        read_json(folder.path().join(name))
    }

    fn zipped() -> Vec<u8> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in CONTENT {
            let options = zip::write::SimpleFileOptions::default();
            archive.start_file(name.replace('/', "\\"), options).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    fn tarred() -> Vec<u8> {
        let mut archive = tar::Builder::new(Vec::new());
        for (name, text) in CONTENT {
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            archive.append_data(&mut header, name, text.as_bytes()).unwrap();
        }
        archive.into_inner().unwrap()
    }

    fn gzipped(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn a_folder_is_read_in_depth_despite_a_loop() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("sets")).unwrap();
        std::os::unix::fs::symlink("..", folder.path().join("sets/up")).unwrap();
        for (name, text) in CONTENT {
            fs::write(folder.path().join(name), text).unwrap();
        }
        assert_eq!(read_json(folder.path()).unwrap(), expected());
    }

    #[test]
    fn archives_are_told_by_content_on_disk_and_at_a_url() {
        for archive in [zipped(), tarred(), gzipped(&tarred())] {
            assert_eq!(read_saved("cards.json", &archive).unwrap(), expected());
            assert_eq!(read_json(answer_once("200 OK", &archive)).unwrap(), expected());
        }
    }

    #[test]
    fn a_lone_file_is_returned_whatever_its_name() {
        let lone = [("log.txt".to_owned(), b"Setup".to_vec())];
        assert_eq!(read_saved("log.txt", b"Setup").unwrap(), lone);
        assert_eq!(read_saved("log.txt.gz", &gzipped(b"Setup")).unwrap(), lone);
        let url = answer_once("200 OK", b"Setup") + "/logs/log.txt?from=a/b";
        assert_eq!(read_json(url).unwrap(), lone);
    }

    #[test]
    fn an_archive_that_was_cut_short_is_refused() {
        for (archive, length) in [(zipped(), 60), (gzipped(&tarred()), 60), (tarred(), 514)] {
            let error = read_saved("cards", &archive[..length]).unwrap_err();
            assert!(format!("{error:#}").contains("cannot unpack"), "{error:#}");
        }
    }

    #[test]
    fn an_archive_may_not_expand_past_the_limit() {
        for archive in [zipped(), tarred(), gzipped(&[0; 7])] {
            let mut files = Files { wanted: &|_| true, limit: 6, size: 0, found: BTreeMap::new() };
            let error = files.add_file("cards", archive).unwrap_err();
            assert!(format!("{error:#}").contains("more than the limit of 6 B"), "{error:#}");
        }
    }
}
