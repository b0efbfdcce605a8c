//! The server's resident memory. Linux only.

use std::fs;

use super::harness::App;

/// In megabytes.
pub fn peak(app: &App) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", app.process.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0 / 1e6
}

pub fn forget_peak(app: &App) {
    fs::write(format!("/proc/{}/clear_refs", app.process.id()), "5").unwrap();
}
