mod case_file;
mod check;
mod epochs;
mod export;
mod keys;
mod looks;
mod python;
mod rows;
