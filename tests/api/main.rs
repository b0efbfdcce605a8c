//! Tests of the real program on real PostgreSQL, from outside. One module per topic.

pub mod harness;
