//! The `matchbook` program again: Cargo builds only a package's own binaries for its tests.

fn main() -> std::process::ExitCode {
    matchbook::run()
}
