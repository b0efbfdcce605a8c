//! The rules, records and file formats of Matchbook. Nothing here does I/O or reads a clock.
