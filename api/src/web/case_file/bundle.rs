//! Packs the pages' own modules and styles into text that needs no server.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::problem::Result;
use crate::web::assets;

/// A style sheet, with each `@import "NAME";` line replaced by that sheet.
pub fn styles(name: &str) -> Result<String> {
    let mut all = String::new();
    for line in assets::text(&format!("css/{name}"))?.lines() {
        match line.strip_prefix("@import \"").and_then(|rest| rest.strip_suffix("\";")) {
            Some(imported) => all += &styles(imported)?,
            None => all.extend([line, "\n"]),
        }
    }
    Ok(all)
}

/// The `imports` of an import map that holds a module and all that it imports, each under its path.
pub fn modules(entry: &str) -> Result<BTreeMap<String, String>> {
    let (mut imports, mut wanted) = (BTreeMap::new(), vec![entry.to_owned()]);
    while let Some(path) = wanted.pop() {
        if imports.contains_key(&path) {
            continue;
        }
        let mut source = String::new();
        for line in assets::text(&path)?.lines() {
            // A module in a `data:` URL has no folder for a relative path to start from.
            if let Some((start, relative)) = import_in(line) {
                let imported = resolve(&path, relative);
                source.extend([start, "\"", &imported, "\";\n"]);
                wanted.push(imported);
            } else {
                source.extend([line, "\n"]);
            }
        }
        // In Base64, replacing a word throughout the file leaves the script able to report it.
        let source = BASE64_STANDARD.encode(source);
        imports.insert(path, format!("data:text/javascript;base64,{source}"));
    }
    Ok(imports)
}

/// Splits the last line of an import, as Prettier writes it, before its path.
fn import_in(line: &str) -> Option<(&str, &str)> {
    let is_import = line.starts_with("import ") || line.starts_with("} from ");
    line.strip_suffix("\";").filter(|_| is_import)?.rsplit_once('"')
}

fn resolve(importer: &str, relative: &str) -> String {
    let mut path: Vec<_> = importer.split('/').collect();
    path.pop();
    for part in relative.split('/').filter(|part| *part != ".") {
        match part {
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}
