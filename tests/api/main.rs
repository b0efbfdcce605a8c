//! Tests of the real program on real PostgreSQL, from outside. One module per topic.

pub mod harness;

mod access;
mod appends;
mod backup;
mod demo;
mod errors;
mod faults;
mod frozen;
mod histories;
mod imports;
mod judging;
mod layers;
mod leagues;
mod limits;
mod log_details;
mod manual;
mod matches;
mod notation;
mod openapi;
mod operating;
mod origins;
mod pokemon;
mod proof;
mod roles;
mod search;
mod secrets;
mod serve;
mod simulate;
mod source;
mod sql;
mod ss_anne;
mod star_wars;
mod stream;
mod tournaments;
mod unions;
